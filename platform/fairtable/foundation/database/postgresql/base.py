"""Django's PostgreSQL backend, made to recover the moment that the server is back.

Left to itself, a thread finds out that its connection is dead by failing a player's move, and the
pool sleeps one, two, then four seconds between the dead connections that it finds.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Self, TypeVar

from django.core.exceptions import ImproperlyConfigured

try:
    import psycopg
except ImportError as error:
    raise ImproperlyConfigured(
        "DATABASE_URL: on this machine, PostgreSQL's client library (libpq) must be installed."
    ) from error
from django.db.backends.postgresql import base, schema
from psycopg.abc import PQGen

T = TypeVar("T")

# No server restarts faster than this, so a busy connection is never checked.
CHECK_AFTER_IDLE_SECONDS = 0.1
# A process that freezes or is cut off in a transaction loses its locks after this long.
ABANDONED_AFTER_SECONDS = 30
DOUBT_AFTER_SECONDS = 2


class WatchfulConnection(psycopg.Connection[Any]):
    """It does not wait for ever for a frozen server.

    The machine of a frozen PostgreSQL still acknowledges every packet, so no timeout of the
    network's ends the wait. A limit on each query would end honest ones too, such as a migration.
    So a query that has heard nothing for a while tries a second connection, and gives up only if
    that hangs as well.
    """

    _connect_again: Callable[[], psycopg.Connection[Any]]

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        connection._connect_again = partial(psycopg.connect, *args, **kwargs)
        return connection

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watched(gen), *args, **kwargs)

    def _watched(self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes `steps` when the socket is ready, and ten times a second if it is not."""
        try:
            wanted, heard_at = next(steps), time.monotonic()
            while True:
                if ready := (yield wanted):
                    heard_at = time.monotonic()
                elif time.monotonic() - heard_at > DOUBT_AFTER_SECONDS:
                    self._require_a_live_server()
                    heard_at = time.monotonic()
                wanted = steps.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result

    def _require_a_live_server(self) -> None:
        with suppress(psycopg.OperationalError):  # a refusal is an answer too
            try:
                self._connect_again().close()
            except psycopg.errors.ConnectionTimeout:
                self.pgconn.finish()
        if self.closed:
            raise psycopg.OperationalError("the server has stopped answering")


class SchemaEditor(schema.DatabaseSchemaEditor):
    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> None:
        """An upgrade or a restore runs all its migrations in one transaction.

        Each must end as a commit would: PostgreSQL alters no table whose deferred checks are
        pending, and Django leaves a foreign key that it has just added undeferred.
        """
        super().__exit__(exc_type, exc_value, traceback)
        if exc_type is None and self.connection.in_atomic_block:
            self.connection.check_constraints()


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = SchemaEditor
    pool: Any
    _server_in_doubt = False  # shared by all threads
    _used_at = 0.0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if pool_options := self.settings_dict["OPTIONS"].get("pool"):
            pool_options["connection_class"] = WatchfulConnection

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        while True:
            if DatabaseWrapper._server_in_doubt:
                # This fails at once, and with the reason. The pool would keep the caller waiting.
                psycopg.connect(**conn_params).close()
                DatabaseWrapper._server_in_doubt = False
            connection = super().get_new_connection(conn_params)
            if not self.pool or _answers(connection):
                self._used_at = time.monotonic()
                return connection
            DatabaseWrapper._server_in_doubt = True
            connection.close()
            self.pool.putconn(connection)

    def _configure_connection(self, connection: psycopg.Connection[Any]) -> bool:
        """Django calls this once for each new connection. True asks it to commit."""
        super()._configure_connection(connection)  # type: ignore[misc]
        connection.execute(
            f"SET idle_in_transaction_session_timeout = '{ABANDONED_AFTER_SECONDS}s'"
        )
        return True

    def allow_long_transaction(self) -> None:
        """For a backup or a migration, which may compute for long between two statements."""
        with self.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")

    def close_if_health_check_failed(self) -> None:
        """Django calls this before each query and each transaction."""
        last_used, self._used_at = self._used_at, time.monotonic()
        if self.connection is None or self.in_atomic_block or not self.autocommit:
            return
        was_idle = self._used_at - last_used > CHECK_AFTER_IDLE_SECONDS
        if self.connection.closed or (was_idle and not _answers(self.connection)):
            self.close()

    def close(self) -> None:
        if self.connection is not None and self.connection.closed:
            DatabaseWrapper._server_in_doubt = True
        super().close()

    def require_server(self) -> None:
        """Raises OperationalError, with the server's own reason, if it cannot be reached."""
        DatabaseWrapper._server_in_doubt = True
        self.ensure_connection()


def _answers(connection: psycopg.Connection[Any]) -> bool:
    try:
        connection.execute("")
    except psycopg.Error:
        return False
    return True
