"""Work that a web process keeps doing beside its requests."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection

from fairtable.foundation.concurrency import dozing

log = logging.getLogger(__name__)

T = TypeVar("T")

SLICE = 50

_running: set[asyncio.Task[None]] = set()  # the loop itself holds tasks only weakly


@contextmanager
def surviving(job: str) -> Iterator[None]:
    """Log a failure and go on: the job's next round finds the same work still to do."""
    try:
        yield
    except (OperationalError, InterfaceError) as error:
        log.warning("%s could not use the database: %s", job, error)
    except Exception:
        log.exception("%s failed", job)


def spawn(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_finished)


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled():
        with surviving(task.get_coro().__qualname__):  # type: ignore[union-attr]
            task.result()


def repeat(seconds: float, job: Callable[[], Awaitable[None]], *, dozes: bool = False) -> None:
    async def rounds() -> None:
        while True:
            with surviving(job.__qualname__):
                await job()
            await asyncio.sleep(seconds)
            if dozes:
                await dozing.wait()

    spawn(rounds())


async def in_slices(items: Iterable[T], rest: float = 0) -> AsyncIterator[list[T]]:
    """Yield the items a slice at a time, so that a long loop does not hold up moves."""
    everything = list(items)
    for first in range(0, len(everything), SLICE):
        yield everything[first : first + SLICE]
        await asyncio.sleep(rest)


def repeat_in_thread(
    name: str, seconds: float, job: Callable[[], object], *, dozes: bool = False
) -> None:
    """For jobs that must keep time however busy the event loop is."""

    def rounds() -> None:
        while True:
            with surviving(name):
                job()
            if connection.errors_occurred:
                connection.close()
                connection.errors_occurred = False
            time.sleep(seconds)
            if dozes:
                dozing.wait_in_thread()

    threading.Thread(target=rounds, name=name, daemon=True).start()
