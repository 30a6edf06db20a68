"""Migrating takes ten seconds, so on SQLite one worker does it and the others copy the file."""

import hashlib
import shutil
import sqlite3
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

from django.apps import apps
from django.db import connection
from filelock import FileLock


def _fingerprint():
    digest = hashlib.sha256(f"{version('django')} {sqlite3.sqlite_version}".encode())
    for app in apps.get_app_configs():
        for path in sorted(Path(app.path).glob("migrations/*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@contextmanager
def copied_or_kept(folder):
    """Set the tests' database up inside this. It is already there if the folder has a copy."""
    own, kept = connection.settings_dict["TEST"]["NAME"], folder / f"{_fingerprint()}.sqlite3"
    with FileLock(folder / "lock"):
        if not kept.exists():
            yield
            unfinished = kept.with_suffix(".new")
            with closing(sqlite3.connect(own)) as made, closing(sqlite3.connect(unfinished)) as to:
                made.backup(to)
            unfinished.replace(kept)
            return
    shutil.copy(kept, own)
    yield
