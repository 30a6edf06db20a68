"""Who is watching each table. A web process stores its own spectators, and reads the others'."""

import asyncio
import os
import socket
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from fairtable.foundation.concurrency import database_threads
from fairtable.play.models import Gallery
from fairtable.play.state.snapshot import Snapshot

RENEW_SECONDS = 10
GONE_AFTER = timedelta(seconds=30)  # as when a process is killed


class Spectators(NamedTuple):
    names: frozenset[str] = frozenset()  # a member counts once, however many tabs they have
    visitors: int = 0

    @property
    def total(self) -> int:
        return len(self.names) + self.visitors

    def joined_by(self, others: "Spectators") -> "Spectators":
        return Spectators(self.names | others.names, self.visitors + others.visitors)


NOBODY = Spectators()


def at_table(table_id: str) -> Spectators:
    return _by_table(_current().filter(table_id=table_id)).get(table_id, NOBODY)


def on_other_processes() -> dict[str, Spectators]:
    return _by_table(_current().exclude(process=_this_process()))


class OwnSpectators:
    """This process's. All that changes during one write shares the next."""

    def __init__(self) -> None:
        self._by_table: dict[str, Spectators] = {}
        self._changed: set[str] = set()
        self._renewed_at = 0.0
        self._writing = asyncio.Lock()

    def note(self, table_id: str, spectators: Spectators) -> None:
        self._changed.add(table_id)
        if spectators.total:
            self._by_table[table_id] = spectators
        else:
            self._by_table.pop(table_id, None)

    async def store(self) -> None:
        async with self._writing:
            if time.monotonic() >= self._renewed_at + RENEW_SECONDS:
                self._renewed_at = time.monotonic()
                self._changed.update(self._by_table)
            changed, self._changed = self._changed, set()
            if changed:
                latest = {table_id: self._by_table.get(table_id, NOBODY) for table_id in changed}
                await database_threads.for_upkeep.run(_write, latest)


own_spectators = OwnSpectators()


class TableAudience:
    """One table's spectators, as a process with sockets at it knows them."""

    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self._here = self.elsewhere = NOBODY
        self.shown: Spectators | None = NOBODY  # None if its sockets were not all shown the same

    @property
    def everyone(self) -> Spectators:
        return self._here.joined_by(self.elsewhere) if self.elsewhere.total else self._here

    def count(self, snapshot: Snapshot, viewers: Sequence[Member | None]) -> bool:
        """Of all who have a socket here. Returns whether the spectators have changed."""
        names = (each.name for each in viewers if each and snapshot.seat_of(each.pk) is None)
        here = Spectators(frozenset(names), viewers.count(None))
        if here == self._here:
            return False
        self._here = here
        own_spectators.note(self._table_id, here)
        return True


@transaction.atomic
def _write(by_table: Mapping[str, Spectators]) -> None:
    process, now = _this_process(), timezone.now()
    Gallery.objects.filter(process=process, table_id__in=by_table).delete()
    Gallery.objects.bulk_create(
        Gallery(table_id=at, process=process, names=[*names], visitors=visitors, renewed_at=now)
        for at, (names, visitors) in by_table.items()
        if names or visitors
    )


def forget_lapsed_galleries() -> None:
    Gallery.objects.exclude(pk__in=_current()).delete()


def _current() -> QuerySet[Gallery]:
    """A row from the future was written before the machine's clock stepped back."""
    now = timezone.now()
    return Gallery.objects.filter(renewed_at__range=(now - GONE_AFTER, now + GONE_AFTER))


def _by_table(galleries: Iterable[Gallery]) -> dict[str, Spectators]:
    found: defaultdict[str, Spectators] = defaultdict(Spectators)
    for each in galleries:
        spectators = Spectators(frozenset(each.names), each.visitors)
        found[each.table_id] = found[each.table_id].joined_by(spectators)
    return dict(found)


def _this_process() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"
