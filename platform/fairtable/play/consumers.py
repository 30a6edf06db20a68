"""A table's socket."""

from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs

from accounts.permissions import Audience
from fairtable.chat.actions import say
from fairtable.chat.consumers import ChatFeed
from fairtable.core import database
from fairtable.core.frames import field
from fairtable.matches.queries import require_visible
from fairtable.play import actions, rooms, rounds
from fairtable.presence.sockets import Handler, MemberSocket


def _action(action: Callable[..., object], **fields: type) -> Handler:
    """A message that calls an action with the member, the table and these fields."""

    async def answer(socket: "TableSocket", message: dict[str, Any]) -> None:
        values = [field(message, name, kind) for name, kind in fields.items()]
        await socket.call(action, socket.member, socket.table_id, *values)

    return Handler(Audience.MEMBER, answer)


class TableSocket(MemberSocket):
    room: rooms.Room
    table_id: str
    wants_moves: bool

    async def admit(self) -> None:
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        self.wants_moves = parse_qs(self.scope["query_string"]).get(b"moves") == [b"1"]
        round = rounds.remembered(self.table_id) or await database.for_arrivals.run(
            rounds.load, self.table_id
        )
        require_visible(private=round.setting.private, viewer=self.member)
        self.room = rooms.enter(self.table_id)
        self.chat = ChatFeed(self.table_id, self.member, self.send_json)

    async def opened(self) -> None:
        self.chat.open()
        await self.room.welcome(self)

    def closed(self) -> None:
        self.chat.close()
        rooms.leave(self.room, self)

    async def seen(self, message: dict[str, Any]) -> None:
        version, round = field(message, "version", int), self.room.round
        # Most receipts are of other people's turns, and need no trip to the database.
        if self.member and round and round.seat_of(self.member.pk) in round.people_to_move():
            await self.call(actions.see, self.member, self.table_id, version)

    async def refresh(self, message: dict[str, Any]) -> None:
        await self.room.welcome(self)

    handlers = {
        "move": _action(actions.move, version=int, move=dict),
        "seen": Handler(Audience.ANYONE, seen, is_action=False),
        "refresh": Handler(Audience.ANYONE, refresh, is_action=False),
        "chat": _action(say, text=str),
        "nudge": _action(actions.nudge, seat=int),
        "thinking": _action(actions.answer_nudge),
        "expel": _action(actions.expel, seat=int),
        "keep_waiting": _action(actions.keep_waiting, seat=int),
        "pause": _action(actions.propose_pause),
        "abandon": _action(actions.propose_abandon),
        "decline": _action(actions.decline),
        "resume": _action(actions.resume),
        "concede": _action(actions.concede),
        "leave": _action(actions.leave),
    }
