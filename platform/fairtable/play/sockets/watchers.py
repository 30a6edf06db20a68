"""The sockets of one table in this process. A view is built once for all who may see the same."""

import asyncio
import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Protocol

from accounts.models import Member
from fairtable.foundation import milliseconds
from fairtable.foundation.concurrency import database_threads
from fairtable.foundation.concurrency.database_threads import SharedRead
from fairtable.foundation.concurrency.loops import spawn
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.play import queries, typed_moves
from fairtable.play.audience import (
    NOBODY,
    Spectators,
    TableAudience,
    on_other_processes,
    own_spectators,
)
from fairtable.play.moving import loading, sql, uptime
from fairtable.play.moving.faults import set_aside
from fairtable.play.state.snapshot import Snapshot
from fairtable.play.viewing import Reader, Views
from fairtable.presence import attendance
from fairtable.presence.handshake import Caller
from fairtable.presence.models import Status
from fairtable.tables import typed_words
from fairtable.tables.queries import no_such_table
from games.abilities import abilities_of

log = logging.getLogger(__name__)

CANNOT_BE_PLAYED = 4409
PRESENCE_WAITS_SECONDS = 0.5
CHECK_SECONDS = 1

_open: dict[str, "TableSockets"] = {}  # by table


class Watcher(Protocol):
    caller: Caller
    wants_moves: bool

    @property
    def viewer(self) -> Member | None: ...

    async def send(self, text_data: str) -> None: ...

    async def close(self, code: int | None = None) -> None: ...


class TableSockets:
    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.snapshot: Snapshot | None = None
        self.watchers: set[Watcher] = set()
        self.entered = 0  # those, and the sockets that are yet to be welcomed
        self._presence: dict[int, str] = {}
        self._owes_presence = False
        self._followed: set[int] = set()
        self._reading = asyncio.Lock()
        self._reads = 0
        self._answering: dict[Watcher, int] = {}
        self._held_back: set[Watcher] = set()
        self._unread: typed_moves.Unread | None = None  # only in a game with typed moves
        self._audience = TableAudience(table_id)
        live.subscribe(live.table_topic(table_id), self._hear_change)

    async def welcome(self, watcher: Watcher) -> None:
        """Bring the others up to date, and only then send the newcomer a view."""
        await self.read_again()
        if self._count_spectators(watcher):
            await own_spectators.store()
        self.watchers.add(watcher)
        self._count_spectators()  # others may have come and gone meanwhile
        if self._audience.shown != self._audience.everyone:
            self._audience.shown = None if len(self.watchers) > 1 else self._audience.everyone
        if self.snapshot:
            await self._send_views([watcher])
        else:
            await watcher.close(CANNOT_BE_PLAYED)

    def _count_spectators(self, *arriving: Watcher) -> bool:
        """Returns whether they have changed."""
        viewers = [watcher.viewer for watcher in self.watchers.union(arriving)]
        return self.snapshot is not None and self._audience.count(self.snapshot, viewers)

    async def show_audience(self, elsewhere: Spectators) -> None:
        self._audience.elsewhere = elsewhere
        if self._audience.shown != self._audience.everyone and self.snapshot:
            await self._send_to_all()

    @contextmanager
    def judging(self, watcher: Watcher, version: int) -> Iterator[None]:
        """Send a mover no view from before their move: they would take it for the receipt."""
        self._answering[watcher] = version
        try:
            yield
        except Exception:
            if watcher in self._held_back:  # and no receipt will take its place
                spawn(self._send_views([watcher]))
            raise
        finally:
            del self._answering[watcher]
            self._held_back.discard(watcher)

    def leave(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self._count_spectators()
        self.entered -= 1
        if self.entered:
            return
        del _open[self.table_id]
        live.unsubscribe(live.table_topic(self.table_id), self._hear_change)
        if self._unread:
            live.unsubscribe(typed_words.topic(self.table_id), self._hear_words)
        for member_id in self._followed:
            live.unsubscribe(attendance.topic(member_id), self._hear_presence)

    async def read_again(self, revision: int | None = None) -> None:
        """Read that revision, or whatever is the latest. Callers who queue up share one read."""
        reads_before = self._reads
        async with self._reading:
            shown = self.snapshot
            if revision is None and shown and self._reads > reads_before:
                return
            if revision is not None and shown and shown.revision >= revision:
                return
            self._reads += 1
            snapshot = await _stored_snapshots.get(self.table_id)
            if not isinstance(snapshot, Snapshot):
                for watcher in [*self.watchers]:
                    await watcher.close(CANNOT_BE_PLAYED)
            elif self.entered:
                await self._follow_presence(queries.member_ids(snapshot))
                if abilities_of(snapshot.terms.rules).has_typed_moves:
                    await self._follow_unread(snapshot)
                await self._show(snapshot)

    async def _follow_unread(self, snapshot: Snapshot) -> None:
        if self._unread is None and self.entered:
            self._unread = typed_moves.Unread()
            live.subscribe(typed_words.topic(self.table_id), self._hear_words)
        self._unread = await database_threads.for_messages.run(
            typed_moves.unread_at, self.table_id, snapshot.terms.rules
        )

    async def _hear_words(self, topic: str, news: live.News) -> None:
        """Only those for whom it differs are sent a view, so that no block shows."""
        before = self._unread or typed_moves.Unread()
        await self.read_again()
        after = self._unread or before
        if changed := [w for w in self.watchers if before.by(w.viewer) != after.by(w.viewer)]:
            await self._send_views(changed)

    async def _follow_presence(self, member_ids: list[int]) -> None:
        if unknown := [member_id for member_id in member_ids if member_id not in self._presence]:
            self._followed.update(unknown)
            for member_id in unknown:
                live.subscribe(attendance.topic(member_id), self._hear_presence)
            stored = await attendance.stored_statuses(unknown)
            self._presence = stored | self._presence  # what was heard meanwhile is newer

    async def _hear_change(self, topic: str, news: live.News) -> None:
        known = loading.remembered(self.table_id)
        if (
            known
            and known.revision >= news["revision"]
            and self.snapshot
            and self.snapshot.is_playing
        ):
            await self._show(known)
        else:
            await self.read_again(news["revision"])

    async def _hear_presence(self, topic: str, news: live.News) -> None:
        """Players wake or go idle together, so that waits for a move, or for the others."""
        before, after = self._presence.get(news["member"]), news["presence"]
        self._presence[news["member"]] = after
        if before == after or not self.watchers:
            return
        if Status.OFFLINE in (before, after):
            await self._send_to_all()
        elif not self._owes_presence:
            self._owes_presence = True
            spawn(self._show_presence_soon())

    async def _show_presence_soon(self) -> None:
        await asyncio.sleep(PRESENCE_WAITS_SECONDS)
        if self._owes_presence:
            await self._send_to_all()

    async def _show(self, snapshot: Snapshot) -> None:
        shown = self.snapshot
        if shown and snapshot.revision < shown.revision:
            return
        self.snapshot = snapshot
        if shown and _looks_the_same(shown, snapshot):
            return
        if shown and not shown.is_playing:  # a spectator may have taken a seat
            self._count_spectators()
        await self._send_to_all()

    async def _send_to_all(self) -> None:
        self._audience.shown, self._owes_presence = self._audience.everyone, False
        await self._send_views([*self.watchers])

    async def _send_views(self, watchers: list[Watcher]) -> None:
        assert self.snapshot
        snapshot, now, audience = self.snapshot, milliseconds.now(), self._audience.everyone
        views: dict[str, Views] = {}
        for watcher in watchers:
            member, language = watcher.viewer, watcher.caller.language
            seat = snapshot.seat_of(member.id if member else None)
            answering = self._answering.get(watcher)
            if answering is not None and not snapshot.has_moved(seat, answering):
                self._held_back.add(watcher)
                continue
            unread = self._unread.by(member) if self._unread else frozenset()
            reader = Reader(seat, member is not None, watcher.wants_moves, unread)
            try:
                if language not in views:
                    views[language] = Views(snapshot, self._presence, audience, now, language)
                text = views[language].as_text(reader)
            except Exception:
                await self._give_up_on(watcher, is_player=seat is not None)
            else:
                await watcher.send(text)

    async def _give_up_on(self, watcher: Watcher, *, is_player: bool) -> None:
        """The game's rules gave no view. A player who cannot see it must not run out of time."""
        log.exception("The view of table %s failed", self.table_id)
        if is_player:
            await database_threads.for_upkeep.run(set_aside, self.table_id, milliseconds.now())
        await watcher.close(CANNOT_BE_PLAYED)


def _looks_the_same(shown: Snapshot, snapshot: Snapshot) -> bool:
    if shown.is_playing:
        has_same_names = shown.terms.occupants == snapshot.terms.occupants
        return has_same_names and shown.proceedings.edition == snapshot.proceedings.edition
    return shown.revision == snapshot.revision


def _read(table_ids: Collection[str]) -> dict[str, Snapshot | Refused]:
    uptime.now()  # after an outage, the time goes back before any view shows a clock
    return loading.load_many(table_ids)


_stored_snapshots = SharedRead(_read)


async def latest(table_id: str) -> Snapshot:
    snapshot = await _stored_snapshots.get(table_id)
    if isinstance(snapshot, Snapshot):
        return snapshot
    raise snapshot or no_such_table()


def enter(table_id: str) -> TableSockets:
    """Subscribe before reading, so that no change can fall in between."""
    if table_id not in _open:
        _open[table_id] = TableSockets(table_id)
    _open[table_id].entered += 1
    return _open[table_id]


async def check_revisions() -> None:
    """News may be lost, and a command with no Redis sends none. The database has it all."""
    shown = {
        table_id: sockets.snapshot.revision
        for table_id, sockets in _open.items()
        if sockets.snapshot
    }
    if not shown:
        return
    for table_id, revision in await database_threads.for_upkeep.run(sql.newer_than, shown):
        sockets = _open.get(table_id)
        if sockets and sockets.snapshot and sockets.snapshot.revision < revision:
            spawn(sockets.read_again(revision))


async def check_audiences() -> None:
    """However many come and go, it costs a table one round of views a second."""
    await own_spectators.store()
    if _open:
        elsewhere = await database_threads.for_upkeep.run(on_other_processes)
        for table_id, sockets in [*_open.items()]:
            await sockets.show_audience(elsewhere.get(table_id, NOBODY))
