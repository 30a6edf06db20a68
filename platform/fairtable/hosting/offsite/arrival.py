"""A backup on its way into a new site that is running: uploaded or fetched, and then restored.

A restore locks the database and deletes the one-use link, so its progress is kept in a file. Only
the link's holder can name that file.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

import msgspec
from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from accounts.models import digest_of
from fairtable.foundation.logs import first_cause
from fairtable.foundation.refused import Refused
from fairtable.foundation.whole_files import write_whole
from fairtable.hosting.backup import archive, encryption, restoring
from fairtable.hosting.backup.archive import BackupError, Damaged
from fairtable.hosting.offsite import bucket as storage
from fairtable.hosting.offsite.models import Bucket

log = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=1)
COPIES_ON_DISK = 3  # as it came, decrypted, and unpacked


class Progress(msgspec.Struct, frozen=True):
    step: Literal["none", "fetching", "restoring", "failed", "done"] = "none"
    percent: int = 0
    error: str = ""
    needs_key: bool = False  # the file is here, and may open with another key
    made_at: datetime | None = None

    @property
    def is_under_way(self) -> bool:
        return self.step in ("fetching", "restoring")


class Arrival:
    def __init__(self, secret: str) -> None:
        self.file = _folder() / digest_of(secret)
        self._progress = self.file.with_suffix(".json")
        self._lock = FileLock(self.file.with_suffix(".lock"), thread_local=False)

    def progress(self) -> Progress:
        if not (noted := self._noted()).is_under_way:
            return noted
        with suppress(Timeout), self._lock.acquire(blocking=False):
            if (noted := self._noted()).is_under_way:
                return Progress("failed", error=_("The site was stopped before it had finished."))
        return noted

    def add_piece(self, piece: bytes, *, offset: int, size: int) -> None:
        """The first piece starts the file afresh. The others may come in any order."""
        if not 0 <= offset <= size - len(piece):
            raise Refused("bad_piece", _("That piece lies outside the file."))
        if self.progress().is_under_way:
            raise _under_way()
        try:
            if offset == 0:
                self._make_room(size)
                self._note(Progress())
            with self.file.open("r+b") as file:
                file.seek(offset)
                file.write(piece)
        except (BackupError, OSError, OverflowError, ValueError) as error:
            raise Refused("not_stored", _in_words(error)) from None

    def restore_file(self, key: str) -> None:
        if not self.file.exists():
            raise Refused("no_file", _("Choose the backup's file."))
        self._start(Progress("restoring"), lambda: self._restore(key))

    def restore_from(self, bucket: Bucket, copy: storage.Copy, key: str) -> None:
        def fetch_and_restore() -> None:
            self._make_room(copy.size)
            with self.file.open("wb") as file:
                for piece in storage.pieces_of(bucket, copy):
                    file.write(piece)
                    self._note(Progress("fetching", 100 * file.tell() // copy.size))
            self._restore(key)

        self._start(Progress("fetching"), fetch_and_restore)

    def _start(self, first: Progress, work: Callable[[], None]) -> None:
        """Not as a job, since the restore replaces the table of jobs."""
        _folder().mkdir(mode=0o700, exist_ok=True)
        try:
            self._lock.acquire(timeout=1)  # `progress` takes it for an instant
        except Timeout:
            raise _under_way() from None
        self._note(first)
        arguments = (work, translation.get_language())
        threading.Thread(target=self._run, args=arguments, name="restore", daemon=True).start()

    def _run(self, work: Callable[[], None], language: str) -> None:
        try:
            work()
        except Exception as error:
            if not isinstance(error, BackupError | Refused | OSError | DatabaseError):
                log.exception("A restore failed")
            if not (needs_key := isinstance(error, encryption.WrongKey)):
                self.file.unlink(missing_ok=True)
            with translation.override(language):
                self._note(Progress("failed", error=_in_words(error), needs_key=needs_key))
        finally:
            self._lock.release()
            connection.close()

    def _restore(self, key: str) -> None:
        def note_percent(percent: int) -> None:
            self._note(Progress("restoring", percent))

        note_percent(0)
        restored = restoring.restore(self.file, key, is_running=True, on_progress=note_percent)
        self.file.unlink()
        self._note(Progress("done", made_at=restored.manifest.made_at))

    def _make_room(self, size: int) -> None:
        _folder().mkdir(mode=0o700, exist_ok=True)
        self.file.unlink(missing_ok=True)
        archive.require_room(_folder(), COPIES_ON_DISK * size)
        self.file.touch(mode=0o600)

    def _noted(self) -> Progress:
        try:
            return msgspec.json.decode(self._progress.read_bytes(), type=Progress)
        except FileNotFoundError:
            return Progress()

    def _note(self, progress: Progress) -> None:
        write_whole(self._progress, msgspec.json.encode(progress).decode())


def forget_old_arrivals() -> None:
    for path in _folder().glob("*"):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < (timezone.now() - KEPT_FOR).timestamp():
                path.unlink()


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "arriving"


def _under_way() -> Refused:
    return Refused("restoring", _("A backup is being restored already."))


def _in_words(error: Exception) -> str:
    match error:
        case encryption.WrongKey():
            return _("This backup opens only with the key that the site had when it was made.")
        case Damaged():
            return _("The file is damaged, or is not a Fairtable backup.")
        case archive.NoRoom():
            message = _("The server's disk has %(free)s free, and this backup needs %(needed)s.")
            return message % {"free": error.free, "needed": error.needed}
        case BackupError() | Refused():
            return str(error)
    return _("The server could not do it: %(cause)s") % {"cause": first_cause(error)}
