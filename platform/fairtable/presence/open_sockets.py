"""Closes the sockets of whoever has signed out, lost a token, been suspended or been shut out."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Protocol

from django.utils import timezone

from accounts.credentials import members_changed_since
from fairtable.foundation.concurrency import database_threads, dozing
from fairtable.presence.handshake import (
    Caller,
    is_closed_to_visitors,
    is_welcome,
    member_in_good_standing,
)

SIGN_IN_ENDED = 4401
CHECK_SECONDS = 0.5
# Changes are read again for a while: one may commit late, or race with a socket that is opening.
OVERLAP = timedelta(seconds=5)
# An expired session changes no row, so every socket's caller is also checked at intervals.
CHECKS_BETWEEN_TURNS = 1200


class Socket(Protocol):
    caller: Caller

    async def close(self, code: int | None = None) -> None: ...


class OpenSockets:
    def __init__(self) -> None:
        self._by_member: dict[int | None, set[Socket]] = {}
        self._member_of: dict[Socket, int | None] = {}
        self._arrived: set[Socket] = set()
        self._read_at = timezone.now()
        self._turn = self._highest_member_id = 0

    def __iter__(self) -> Iterator[Socket]:
        return iter(tuple(self._member_of))

    def __len__(self) -> int:
        return len(self._member_of)

    def add(self, socket: Socket) -> None:
        member_id = socket.caller.member.pk if socket.caller.member else None
        self._member_of[socket] = member_id
        self._arrived.add(socket)
        self._highest_member_id = max(self._highest_member_id, member_id or 0)
        self._by_member.setdefault(member_id, set()).add(socket)
        dozing.stirred.set()

    def discard(self, socket: Socket) -> None:
        member_id = self._member_of.pop(socket)
        self._arrived.discard(socket)
        self._by_member[member_id].discard(socket)
        if not self._by_member[member_id]:
            del self._by_member[member_id]

    def take_arrivals(self) -> set[Socket]:
        """Those that have opened since the last call."""
        arrived, self._arrived = self._arrived, set()
        return arrived

    async def turn_out(self, socket: Socket) -> None:
        # Messages may still be queued behind the close; they must find no member.
        socket.caller = replace(socket.caller, member=None, credential=None)
        await socket.close(SIGN_IN_ENDED)

    async def check(self) -> None:
        asked_at = timezone.now()
        changed = await database_threads.for_upkeep.run(
            members_changed_since, self._read_at - OVERLAP
        )
        self._turn = (self._turn + 1) % CHECKS_BETWEEN_TURNS
        in_turn = range(self._turn, self._highest_member_id + 1, CHECKS_BETWEEN_TURNS)
        for member_id in {*changed, *in_turn}:
            for socket in tuple(self._by_member.get(member_id, ())):
                await self._check_again(socket)
        if None in self._by_member and await is_closed_to_visitors():
            for socket in tuple(self._by_member.get(None, ())):
                await self.turn_out(socket)
        self._read_at = asked_at

    async def _check_again(self, socket: Socket) -> None:
        credential, table_id = socket.caller.credential, socket.caller.table_id
        member = await member_in_good_standing(credential)
        if not await is_welcome(member, credential, table_id):
            await self.turn_out(socket)
        else:
            socket.caller = replace(socket.caller, member=member)


open_sockets = OpenSockets()
