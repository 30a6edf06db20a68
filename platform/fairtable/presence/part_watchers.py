"""Sends the sockets that watch a part those of its regions that have changed for them."""

import asyncio
import gzip
import time
from base64 import b64encode
from collections.abc import Hashable, Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import TypeVar

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.permissions import require_entry
from fairtable.foundation.concurrency.database_threads import DatabaseThread
from fairtable.foundation.concurrency.loops import in_slices, spawn, surviving
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.client_address import address_block
from fairtable.presence.handshake import Caller
from fairtable.presence.parts import AGAIN_AFTER_SECONDS, DRAWN, PARTS, Part
from fairtable.presence.sockets import MemberSocket

FIRST_AGAIN_AFTER_SECONDS = 10  # until a drawing says how soon the next is due
GATHER_SECONDS = 0.05  # one action often commits more than once
# A drawing is charged to one of its watchers, who then rests, as the part itself does. So neither a
# busy part, nor a member who asks for many, takes more than this share.
SHARE_OF_A_CORE = 0.25
SHORTEST_REST_SECONDS, LONGEST_REST_SECONDS = 0.3, 2

Regions = dict[str, str]  # packed, by template
Person = int | str  # a member's id, or a visitor's address
K = TypeVar("K")

_for_drawing = DatabaseThread("drawing")
_by_topic: dict[str, "Watchers"] = {}
_charged: set[Person] = set()


def part_named(topic: str) -> tuple[type[Part], str]:
    """Its kind and its key."""
    import_module(settings.ROOT_URLCONF)  # and so every view, and the parts that they show
    name, _colon, key = topic.removeprefix(DRAWN).partition(":")
    if name not in PARTS:
        raise Refused("bad_topic", _("One of those topics does not exist."))
    return PARTS[name], key


def drawn_for(topic: str, callers: Mapping[K, Caller]) -> tuple[dict[K, Regions], float]:
    """The regions of each caller who may see the part, and the seconds until it is due again."""
    kind, key = part_named(topic)
    members = {
        each: None if caller.member is None or caller.member.is_guest else caller.member
        for each, caller in callers.items()
    }

    @cache
    def packed(_language: str, template: str, reader: Hashable) -> str:
        html = part.draw(template, reader, topic).encode()
        return b64encode(gzip.compress(html, compresslevel=3, mtime=0)).decode()

    drawn: dict[K, Regions] = {}
    with suppress(Refused):
        part = kind(key, set(filter(None, members.values())))
        for each, member in members.items():
            translation.activate(language := callers[each].language)
            with suppress(Refused):
                if part.site.members_only:
                    require_entry(member)
                readers = part.regions(member).items()
                drawn[each] = {name: packed(language, name, reader) for name, reader in readers}
        return drawn, part.again_after
    return {}, AGAIN_AFTER_SECONDS


def watchers_of(topic: str) -> "Watchers":
    if not _by_topic:
        spawn(_keep_fresh())
    if topic not in _by_topic:
        _by_topic[topic] = Watchers(topic)
    return _by_topic[topic]


async def _keep_fresh() -> None:
    while _by_topic:
        due = [watchers for watchers in _by_topic.values() if watchers.is_due]
        await asyncio.sleep(GATHER_SECONDS)
        for watchers in sorted(due, key=lambda watchers: watchers.drawn_at):
            watchers.take_turn()
        for watchers in [each for each in _by_topic.values() if not each.people]:
            watchers.close()


class Watchers:
    def __init__(self, topic: str) -> None:
        self.topic = topic
        kind, key = part_named(topic)
        self.hears, self.hears_me = kind.topics(key), kind.hears_me
        self.people: dict[MemberSocket, Person] = {}
        self._sent: dict[MemberSocket, Regions] = {}
        self._stale: set[MemberSocket] = set()
        self._is_busy = False  # being drawn, or resting
        self.drawn_at = time.monotonic()
        self._again_at = self.drawn_at + FIRST_AGAIN_AFTER_SECONDS
        for each in self.hears:
            live.subscribe(each, self._hear)

    def close(self) -> None:
        del _by_topic[self.topic]
        for each in self.hears:
            live.unsubscribe(each, self._hear)

    def add(self, socket: MemberSocket) -> None:
        member, address = socket.caller.member, socket.caller.address
        self.people[socket] = member.pk if member else address_block(address)
        self._sent[socket] = {}

    def discard(self, socket: MemberSocket) -> None:
        del self.people[socket], self._sent[socket]

    def draw_for(self, *sockets: MemberSocket) -> None:
        self._stale.update(sockets)

    async def _hear(self, topic: str, news: live.News) -> None:
        self.draw_for(*self._sent)

    @property
    def is_due(self) -> bool:
        return not self._is_busy and (bool(self._stale) or time.monotonic() >= self._again_at)

    def take_turn(self) -> None:
        """It stays due while all its watchers are charged with other parts."""
        person = next((each for each in self.people.values() if each not in _charged), None)
        if person is not None:
            _charged.add(person)
            self._is_busy, self.drawn_at = True, time.monotonic()
            spawn(self._draw_and_rest(person))

    async def _draw_and_rest(self, person: Person) -> None:
        if self.drawn_at >= self._again_at:
            self._stale.update(self._sent)
            self._again_at = self.drawn_at + FIRST_AGAIN_AFTER_SECONDS  # stands if drawing fails
        stale, self._stale = self._stale & self._sent.keys(), set()
        if stale:
            with surviving(self.topic):
                await self._draw_and_send(stale)
        took = time.monotonic() - self.drawn_at
        rest = min(took * (1 / SHARE_OF_A_CORE - 1), LONGEST_REST_SECONDS)
        await asyncio.sleep(rest)
        _charged.remove(person)
        await asyncio.sleep(SHORTEST_REST_SECONDS - rest)
        self._is_busy = False

    async def _draw_and_send(self, sockets: set[MemberSocket]) -> None:
        callers = {socket: socket.caller for socket in sockets}
        drawn, again_after = await _for_drawing.run(drawn_for, self.topic, callers)
        if sockets >= self._sent.keys():
            self._again_at = time.monotonic() + again_after
        async for some in in_slices(sockets):
            for socket in some:
                if socket.caller is not callers[socket]:  # their rights may have changed
                    self.draw_for(socket)
                elif socket in self._sent:
                    await self._send(socket, drawn.get(socket))

    async def _send(self, socket: MemberSocket, regions: Regions | None) -> None:
        """Whoever was refused is told to fetch the page, which says why."""
        before, self._sent[socket] = self._sent[socket], regions or {}
        if regions is None:
            await socket.send_json({"type": "changed", "topic": self.topic})
        elif changed := [text for name, text in regions.items() if text != before.get(name)]:
            await socket.send_json({"type": "drawn", "topic": self.topic, "regions": changed})
