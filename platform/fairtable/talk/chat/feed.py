"""A table's chat, as its sockets carry it: each line once, in order, whatever news is lost.

News only says when to look. A feed reads from the database what follows the last line it passed on.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple, Self, TypeAlias

import orjson
from django.db.models import Max

from accounts.models import Member
from fairtable.foundation.concurrency import database_threads
from fairtable.foundation.concurrency.database_threads import SharedRead
from fairtable.foundation.concurrency.loops import spawn
from fairtable.foundation.news import live
from fairtable.foundation.prepared import many_ids
from fairtable.tables.channels import SPECTATORS
from fairtable.talk.chat.models import LONGEST_LINE, Line
from fairtable.talk.chat.queries import deaf_to, feed_topic, only_heard_by, said_in, topic

CHECK_SECONDS = 1
# A line that only some seats read has one size. Every other browser gets as much of nothing, or
# whoever shares the players' network could tell who is in the channel.
WHISPER_BYTES = 5 * LONGEST_LINE
COVER = '{"type":"pong"}'.ljust(WHISPER_BYTES)

Send: TypeAlias = Callable[[str], Awaitable[None]]


class Position(NamedTuple):
    table_id: str
    line_id: int


class NewLine(NamedTuple):
    line: Line
    deaf: list[int | None]
    only_for: set[int] | None

    def reaches(self, member_id: int | None) -> bool:
        is_in_channel = self.only_for is None or member_id in self.only_for
        return is_in_channel and not self.line.is_hidden and member_id not in self.deaf


def _last_line_ids(table_ids: Collection[str]) -> dict[str, int]:
    lines = Line.objects.filter(table__in=many_ids(table_ids, "text"))
    return dict(lines.values_list("table").annotate(Max("pk")))


def _lines_after(positions: Collection[Position]) -> dict[Position, list[NewLine]]:
    found = {}
    for position in positions:
        later = said_in(position.table_id).filter(pk__gt=position.line_id).order_by("pk")
        found[position] = [
            NewLine(each, deaf_to(each), only_heard_by(each))
            for each in later.select_related("author", "table")
        ]
    return found


_last_line = SharedRead(_last_line_ids)
_new_lines = SharedRead(_lines_after)
_open: dict[str, set["ChatFeed"]] = {}  # by table


class ChatFeed:
    """Passes each new line to one socket, unless it is kept from that socket's member."""

    def __init__(self, position: Position, reader: Member | None, send: Send, covers: bool) -> None:
        self.position = position
        self._reader_id = reader.pk if reader else None
        self._send, self._covers = send, covers
        self._one_at_a_time = asyncio.Lock()

    @classmethod
    async def from_now(cls, table_id: str, reader: Member | None, send: Send, covers: bool) -> Self:
        return cls(Position(table_id, await _last_line.get(table_id) or 0), reader, send, covers)

    def open(self) -> None:
        _open.setdefault(self.position.table_id, set()).add(self)
        live.subscribe(feed_topic(self.position.table_id), self._hear)

    def close(self) -> None:
        feeds = _open.get(self.position.table_id, set())
        feeds.discard(self)
        if not feeds:
            _open.pop(self.position.table_id, None)
        live.unsubscribe(feed_topic(self.position.table_id), self._hear)

    async def _hear(self, _topic: str, _news: live.News) -> None:
        spawn(self._catch_up())  # not awaited, so that all of a table's feeds share one read

    async def _catch_up(self) -> None:
        async with self._one_at_a_time:
            for new in await _new_lines.get(self.position) or ():
                self.position = self.position._replace(line_id=new.line.pk)
                if self in _open.get(self.position.table_id, ()):
                    await self._pass_on(new)

    async def _pass_on(self, new: NewLine) -> None:
        line, is_whisper = new.line, new.only_for is not None
        if new.reaches(self._reader_id):
            said = {"type": "chat", "id": line.pk, "name": line.author.name, "text": line.text}
            if line.channel:
                said["channel"] = line.channel
            await self._send(orjson.dumps(said).ljust(WHISPER_BYTES * is_whisper).decode())
        elif is_whisper and self._covers:
            await self._send(COVER)


async def check_for_lost_lines() -> None:
    """Gives the news again inside this process, where the table's pages hear it too."""
    if _open:
        last = await database_threads.for_upkeep.run(_last_line_ids, [*_open])
        positions = {feed.position for table_id in last for feed in _open.get(table_id, ())}
        if behind := {each for each in positions if each.line_id < last[each.table_id]}:
            pages = await database_threads.for_upkeep.run(_with_lines_for_pages, behind)
            feeds = {feed_topic(each.table_id) for each in behind}
            live.deliver([*feeds, *map(topic, pages)], {})


def _with_lines_for_pages(positions: Collection[Position]) -> set[str]:
    return {
        table_id
        for table_id, line_id in positions
        if said_in(table_id).filter(pk__gt=line_id).exclude(channel=SPECTATORS).exists()
    }
