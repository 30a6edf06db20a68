"""A member list, from a file to accounts: `cells`, `columns`, `entries`, `planning`, `importing`.

`cells`, and what it imports, runs in a confined child process and must not import Django.
"""
