"""What every socket has in common: who is on it, how it answers, and when it is turned out."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, ClassVar, TypeVar

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.credentials import members_changed_since
from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.concurrency import database_threads, dozing
from fairtable.foundation.limits import concurrent_use, socket_frames
from fairtable.foundation.refused import Refused, Unavailable
from fairtable.presence import messages
from fairtable.presence.attendance import attendance
from fairtable.presence.handshake import (
    Caller,
    identify,
    is_closed_to_visitors,
    is_welcome,
    member_in_good_standing,
)

log = logging.getLogger(__name__)

T = TypeVar("T")

TRY_AGAIN = 4503
SIGN_IN_ENDED = 4401
CHECK_SECONDS = 0.5
# Changes are read again for a while: one may commit late, or race with a socket that is opening.
OVERLAP = timedelta(seconds=5)
# An expired session changes no row, so every socket's caller is also checked at intervals.
CHECKS_BETWEEN_TURNS = 1200


@dataclass(frozen=True)
class Handler:
    audience: Audience
    answer: Callable[[Any, Any], Awaitable[None]]  # takes the socket and the request's fields
    is_action: bool = True  # whether it shows that the member is really there


async def _answer_ping(socket: "MemberSocket", message: dict[str, Any]) -> None:
    """A page cannot see the protocol's own pings, so it asks whether its connection still works."""
    await socket.send_json({"type": "pong"})


COMMON_HANDLERS = {"ping": Handler(Audience.ANYONE_OR_GUEST, _answer_ping, is_action=False)}


class MemberSocket(AsyncWebsocketConsumer):
    audience: ClassVar[Audience] = Audience.ANYONE
    requests: ClassVar[Any]  # the union of the definitions of what it takes
    handlers: ClassVar[dict[str, Handler]]
    _definitions: ClassVar[dict[str, Any]]

    caller: Caller

    def __init_subclass__(cls) -> None:
        cls.handlers = COMMON_HANDLERS | cls.handlers
        cls._definitions = messages.by_type(cls.requests)
        if odd := cls.handlers.keys() ^ cls._definitions.keys():
            raise TypeError(f"{cls.__name__} needs both a handler and a definition for {odd}.")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and a trip to the database thread for each message.
        self.scope, self.base_send = scope, send
        await receive()
        try:
            self.caller = await identify(scope, self.audience)
        except (Refused, DatabaseError):
            await self.close()
            return
        translation.activate(self.caller.language)
        with concurrent_use.member_socket(scope, self.member.pk if self.member else None):
            try:
                await self.admit()
            except (Refused, DatabaseError):
                await self.close()
            else:
                await self._serve(receive)

    async def _serve(self, receive: Any) -> None:
        member, pace = self.member, concurrent_use.RefusalPace()
        open_sockets.add(self)
        try:
            if member:
                await attendance.arrive(member.pk)
            await self.accept()
            await self.opened()
            while (event := await receive())["type"] == "websocket.receive":
                if refusal := await self._refusal_of(event.get("text")):
                    await self.send_json({"type": "refused", **refusal})
                    await pace.after_refusal(self.scope)
        except DatabaseError:
            await self.close(TRY_AGAIN)
        finally:
            self.closed()
            open_sockets.discard(self)
            if member:
                attendance.depart(member.pk)

    async def admit(self) -> None:
        """Raise Refused to turn the handshake down."""

    async def opened(self) -> None:
        """The socket is open."""

    def closed(self) -> None:
        """Called whenever `admit` passed, however the socket ends."""

    @property
    def member(self) -> Member | None:
        return self.caller.member

    async def call(self, work: Callable[..., T], *args: Any) -> T:
        """Run an action or a query, in this socket's language."""
        return await database_threads.for_messages.run(work, *args, language=self.caller.language)

    async def send(self, text_data: str) -> None:
        """One socket that fails must not keep a message from the others who are sent it."""
        try:
            await self.base_send({"type": "websocket.send", "text": text_data})
        except Exception:
            log.exception("A socket could not be sent its message")
            await self.close(TRY_AGAIN)

    async def send_json(self, message: dict[str, Any]) -> None:
        await self.send(orjson.dumps(message).decode())

    async def _refusal_of(self, text: str | None) -> dict[str, str] | None:
        """Act on a message, or say why not."""
        try:
            message = socket_frames.parse(text)
            handler = self.handlers.get(message["type"])
            if handler is None:
                raise Refused("bad_message", _("This socket does not know that type of message."))
            require(self.member, handler.audience)
            if self.member and handler.is_action:
                attendance.act(self.member.pk)
            definition = self._definitions[message["type"]]
            await handler.answer(self, messages.checked_fields(message, definition))
        except Refused as refusal:
            return refusal.as_json()
        except DatabaseError as error:
            log.warning("A message could not use the database: %s", error)
            return Unavailable().as_json()
        return None


class OpenSockets:
    """Closes those of whoever has signed out, lost a token, been suspended or been shut out."""

    def __init__(self) -> None:
        self._by_member: dict[int | None, set[MemberSocket]] = {}
        self._member_of: dict[MemberSocket, int | None] = {}
        self._arrived: set[MemberSocket] = set()
        self._read_at = timezone.now()
        self._turn = self._highest_member_id = 0

    def __iter__(self) -> Iterator[MemberSocket]:
        return iter(tuple(self._member_of))

    def __len__(self) -> int:
        return len(self._member_of)

    def add(self, socket: MemberSocket) -> None:
        member_id = socket.caller.member.pk if socket.caller.member else None
        self._member_of[socket] = member_id
        self._arrived.add(socket)
        self._highest_member_id = max(self._highest_member_id, member_id or 0)
        self._by_member.setdefault(member_id, set()).add(socket)
        dozing.stirred.set()

    def discard(self, socket: MemberSocket) -> None:
        member_id = self._member_of.pop(socket)
        self._arrived.discard(socket)
        self._by_member[member_id].discard(socket)
        if not self._by_member[member_id]:
            del self._by_member[member_id]

    def take_arrivals(self) -> set[MemberSocket]:
        """Those that have opened since the last call."""
        arrived, self._arrived = self._arrived, set()
        return arrived

    async def turn_out(self, socket: MemberSocket) -> None:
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

    async def _check_again(self, socket: MemberSocket) -> None:
        credential, table_id = socket.caller.credential, socket.caller.table_id
        member = await member_in_good_standing(credential)
        if not await is_welcome(member, credential, table_id):
            await self.turn_out(socket)
        else:
            socket.caller = replace(socket.caller, member=member)


open_sockets = OpenSockets()
