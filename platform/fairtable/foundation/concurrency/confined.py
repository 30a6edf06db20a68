"""Reads an upload in a child process, with caps on memory and time.

A small file can ask a decoder for gigabytes, keep it busy for minutes, or crash it. In a child
that costs the one upload, and nobody's move.

    rows = run_confined(read_rows, content, megabytes=256, cpu_seconds=5)

The function, its arguments, and what it returns or raises must all pickle. Its module is imported
afresh without Django's settings, so it can neither translate nor query: it raises an exception of
its own, which the caller puts into words.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar, cast

from fairtable.foundation.concurrency import confined_child
from fairtable.foundation.limits.concurrent_use import SlowQueue

Result = TypeVar("Result")

# Limit: Reading an upload | {MEGABYTES} MB of memory and {CPU_SECONDS:seconds} of CPU, for
#   {UPLOADS.at_once} uploads at once
MEGABYTES = 512
CPU_SECONDS = 10
# On a busy machine the child has only a small share of a core.
WALL_SECONDS_PER_CPU_SECOND = 6
UPLOADS = SlowQueue("uploads", at_once=2)
_SITE_SETTINGS = ("FAIRTABLE_", "DATABASE_URL", "REDIS_URL", "DJANGO_")


class TooDemanding(Exception):
    """The child met one of its caps, or crashed."""


def run_confined(
    function: Callable[..., Result],
    *arguments: object,
    megabytes: int = MEGABYTES,
    cpu_seconds: int = CPU_SECONDS,
) -> Result:
    """What the function returns or raises. Call it outside any transaction."""
    with UPLOADS.turn():
        answer = _ask_a_child(pickle.dumps((function, arguments)), megabytes, cpu_seconds)
    has_returned, outcome = pickle.loads(answer)
    if has_returned:
        return cast(Result, outcome)
    raise TooDemanding if isinstance(outcome, MemoryError) else outcome


def _ask_a_child(task: bytes, megabytes: int, cpu_seconds: int) -> bytes:
    numbers = map(str, (os.getpid(), megabytes, cpu_seconds))
    try:
        return subprocess.check_output(
            [sys.executable, "-P", confined_child.__file__, *numbers],
            input=task,
            stderr=subprocess.DEVNULL,
            env=child_environment(),
            timeout=cpu_seconds * WALL_SECONDS_PER_CPU_SECOND,
        )
    except subprocess.SubprocessError:
        raise TooDemanding from None


def child_environment() -> dict[str, str]:
    kept = {name: text for name, text in os.environ.items() if not name.startswith(_SITE_SETTINGS)}
    # NumPy would otherwise reserve memory for a thread on every core.
    return kept | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
