"""A member list, from a file to accounts: `files`, `columns`, `entries`, `planning`, `importing`.

The first two run in a confined child process, and must not import Django.
"""
