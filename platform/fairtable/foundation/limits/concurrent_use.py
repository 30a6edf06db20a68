"""How much may be going at once in one web process: connections, sockets, requests, slow work.

Nothing here makes a query. All but the slow queues runs on the event loop.
"""

import asyncio
import logging
import os
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import AbstractContextManager, ExitStack, asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from http import HTTPStatus
from threading import Lock, Semaphore
from typing import Any
from weakref import WeakValueDictionary

from django.db import connection
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from fairtable.foundation import metrics
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.client_address import (
    address_block,
    address_of_connection,
    is_own_machine,
    is_trusted,
)

log = logging.getLogger(__name__)

# Fewer than the database's pool holds, so that moves and clocks always find a connection.
REQUESTS_SERVED_AT_ONCE = 12
SERVED_AT_ONCE_FOR_AN_ADDRESS = 4
# Limit: Refused messages on a socket | {QUICK_REFUSALS} in {QUICK_REFUSALS_SECONDS:seconds} | The
#   rest are answered slowly
QUICK_REFUSALS = 200
QUICK_REFUSALS_SECONDS = 10
PAUSE_AFTER_REFUSAL_SECONDS = 0.05

# Each request that waits in a slow queue has a thread.
# Limit: Requests waiting for a password's hash or an upload | {MOST_WAITING}, and
#   {MOST_WAITING_FOR_AN_ADDRESS} for an address
MOST_WAITING = 400
MOST_WAITING_FOR_AN_ADDRESS = 200
CORES = os.cpu_count() or 1

# On Windows, Twisted waits with select(), which fails for good when given over 512 sockets.
MOST_ON_WINDOWS = 480  # the rest are for the listener, Redis and the event loop itself
MOST_CONNECTIONS = MOST_ON_WINDOWS if sys.platform == "win32" else None

_transports: list[Any] = []


class ConcurrentLimit:
    def __init__(self, name: str, most: int, refusal: Promise) -> None:
        self.name, self.most, self.refusal = name, most, refusal
        self._present: Counter[Hashable] = Counter()

    def refused(self) -> Refused:
        return Refused("too_many", str(self.refusal) % {"most": self.most})

    @contextmanager
    def place_for(self, who: Hashable | None) -> Iterator[None]:
        """Count one use while the block runs, or refuse it. A key of None has no limit."""
        if who is not None and self._present[who] >= self.most:
            metrics.limits_met.labels(self.name).inc()
            raise self.refused()
        self._present[who] += 1
        try:
            yield
        finally:
            self._present[who] -= 1
            if not self._present[who]:
                del self._present[who]


# A table's page opens two sockets, and a member may sit at 50 tables.
# Limit: Sockets | {MEMBER_SOCKETS.most} for a member, {ADDRESS_SOCKETS.most} for an address | The
#   handshake gets 429
MEMBER_SOCKETS = ConcurrentLimit(
    "member_sockets", 120, _("A member may have %(most)s sockets open.")
)
ADDRESS_SOCKETS = ConcurrentLimit(
    "address_sockets", 1000, _("An address may have %(most)s sockets open.")
)
# Limit: Requests waiting, for an address | {ADDRESS_REQUESTS.most}, of which
#   {SERVED_AT_ONCE_FOR_AN_ADDRESS} are served at once
ADDRESS_REQUESTS = ConcurrentLimit(
    "address_requests", 500, _("An address may have %(most)s requests waiting. Try again soon.")
)

_serving = asyncio.Semaphore(REQUESTS_SERVED_AT_ONCE)
_serving_address: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()


def limited_address(scope: dict[str, Any]) -> str | None:
    """None for the operator's own machine, and for an address that the owner trusts."""
    if is_own_machine(scope):
        return None
    address = address_of_connection(scope)
    return None if is_trusted(address) else address_block(address)


def member_socket(scope: dict[str, Any], member_id: int | None) -> AbstractContextManager[None]:
    return MEMBER_SOCKETS.place_for(None if is_own_machine(scope) else member_id)


@dataclass(frozen=True)
class Turn:
    """A request's place among those being served."""

    address: str | None
    places: ExitStack
    loop: asyncio.AbstractEventLoop

    def give_up(self) -> None:
        """Lets the next request in, while this one goes on. Any thread may call it."""
        self.loop.call_soon_threadsafe(self.places.close)


current_turn: ContextVar[Turn | None] = ContextVar("current_turn", default=None)


@asynccontextmanager
async def turn_to_be_served(scope: dict[str, Any]) -> AsyncIterator[None]:
    """Wait until the request may be served.

    Only a few requests from one address are served at once, so a flood from it delays nobody else.
    """
    address = limited_address(scope)
    own_queue = asyncio.Semaphore(SERVED_AT_ONCE_FOR_AN_ADDRESS)
    if address:
        own_queue = _serving_address.setdefault(address, own_queue)
    with ADDRESS_REQUESTS.place_for(address), ExitStack() as places:
        for queue in (own_queue, _serving):
            await queue.acquire()
            places.callback(queue.release)
        token = current_turn.set(Turn(address, places, asyncio.get_running_loop()))
        try:
            yield
        finally:
            current_turn.reset(token)


class RefusalPace:
    """Slows a socket that sends nonsense. It stays open, and each message is still answered."""

    __slots__ = ("_count", "_since")

    def __init__(self) -> None:
        self._since, self._count = 0.0, 0

    async def after_refusal(self, scope: dict[str, Any]) -> None:
        now = time.monotonic()
        if now - self._since > QUICK_REFUSALS_SECONDS:
            self._since, self._count = now, 0
        self._count += 1
        is_slowed = self._count > QUICK_REFUSALS and not is_own_machine(scope)
        # Sleeping, even for no time, lets the other sockets run.
        await asyncio.sleep(PAUSE_AFTER_REFUSAL_SECONDS if is_slowed else 0)


class SlowQueue:
    """For work that takes a core for long, so that no page waits behind it. Threads wait in it."""

    def __init__(self, name: str, at_once: int) -> None:
        self.name, self.at_once = name, at_once
        self._everyone = _Line(at_once, MOST_WAITING)
        self._addresses: WeakValueDictionary[str | None, _Line] = WeakValueDictionary()
        self._lock = Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Gives up the request's place among the pages, then waits for a place here.

        An address queues behind its own requests first, so that its flood delays nobody else.
        """
        if connection.in_atomic_block:  # waiting would hold up all who need the same rows
            yield
            return
        turn = current_turn.get()
        if turn:
            connection.close()  # back to the pool, which has fewer connections than may wait here
            turn.give_up()
        with self._lock:
            new_line = _Line(self.at_once, MOST_WAITING_FOR_AN_ADDRESS)
            own = self._addresses.setdefault(turn.address if turn else None, new_line)
        with self._room_in(own), self._room_in(self._everyone), own.working, self._everyone.working:
            yield

    @contextmanager
    def _room_in(self, line: "_Line") -> Iterator[None]:
        if not line.room.acquire(blocking=False):
            metrics.limits_met.labels(self.name).inc()
            message = _("Too many people are waiting for the same thing. Try again in a minute.")
            raise Refused("too_many", message, HTTPStatus.TOO_MANY_REQUESTS)
        try:
            yield
        finally:
            line.room.release()


class _Line:
    def __init__(self, at_once: int, most_waiting: int) -> None:
        self.working, self.room = Semaphore(at_once), Semaphore(most_waiting)


def has_room_for(transport: Any) -> bool:
    """Counts transports, because a connection changes its protocol when it becomes a socket."""
    if MOST_CONNECTIONS is None:
        return True
    _transports[:] = [each for each in _transports if not each.disconnected]
    if len(_transports) >= MOST_CONNECTIONS:
        log.warning("A connection was dropped: one process holds %s at most.", MOST_CONNECTIONS)
        metrics.limits_met.labels("connections").inc()
        return False
    _transports.append(transport)
    return True
