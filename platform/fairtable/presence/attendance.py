"""The members with a socket in this process. Their presence is written in batches."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from fairtable.foundation.concurrency import database_threads
from fairtable.foundation.concurrency.database_threads import SharedRead
from fairtable.foundation.news import live
from fairtable.presence import actions, queries

RENEW_SECONDS = 10
RENEWED_TOGETHER = 100  # neighbouring ids, whose rows share pages on the disk
MOST_IN_A_WRITE = 250
REST_BETWEEN_WRITES = 0.01
LONGEST_WAIT_SECONDS = 0.5
REST_BETWEEN_ANNOUNCEMENTS = 0.002  # each may send a table its views, and moves must get between
# Each poll looks back this far, because a change can commit some time after it was stamped.
OVERLAP = timedelta(seconds=3)


def topic(member_id: int) -> str:
    return f"{live.PRESENCE}{member_id}"


_statuses = SharedRead(queries.statuses)


async def stored_statuses(member_ids: list[int]) -> dict[int, str]:
    found = await asyncio.gather(*map(_statuses.get, member_ids))
    return {member_id: str(status) for member_id, status in zip(member_ids, found, strict=True)}


async def _write(store: Callable[[set[int]], None], member_ids: set[int]) -> None:
    """A few milliseconds at a time, because moves wait for SQLite's one write lock."""
    ordered = sorted(member_ids)
    for first in range(0, len(ordered), MOST_IN_A_WRITE):
        if first:
            await asyncio.sleep(REST_BETWEEN_WRITES)
        await database_threads.for_upkeep.run(store, {*ordered[first : first + MOST_IN_A_WRITE]})


class Attendance:
    def __init__(self) -> None:
        self._sockets: Counter[int] = Counter()
        self._seen: set[int] = set()
        self._acted: set[int] = set()
        self._someone_arrived = asyncio.Event()
        self._next_write = asyncio.Event()
        self._renewed_second = 0
        self._read_at = timezone.now()
        self._passed_on: set[tuple[int, str]] = set()

    async def arrive(self, member_id: int) -> None:
        """Returns once it is announced, so that a member's first view shows them present."""
        self._sockets[member_id] += 1
        if self._sockets[member_id] == 1:
            self._seen.add(member_id)
            self._someone_arrived.set()
            await self._next_write.wait()

    def depart(self, member_id: int) -> None:
        self._seen.add(member_id)
        self._sockets[member_id] -= 1
        if not self._sockets[member_id]:
            del self._sockets[member_id]

    def act(self, member_id: int) -> None:
        self._acted.add(member_id)

    async def keep_up(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._someone_arrived.wait(), LONGEST_WAIT_SECONDS)
        self._someone_arrived.clear()
        seen, acted, written = self._seen, self._acted, self._next_write
        self._seen, self._acted, self._next_write = set(), set(), asyncio.Event()
        left = {member_id for member_id in seen if member_id not in self._sockets}

        def record(some: set[int]) -> None:
            actions.record(seen=some, acted=acted & some, left=left & some)

        try:
            await _write(record if seen else actions.note_acting, seen | acted)
            await self._pass_on_announcements(is_awaited=bool(seen))
        finally:
            written.set()
        await _write(actions.renew, self._due_for_renewal())

    def _due_for_renewal(self) -> set[int]:
        """A tenth of the members each second."""
        second, last = int(time.monotonic()), self._renewed_second
        self._renewed_second = second
        if second == last:
            return set()
        slices = {
            (second - ago) % RENEW_SECONDS for ago in range(min(second - last, RENEW_SECONDS))
        }
        return {pk for pk in self._sockets if pk // RENEWED_TOGETHER % RENEW_SECONDS in slices}

    async def _pass_on_announcements(self, *, is_awaited: bool) -> None:
        asked_at = timezone.now()
        recent = set(
            await database_threads.for_upkeep.run(queries.announced_since, self._read_at - OVERLAP)
        )
        for member_id, status in recent - self._passed_on:
            live.deliver([topic(member_id)], {"member": member_id, "presence": status})
            if not is_awaited and not self._someone_arrived.is_set():
                await asyncio.sleep(REST_BETWEEN_ANNOUNCEMENTS)
        self._read_at, self._passed_on = asked_at, recent


attendance = Attendance()
