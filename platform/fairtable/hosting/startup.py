"""Brings the database and the data folder up to date. Many processes may do it at once."""

import os
import ssl
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from fairtable.foundation import redis_health
from fairtable.foundation.database.schema import alone_on_the_database, schema_transaction
from fairtable.foundation.logs import first_cause
from fairtable.hosting.backup import stored
from fairtable.hosting.backup.archive import BackupError

WAIT_FOR_FOLDER_SECONDS = 3  # the process before may still be finishing


def claim_data_folder(*, alone: bool) -> bool:
    """Hold it until this process ends, however it ends. False if another process is in the way."""
    descriptor = os.open(settings.DATA_DIR / "serve.lock", os.O_RDWR | os.O_CREAT, 0o600)
    give_up = time.monotonic() + WAIT_FOR_FOLDER_SECONDS
    while not _lock(descriptor, alone=alone):
        if time.monotonic() > give_up:
            os.close(descriptor)
            return False
        time.sleep(0.1)
    return True


def _lock(descriptor: int, *, alone: bool) -> bool:
    try:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        elif alone:  # Windows has no shared locks
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    except (BlockingIOError, PermissionError):
        return False
    return True


def check_redis() -> None:
    """Stop if Redis and the URL do not fit. One that is unreachable may come back."""
    import redis  # 7 MB, which a site without it is spared

    try:
        with redis.Redis.from_url(settings.REDIS_URL, **redis_health.TIMEOUTS) as client:
            client.ping()
    except (redis.AuthenticationError, redis.ResponseError, ValueError, TypeError) as error:
        raise CommandError(f"REDIS_URL is wrong: {error}") from None
    except redis.RedisError as error:
        if isinstance(error.__context__, ssl.SSLCertVerificationError):
            reason = error.__context__.verify_message
            raise CommandError(
                f"REDIS_URL: the certificate cannot be trusted: {reason}. "
                "If it comes from an authority of your own, add ?ssl_ca_certs=FILE to the URL."
            ) from None


@contextmanager
def naming_the_setting() -> Iterator[None]:
    """Turn an error of the database or the data folder into one line that names the setting."""
    try:
        if hasattr(connection, "require_server"):
            connection.require_server()
        yield
    except DatabaseError as error:
        setting = "DATABASE_URL" if settings.DATABASE_URL else "FAIRTABLE_DATA_DIR"
        reason = first_cause(error)
        raise CommandError(f"{setting}: the database cannot be used: {reason}") from None
    except OSError as error:
        raise CommandError(f"FAIRTABLE_DATA_DIR: {error}") from None


def migrate() -> bool:
    """Whether there was anything to do."""
    with naming_the_setting(), alone_on_the_database():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if executor.loader.applied_migrations and settings.BACKUPS_KEPT:
                _back_up_before_upgrading()
            # Django notes a migration as done in a later commit than the one that did it, so a
            # failure between the two would stop every later start. And a failed upgrade must leave
            # a database that the old release can still use.
            with schema_transaction():
                call_command("migrate", interactive=False, verbosity=0)
            return True
    return False


def _back_up_before_upgrading() -> None:
    try:
        stored.make(stored.Occasion.UPGRADE)
    except (BackupError, OSError) as error:
        raise CommandError(
            f"The site was not upgraded, because it could not be backed up first: {error} "
            "Set FAIRTABLE_BACKUPS_KEPT=0 to upgrade without a backup."
        ) from None


def collect_static_files() -> bool:
    """Whether there was anything to do."""
    done = settings.STATIC_ROOT / ".collected"
    with naming_the_setting(), FileLock(settings.DATA_DIR / "static.lock"):
        if not settings.DEBUG and not done.exists():
            call_command("collectstatic", interactive=False, verbosity=0, clear=True)
            done.touch()
            return True
    return False


def start_afresh() -> None:
    """Migrating and compressing take 80 MB, which Python would keep for as long as it runs."""
    if sys.platform != "win32":  # which cannot replace a process
        connection.close()
        os.execv(sys.executable, sys.orig_argv)
