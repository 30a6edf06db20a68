"""A site in one file: its rows and its uploads, for either database."""
