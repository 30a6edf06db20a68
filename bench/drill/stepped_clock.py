"""Steps the wall clock of the site's processes, all at the same instant. The machine's stays."""

import mmap
import struct
import time
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone

STEP_SECONDS = 12 * 3600  # longer than any drill, so that a stored time shows which side it is on
_OFFSET = struct.Struct("q")


class SteppedClock:
    def __init__(self, path: Path) -> None:
        if not path.exists():
            path.write_bytes(_OFFSET.pack(0))
        with path.open("r+b") as file:
            self._shared = mmap.mmap(file.fileno(), _OFFSET.size)

    @property
    def offset(self) -> int:
        return _OFFSET.unpack(self._shared)[0]

    def step(self) -> None:
        """Back, and the next time forward again."""
        self._shared[:] = _OFFSET.pack(0 if self.offset else -STEP_SECONDS)

    def rule_this_process(self) -> None:
        real_ns = time.time_ns
        time.time_ns = lambda: real_ns() + self.offset * 10**9
        time.time = lambda: time.time_ns() / 10**9
        timezone.now = lambda: datetime.fromtimestamp(time.time(), UTC)
