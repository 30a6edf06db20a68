"""Restores a backup in one transaction: migrate to its schema, load its rows, migrate forward."""

import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, IntegrityError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from accounts.models import Member
from fairtable.foundation.database import schema
from fairtable.foundation.mail import gate
from fairtable.hosting.backup import archive, encryption, rows
from fairtable.hosting.backup.archive import BackupError, Damaged, Manifest
from fairtable.hosting.backup.making import STOPPED_AFTER, last_heartbeat
from fairtable.notifications.actions import notify_owner
from fairtable.play.backups import unrate_restored_games
from fairtable.play.moving import uptime
from fairtable.play.moving.faults import bring_back_tables
from games.messages import say


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    games_unrated: int


def restore(
    path: Path,
    key: str = "",
    *,
    is_running: bool = False,
    on_progress: Callable[[int], None] = lambda percent: None,
) -> Restored:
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
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
            staged = {name: file.extract(name, folder) for name in archive.files_in(file)}
            with schema.schema_transaction():
                if is_running:
                    _make_the_site_wait()
                require_no_members()
                _migrate_to(manifest.migrations)
                _fill(file, manifest, models, on_progress)
                _migrate_to(MigrationExecutor(connection).loader.graph.nodes)
                restored = _settle(manifest, path, is_running=is_running)
                # Before the commit: after a crash here, the site is empty and this can run again.
                _move_files(staged)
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
    file: ZipFile,
    manifest: Manifest,
    models: dict[str, rows.Model],
    on_progress: Callable[[int], None],
) -> None:
    all_rows, numbers = max(1, sum(each.rows for each in manifest.tables.values())), count(1)

    def lines_of(table: str) -> Iterator[bytes]:
        with file.open(archive.rows_name(table)) as lines:
            while line := lines.readline(archive.LONGEST_LINE):
                if (number := next(numbers)) % max(rows.BATCH, all_rows // 100) == 0:
                    on_progress(100 * number // all_rows)
                yield line

    with connection.cursor() as cursor:
        for table, model in models.items():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
            if _load(table, model, lines_of(table)) != manifest.tables[table].rows:
                raise Damaged(f"{table} has the wrong number of rows")
        try:
            connection.check_constraints()
        except IntegrityError:
            raise Damaged("a row points to one that is not there") from None
        for statement in connection.ops.sequence_reset_sql(no_style(), [*models.values()]):
            cursor.execute(statement)


def _load(table: str, model: rows.Model, lines: Iterator[bytes]) -> int:
    try:
        return rows.load(model, lines)
    except OperationalError:
        raise
    except (ValueError, TypeError, ArithmeticError, ValidationError, DatabaseError) as error:
        raise Damaged(f"a row of {table} does not fit ({type(error).__name__})") from None


def _move_files(staged: dict[str, str]) -> None:
    for name, extracted in staged.items():
        prefix, path = name.split("/", 1)
        target = Path(getattr(settings, archive.FOLDERS[prefix]), path)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(extracted, target)


def _settle(manifest: Manifest, path: Path, *, is_running: bool) -> Restored:
    """A restored site is not simply the old one: time has passed, and the old one may still run.

    This is part of the restore's transaction, so that the site never starts without it.
    """
    Session.objects.all().delete()  # an earlier release's backup has them
    gate.hold_unless_at(manifest.address)
    news = say(
        "The site was restored from a backup, so everyone must sign in again. Invitations and "
        "the club's link may need to be made again."
    )
    notify_owner(news, reverse("owner_backups"))
    if is_running:
        # What a start would do, before the sweep can see a clock that has run out since.
        bring_back_tables(uptime.beat())
    # An uploaded file has lost its name, by which an earlier release's backup is judged.
    was_stopped = manifest.was_stopped if is_running else _was_stopped(manifest, path)
    return Restored(manifest, 0 if was_stopped else unrate_restored_games())


def _was_stopped(manifest: Manifest, path: Path) -> bool:
    if manifest.was_stopped is not None:
        return manifest.was_stopped
    # An earlier release's backup does not say, but it has the heartbeat.
    beat_at = last_heartbeat()
    is_stale = beat_at is None or manifest.made_at - beat_at > STOPPED_AFTER
    return is_stale and not path.name.endswith("-upgrade.zip")


def stop_watching_the_address() -> None:
    """A site that has run at its own address is no trial, and may move to another one later."""
    if not gate.is_held():
        gate.release()
