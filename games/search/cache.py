"""Where compiled code is kept between runs. This module loads neither NumPy nor Numba."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from filelock import FileLock

_COMPILED = re.compile(rb"^@(inner|entry)", re.MULTILINE)


@cache
def numba_version() -> str | None:
    """None where Numba is not installed."""
    try:
        return version("numba")
    except PackageNotFoundError:
        return None


@cache
def folder() -> Path | None:
    """None if there is nowhere to write, and then every process compiles for itself.

    Numba notices a change only in the file of the function that it was asked for, so the folder's
    name is made from all the sources that are compiled.
    """
    games = Path(__file__).parent.parent
    files = sorted([*games.glob("search/*.py"), *games.glob("**/expert/*.py")])
    sources = [source for source in map(Path.read_bytes, files) if _COMPILED.search(source)]
    setting = f"{games} {sys.version} {numba_version()}".encode(errors="replace")
    name = sha256(setting + b"".join(sources)).hexdigest()[:16]
    for place in _places():
        with suppress(OSError):
            (place / name).mkdir(parents=True, exist_ok=True)
            if os.access(place / name, os.W_OK):
                return place / name
    return None


def is_compiled(game: str) -> bool:
    return (place := folder()) is not None and (place / game).exists()


@contextmanager
def compiling(game: str) -> Iterator[None]:
    """One process at a time. The next finds the code on the disk, at half the memory."""
    place = folder()
    if place is None or is_compiled(game):
        yield
        return
    with FileLock(place / "compiling.lock"):
        yield
        with suppress(OSError):
            (place / game).touch()


def _places() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    with suppress(RuntimeError):  # a service's account may have no home
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fairtable"
    if data := os.environ.get("FAIRTABLE_DATA_DIR"):
        yield Path(data) / "compiled"
