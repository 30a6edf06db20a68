"""Each web process's copy of the blacklist and the venues, and its notes of who came from where.

Requests and messages touch only memory. One round a second talks to the database, which also
carries a change from the shell, or from another process, with or without Redis.
"""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any, TypeAlias

from django.db import Error as DatabaseError
from django.utils import timezone

from accounts.models import Member
from fairtable.foundation.concurrency import database_threads
from fairtable.foundation.concurrency.loops import in_slices
from fairtable.foundation.web import client_address
from fairtable.foundation.web.client_address import address_of_connection
from fairtable.moderation.addresses import mark_of_address, mark_of_device
from fairtable.moderation.models import Measure, Sighting, Venue
from fairtable.presence.sockets import open_sockets

Application: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]
Note: TypeAlias = tuple[int, str, bool]  # a member, where they were, and whether that is a browser

ROUND_SECONDS = 1
NOTE_AGAIN_AFTER = timedelta(hours=6)
MOST_REMEMBERED = 100_000


class AddressFilter:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._blacklist: client_address.Networks[int] = client_address.Networks()
        client_address.venues.replace(())
        self._is_loaded = False
        self._first_load = asyncio.Lock()
        self._notes: set[Note] = set()
        self._noted: set[Note] = set()
        self._noted_since = timezone.now()
        self._lists: object = None
        self._walked_with: object = None

    def blocks(self, address: str) -> list[int]:
        """The ids of the measures that keep this address out. A trusted venue has none."""
        found = list(self._blacklist.around(address))
        return [] if found and client_address.is_trusted(address) else found

    def note(self, member_id: int, where: str, *, is_device: bool = False) -> None:
        if (note := (member_id, where, is_device)) not in self._noted:
            self._notes.add(note)

    def load(self) -> None:
        blacklist = list(Measure.objects.blacklist().order_by("id").values_list("network", "id"))
        self._blacklist.replace(blacklist)
        self._lists = blacklist, load_venues()
        self._is_loaded = True

    def save_notes(self) -> None:
        now = timezone.now()
        if now - self._noted_since > NOTE_AGAIN_AFTER or len(self._noted) > MOST_REMEMBERED:
            self._noted, self._noted_since = set(), now
        if not (notes := self._notes.copy()):
            return
        members = Member.with_guests.filter(pk__in={note[0] for note in notes})
        known = set(members.values_list("pk", flat=True))
        seen = {
            (member_id, mark_of_device(where) if is_device else mark_of_address(where))
            for member_id, where, is_device in notes
            if member_id in known
        }
        # Sorted, so that two processes lock the same rows in the same order.
        Sighting.objects.bulk_create(
            [Sighting(member_id=member_id, mark=mark) for member_id, mark in sorted(seen)],
            update_conflicts=True,
            unique_fields=["member", "mark"],
            update_fields=["seen_at"],
        )
        self._noted |= notes
        self._notes -= notes

    async def keep_up(self) -> None:
        await database_threads.for_upkeep.run(self.load)
        # Old sockets need another look only when the lists have changed, or the notes begin again.
        arrived, now_with = open_sockets.take_arrivals(), (self._lists, self._noted_since)
        to_walk = arrived if now_with == self._walked_with else open_sockets
        self._walked_with = now_with
        async for sockets in in_slices(to_walk):
            for socket in sockets:
                if socket.caller.member:
                    self.note(socket.caller.member.pk, socket.caller.address)
                if self.blocks(socket.caller.address):
                    await open_sockets.turn_out(socket)
        await database_threads.for_upkeep.run(self.save_notes)

    def around(self, application: Application) -> Application:
        """Wrap the application, to refuse sockets from blacklisted addresses.

        Pages and the API are refused by the middleware, which can explain why.
        """

        async def guarded(scope: Any, receive: Any, send: Any) -> None:
            if not self._is_loaded:
                await self._load_once()
            if scope["type"] == "websocket" and self.blocks(address_of_connection(scope)):
                await receive()
                await send({"type": "websocket.close"})
            else:
                await application(scope, receive, send)

        return guarded

    async def _load_once(self) -> None:
        async with self._first_load:
            try:
                if not self._is_loaded:
                    await database_threads.for_upkeep.run(self.load)
            except DatabaseError:
                self._is_loaded = True  # the database is down, and the next poll tries again


def load_venues() -> list[str]:
    venues = list(Venue.objects.order_by("pk").values_list("network", flat=True))
    client_address.venues.replace((each, True) for each in venues)
    return venues


address_filter = AddressFilter()
