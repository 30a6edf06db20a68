"""Restores a backup in one transaction: migrate to its schema, load its rows, migrate forward."""

import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, IntegrityError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import Member
from fairtable.foundation.database import schema
from fairtable.hosting.backup import aftermath, archive, encryption, rows
from fairtable.hosting.backup.archive import BackupError, Damaged, Manifest


def restore(
    path: Path,
    key: str = "",
    *,
    is_running: bool = False,
    on_progress: Callable[[int], None] = lambda percent: None,
) -> aftermath.Restored:
    """The old heartbeat is restored too, so the time since the backup counts as an outage."""
    with (
        encryption.opened(path, key) as plain,
        archive.reading(plain) as (file, manifest),
        schema.alone_on_the_database(),
    ):
        models = rows.models_after(manifest.migrations)
        if {table: rows.columns(model) for table, model in models.items()} != {
            table: entry.columns for table, entry in manifest.tables.items()
        }:
            raise Damaged("its tables are not those of its migrations")
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as staged:
            names = _stage_files(file, Path(staged))
            with schema.schema_transaction():
                if is_running:
                    _make_the_site_wait()
                require_no_members()
                _migrate_to(manifest.migrations)
                _fill(file, manifest, models, _Counter(manifest, on_progress))
                _migrate_to(MigrationExecutor(connection).loader.graph.nodes)
                restored = aftermath.settle(manifest, path, is_running=is_running)
                # Before the commit: after a crash here, the site is empty and this can run again.
                _move_files(Path(staged), names)
    return restored


def require_no_members() -> None:
    """Refuse to overwrite a site with members. One that was only started counts as empty."""
    has_table = Member._meta.db_table in connection.introspection.table_names()
    if has_table and Member.with_guests.exists():  # which reads no column of a later release
        raise BackupError(
            "This site has data. Restore into an empty FAIRTABLE_DATA_DIR, or an empty database."
        )


def _make_the_site_wait() -> None:
    """Its heartbeat and sweep go on, and so may a sign-up. On SQLite they wait already."""
    if connection.vendor == "postgresql":
        tables = map(connection.ops.quote_name, connection.introspection.table_names())
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(tables)}")


class _Counter:
    """Tells of each further hundredth of the rows."""

    def __init__(self, manifest: Manifest, tell: Callable[[int], None]) -> None:
        self._all = max(1, sum(table.rows for table in manifest.tables.values()))
        self._count, self._step, self._tell = 0, max(rows.BATCH, self._all // 100), tell

    def counting(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        for line in lines:
            self._count += 1
            if self._count % self._step == 0:
                self._tell(100 * self._count // self._all)
            yield line


def _migrate_to(wanted: Collection[tuple[str, str]]) -> None:
    for backwards in (True, False):
        executor = MigrationExecutor(connection)
        applied = executor.loader.applied_migrations
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
        plan = [
            (migration, backwards)
            for migration, _ in (everything[::-1] if backwards else everything)
            if ((key := (migration.app_label, migration.name)) in applied) == backwards
            and (key in wanted) != backwards
        ]
        if plan:
            executor.migrate([], plan=plan)


def _fill(
    file: ZipFile, manifest: Manifest, models: dict[str, rows.Model], counter: _Counter
) -> None:
    with connection.cursor() as cursor:
        for table, model in models.items():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
            if _load(file, table, model, counter) != manifest.tables[table].rows:
                raise Damaged(f"{table} has the wrong number of rows")
        try:
            connection.check_constraints()
        except IntegrityError:
            raise Damaged("a row points to one that is not there") from None
        for statement in connection.ops.sequence_reset_sql(no_style(), [*models.values()]):
            cursor.execute(statement)


def _load(file: ZipFile, table: str, model: rows.Model, counter: _Counter) -> int:
    with file.open(archive.rows_name(table)) as lines:
        try:
            bounded = iter(partial(lines.readline, archive.LONGEST_LINE), b"")
            return rows.load(model, counter.counting(bounded))
        except OperationalError:
            raise
        except (ValueError, TypeError, ArithmeticError, ValidationError, DatabaseError) as error:
            raise Damaged(f"a row of {table} does not fit ({type(error).__name__})") from None


def _stage_files(file: ZipFile, staged: Path) -> list[str]:
    names = archive.files_in(file)
    for number, name in enumerate(names):
        with file.open(name) as original, (staged / str(number)).open("wb") as copy:
            shutil.copyfileobj(original, copy)
    return names


def _move_files(staged: Path, names: list[str]) -> None:
    for number, name in enumerate(names):
        prefix, path = name.split("/", 1)
        target = Path(getattr(settings, archive.FOLDERS[prefix]), path)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(staged / str(number), target)
