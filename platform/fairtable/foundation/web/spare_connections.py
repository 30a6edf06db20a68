"""Lends each request a SQLite connection that is already open. PostgreSQL has Django's own pool.

Each request has a new thread, and a new connection must first read the whole schema.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty, Full, LifoQueue

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

MOST_KEPT = 3  # each holds a few megabytes

_spare: LifoQueue[BaseDatabaseWrapper] = LifoQueue(MOST_KEPT)


@contextmanager
def borrowed() -> Iterator[None]:
    own = connections[DEFAULT_DB_ALIAS]
    if own.vendor != "sqlite" or own.connection:
        yield
        return
    try:
        lent = _spare.get_nowait()
    except Empty:
        lent = connections.create_connection(DEFAULT_DB_ALIAS)
        lent.inc_thread_sharing()
    connections[DEFAULT_DB_ALIAS] = lent
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = own
        if lent.errors_occurred:
            lent.close()
        else:
            _keep(lent)


def _keep(connection: BaseDatabaseWrapper) -> None:
    try:
        _spare.put_nowait(connection)
    except Full:
        connection.close()
