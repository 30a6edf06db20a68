"""Servers on loopback in place of those that the site calls, for the tests and the drill."""
