"""A process dozes while nothing is going on, and its quick rounds then come once a minute.

`wiring/waking.py` decides when. A process that does not run it is always awake.
"""

import asyncio
import threading
from contextlib import suppress

ROUND_SECONDS = 60

_awake = threading.Event()
_awake.set()
_sleepers: set[asyncio.Future[None]] = set()

stirred = threading.Event()  # setting it has a dozing process look at once whether it must wake


def is_dozing() -> bool:
    return not _awake.is_set()


def doze() -> None:
    _awake.clear()


def wake() -> None:
    _awake.set()
    while _sleepers:
        sleeper = _sleepers.pop()
        sleeper.get_loop().call_soon_threadsafe(_release, sleeper)


def _release(sleeper: asyncio.Future[None]) -> None:
    if not sleeper.done():
        sleeper.set_result(None)


def wait_in_thread() -> None:
    _awake.wait(ROUND_SECONDS)


async def wait() -> None:
    if is_dozing():
        _sleepers.add(sleeper := asyncio.get_running_loop().create_future())
        if is_dozing():  # it may have woken just before it could know of this sleeper
            with suppress(TimeoutError):
                await asyncio.wait_for(sleeper, ROUND_SECONDS)
        _sleepers.discard(sleeper)
