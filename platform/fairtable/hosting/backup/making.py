import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile, is_zipfile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from fairtable.foundation.background.jobs import job
from fairtable.foundation.web.site_address import public_url
from fairtable.hosting.backup import archive, rows
from fairtable.hosting.backup.archive import BackupError, Manifest, TableEntry
from fairtable.play.models import Heartbeat

STOPPED_AFTER = timedelta(seconds=2)  # with no heartbeat, from a site that has work
WAKING_JOB = "wake for a backup"


def make(path: Path, *, may_be_stopped: bool = False) -> Manifest:
    """Write a backup of the site as it is, without blocking moves and without migrating.

    The site's own backups never count as those of a stopped site: even before an upgrade, its
    games are about to go on.
    """
    if path.exists() and not (path.is_file() and (is_zipfile(path) or not path.stat().st_size)):
        raise BackupError(f"{path} exists and is not a backup, so it was left alone.")
    archive.require_room(path.parent)
    with archive.writing(path) as file:
        # Once before the snapshot and once after: a picture may be replaced in between.
        _add_new_files(file, path.parent)
        with _snapshot():
            migrations = sorted(MigrationRecorder(connection).applied_migrations())
            if not migrations:
                raise BackupError(
                    "There is no site here. Check FAIRTABLE_DATA_DIR and DATABASE_URL."
                )
            made_at, beat_at = timezone.now(), last_heartbeat()
            _add_new_files(file, path.parent)
            tables = {
                table: _add_rows(file, model, path.parent)
                for table, model in rows.models_after(migrations).items()
            }
        is_upgraded = MigrationLoader(None).graph.nodes.keys() <= set(migrations)
        manifest = Manifest(
            address=public_url(),
            was_stopped=may_be_stopped and _is_the_last_heartbeat(beat_at, migrations),
            secret_key=None if is_upgraded else secrets.token_urlsafe(48),  # not the site's
            made_at=made_at.replace(microsecond=0),
            migrations=migrations,
            tables=tables,
        )
        file.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1, exclude_none=True))
    return manifest


@job(WAKING_JOB)
def wake() -> None:
    """Asking for it has done all that was wanted."""


def last_heartbeat() -> datetime | None:
    return Heartbeat.objects.values_list("beat_at", flat=True).first()


def _is_the_last_heartbeat(beat_at: datetime | None, migrations: list[tuple[str, str]]) -> bool:
    """The site may be dozing, or just stopped. So this gives it work, and waits for a beat."""
    longest_gap = timedelta(milliseconds=settings.QUIET_BEAT_MS) + STOPPED_AFTER
    if beat_at and timezone.now() < beat_at + longest_gap and last_heartbeat() == beat_at:
        if ("background", "0002_renewed_leases") in migrations:  # no release before it dozes
            after_the_wait = timezone.now() + STOPPED_AFTER  # or a worker might take it first
            wake.enqueue(run_at=after_the_wait)
        time.sleep(STOPPED_AFTER.total_seconds())
    return last_heartbeat() == beat_at


@contextmanager
def _snapshot() -> Iterator[None]:
    """A read-only transaction, so that all tables are read as they were at one moment."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                connection.allow_long_transaction()  # type: ignore[attr-defined]
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def _add_rows(file: ZipFile, model: rows.Model, destination: Path) -> TableEntry:
    count = 0
    with file.open(archive.rows_name(model._meta.db_table), "w", force_zip64=True) as lines:
        for line in rows.dump(rows.to_keep(model)):
            if count % rows.BATCH == 0:
                archive.require_room(destination)
            lines.write(line)
            count += 1
    return TableEntry(columns=rows.columns(model), rows=count)


def _add_new_files(file: ZipFile, destination: Path) -> None:
    added = set(file.namelist())
    for prefix, setting in archive.FOLDERS.items():
        folder = Path(getattr(settings, setting))
        for path in sorted(folder.rglob("*")):
            name = f"{prefix}/{path.relative_to(folder).as_posix()}"
            if name not in added and path.is_file():
                with suppress(FileNotFoundError):
                    archive.require_room(destination, path.stat().st_size)
                    file.write(path, name, ZIP_STORED)  # most are pictures, compressed already
