import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def writing_whole(path: Path, called: str = "new") -> Iterator[IO[bytes]]:
    """After a full disk or a crash, the file is either as it was or complete. It is private."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{called}-", suffix=".part")
    try:
        with os.fdopen(descriptor, "w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes) -> None:
    with writing_whole(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
