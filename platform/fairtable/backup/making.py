from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile, is_zipfile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from fairtable.backup import archive, rows
from fairtable.backup.archive import BackupError, Manifest, TableEntry


def make(path: Path) -> Manifest:
    """Write a backup of the site as it is, without blocking moves and without migrating."""
    if path.exists() and not (path.is_file() and (is_zipfile(path) or not path.stat().st_size)):
        raise BackupError(f"{path} exists and is not a backup, so it was left alone.")
    with archive.writing(path) as file:
        # Once before the snapshot and once after: a picture may be replaced in between.
        _add_new_uploads(file)
        with _snapshot():
            migrations = sorted(MigrationRecorder(connection).applied_migrations())
            if not migrations:
                raise BackupError(
                    "There is no site here. Check FAIRTABLE_DATA_DIR and DATABASE_URL."
                )
            made_at = timezone.now().isoformat(timespec="seconds")
            _add_new_uploads(file)
            tables = {
                table: _add_rows(file, table, model)
                for table, model in rows.models_after(migrations).items()
            }
        manifest = Manifest(
            made_at=made_at, secret_key=settings.SECRET_KEY, migrations=migrations, tables=tables
        )
        file.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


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


def _add_rows(file: ZipFile, table: str, model: rows.Model) -> TableEntry:
    count = 0
    with file.open(archive.rows_name(table), "w", force_zip64=True) as lines:
        for line in rows.dump(model):
            lines.write(line)
            count += 1
    return TableEntry(columns=rows.columns(model), rows=count)


def _add_new_uploads(file: ZipFile) -> None:
    added, folder = set(file.namelist()), Path(settings.MEDIA_ROOT)
    for upload in sorted(folder.rglob("*")):
        name = archive.UPLOADS + upload.relative_to(folder).as_posix()
        if name not in added and upload.is_file():
            with suppress(FileNotFoundError):
                file.write(upload, name, ZIP_STORED)  # pictures are compressed already
