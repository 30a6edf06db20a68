"""Keeps clear of SQLite's "WAL-reset" bug, which can lose a commit or corrupt the file.

It needs one connection to commit at the instant that another starts a checkpoint, which copies the
write-ahead log into the database. So where SQLite has the bug, connections make no checkpoints of
their own, and one thread makes them while it holds the write lock.
"""

import sqlite3
from contextlib import closing

from django.db import connection, transaction

from fairtable.foundation.concurrency.loops import repeat_in_thread

EVERY_SECONDS = 2


def has_the_bug(version: tuple[int, int, int]) -> bool:
    """The fix is in 3.51.3, and was carried back to 3.44.6 and 3.50.7."""
    first_fixed = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3))
    return version < first_fixed


def _is_needed() -> bool:
    return connection.vendor == "sqlite" and has_the_bug(sqlite3.sqlite_version_info)


def stop_automatic_ones() -> None:
    """For every command, before it opens a connection."""
    if _is_needed():
        connection.settings_dict["OPTIONS"]["init_command"] += "; PRAGMA wal_autocheckpoint=0"


def start() -> None:
    """For a process that lasts. With none, SQLite makes a safe one as the last connection ends."""
    if _is_needed():
        repeat_in_thread("checkpoints", EVERY_SECONDS, checkpoint, dozes=True)


def checkpoint() -> None:
    # A second connection, because one that is in a transaction cannot make a checkpoint.
    with (
        transaction.atomic(),
        connection.wrap_database_errors,
        closing(sqlite3.connect(connection.settings_dict["NAME"])) as second,
    ):
        second.execute("PRAGMA wal_checkpoint(PASSIVE)")
