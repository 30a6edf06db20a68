"""The file: a zip whose comment is the SHA-256 of every byte before it."""

import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import IO, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from pydantic import AwareDatetime, BaseModel, ValidationError

from fairtable.foundation.whole_files import writing_whole

MANIFEST = "manifest.json"
FOLDERS = {"uploads": "MEDIA_ROOT", "languages": "LANGUAGES_FOLDER"}  # and where each one lives
LONGEST_LINE = 2**24
DIGEST_LENGTH = 64
_SAFE_STEP = re.compile(r"(?!\.\.?$)[^\\:\0]{1,255}")

KEPT_FREE = 100 * 2**20  # a backup must never take the disk space that the database needs


class BackupError(Exception):
    """A backup or a restore cannot go on. The message is one line, for the operator."""


class Damaged(BackupError):
    def __init__(self, reason: object) -> None:
        super().__init__(f"The file is damaged, or is not a Fairtable backup: {reason}.")


class NoRoom(BackupError):
    def __init__(self, free: int, needed: int) -> None:
        self.free, self.needed = filesizeformat(free), filesizeformat(needed)
        super().__init__(
            f"The disk has {self.free} free, and a backup needs at least {self.needed}, "
            "with the room that it leaves for the database."
        )


class TableEntry(BaseModel, strict=True):
    columns: list[str]
    rows: int


class Manifest(BaseModel, strict=True):
    format: Literal[1] = 1
    # An earlier release's backup has neither of these.
    address: str = ""  # the site's own
    was_stopped: bool | None = None
    # Never read. Earlier releases need one, to go back to a backup from before an upgrade.
    secret_key: str | None = None
    made_at: AwareDatetime
    migrations: list[tuple[str, str]]
    tables: dict[str, TableEntry]


def rows_name(table: str) -> str:
    return f"tables/{table}.jsonl"


@contextmanager
def writing(path: Path) -> Iterator[ZipFile]:
    with writing_whole(path, "backup") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.comment = b"0" * DIGEST_LENGTH
            yield archive
        digest = _digest(file)
        file.seek(-DIGEST_LENGTH, os.SEEK_END)
        file.write(digest)


@contextmanager
def reading(file: IO[bytes]) -> Iterator[tuple[ZipFile, Manifest]]:
    if _digest(file) != file.read():
        raise Damaged("its checksum does not match")
    try:
        with ZipFile(file) as archive:
            yield archive, _manifest(archive)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise Damaged(error) from None


def files_in(archive: ZipFile) -> list[str]:
    """Those of the FOLDERS, which none of them may leave."""
    paths = [name for name in archive.namelist() if "/" in name and name.split("/")[0] in FOLDERS]
    if not all(_SAFE_STEP.fullmatch(step) for path in paths for step in path.split("/")):
        raise Damaged("an upload's name is not a plain path")
    return paths


def _manifest(archive: ZipFile) -> Manifest:
    names = set(archive.namelist())
    if MANIFEST not in names:
        raise Damaged("it has no manifest")
    try:
        with archive.open(MANIFEST) as file:
            manifest = Manifest.model_validate_json(file.read(LONGEST_LINE))
    except ValidationError as error:
        place = error.errors()[0]["loc"][:1]
        if place == ("format",):
            raise BackupError("The backup is from a newer release. Upgrade first.") from None
        raise Damaged("its manifest cannot be read") from None
    if not names >= {rows_name(table) for table in manifest.tables}:
        raise Damaged("a table is missing")
    return manifest


def _digest(file: IO[bytes]) -> bytes:
    """Leaves the file at the start of its comment."""
    left = file.seek(0, os.SEEK_END) - DIGEST_LENGTH
    file.seek(0)
    digest = sha256()
    while left > 0 and (chunk := file.read(min(left, 2**20))):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()


def require_room(folder: Path, size: int = 0) -> None:
    """For a file of that size. On another disk than the data folder's, it may take the rest."""
    if folder.stat().st_dev == Path(settings.DATA_DIR).stat().st_dev:
        free = shutil.disk_usage(folder).free
        if free < size + KEPT_FREE:
            raise NoRoom(free, size + KEPT_FREE)
