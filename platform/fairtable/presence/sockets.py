"""What every socket has in common: who is on it, and how it answers."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.concurrency import database_threads
from fairtable.foundation.limits import concurrent_use, socket_frames
from fairtable.foundation.refused import Refused, Unavailable
from fairtable.presence import handshake, messages
from fairtable.presence.attendance import attendance
from fairtable.presence.open_sockets import open_sockets

log = logging.getLogger(__name__)

T = TypeVar("T")

TRY_AGAIN = 4503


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

    caller: handshake.Caller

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
            self.caller = await handshake.identify(scope, self.audience)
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
