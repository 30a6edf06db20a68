"""Brings the database and the data folder up to date. Many processes may do it at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

MIGRATION_LOCK = 0xFA127AB1E


def migrate() -> None:
    with _alone_on_the_database():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)


def collect_static_files() -> None:
    done = settings.STATIC_ROOT / ".collected"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not settings.DEBUG and not done.exists():
            call_command("collectstatic", interactive=False, verbosity=0)
            done.touch()


@contextmanager
def _alone_on_the_database() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migration.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
