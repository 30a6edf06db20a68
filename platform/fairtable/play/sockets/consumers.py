"""A table's two sockets: that of a big screen, and that of a player or a spectator."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, ClassVar
from urllib.parse import parse_qs

from accounts.models import Member
from accounts.permissions import Audience
from fairtable.foundation import metrics, milliseconds
from fairtable.foundation.concurrency.loops import spawn
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.play import actions, telling
from fairtable.play.messages import Refresh, TableRequest
from fairtable.play.moving import commit_batches, loading
from fairtable.play.queries import is_anothers_challenge
from fairtable.play.referee import attention, limits
from fairtable.play.sockets import watchers
from fairtable.play.state.draft import Edit
from fairtable.presence.messages import Ping
from fairtable.presence.sockets import Handler, MemberSocket
from fairtable.tables.queries import require_visible, visible_table
from fairtable.talk.chat.actions import post_line
from fairtable.talk.chat.feed import ChatFeed

SIGHT_STORED_AHEAD = 2 * milliseconds.SECOND
# Whoever is still typing as a phase ends has done nothing wrong.
TOO_LATE_FOR_A_DRAFT = ("stale", "no_draft", "paused", "game_over", "zombie")


def _action(action: Callable[..., object]) -> Handler:
    """A message that calls an action with the member, the table and its fields, in order."""

    async def answer(socket: "TableSocket", message: dict[str, Any]) -> None:
        await socket.call(action, socket.member, socket.table_id, *message.values())

    return Handler(Audience.MEMBER_OR_GUEST, answer)


class ScreenSocket(MemberSocket):
    """For a big screen, which the whole room can see: a spectator's views, and no chat."""

    audience = Audience.ANYONE_OR_GUEST
    wants_moves = False

    @property
    def table_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["table_id"])

    @property
    def viewer(self) -> Member | None:
        """Whose views it is sent. The table never learns whose browser a screen is."""
        return None

    async def admit(self) -> None:
        await self.call(visible_table, self.table_id, self.member)
        self.sockets = watchers.enter(self.table_id)

    async def opened(self) -> None:
        await live.subscribed()
        await self.sockets.welcome(self)

    def closed(self) -> None:
        self.sockets.leave(self)

    async def refresh(self, message: dict[str, Any]) -> None:
        await self.sockets.welcome(self)

    requests: ClassVar[Any] = Refresh | Ping
    handlers = {"refresh": Handler(Audience.ANYONE_OR_GUEST, refresh, is_action=False)}


class TableSocket(ScreenSocket):
    """Adds the caller's own seat, what they can do there, and the chat."""

    _awaits_result: bool
    _sight: asyncio.TimerHandle | None = None
    _seen_version = 0

    @property
    def viewer(self) -> Member | None:
        return self.caller.member

    async def admit(self) -> None:
        self.wants_moves = parse_qs(self.scope["query_string"]).get(b"moves") == [b"1"]
        snapshot = loading.remembered(self.table_id) or await watchers.latest(self.table_id)
        require_visible(private=snapshot.terms.private, viewer=self.member)
        if is_anothers_challenge(snapshot, self.member):
            await self.call(visible_table, self.table_id, self.member)
        self.chat = await ChatFeed.from_now(
            self.table_id, self.member, self.send, self.caller.in_browser
        )
        is_seated = self.member is not None and snapshot.seat_of(self.member.pk) is not None
        self._awaits_result = is_seated and snapshot.pace.is_turn_based
        self.sockets = watchers.enter(self.table_id)

    async def opened(self) -> None:
        self.chat.open()
        await super().opened()

    def closed(self) -> None:
        self.chat.close()
        super().closed()

    async def move(self, message: dict[str, Any]) -> None:
        assert self.member
        member, began = self.member, time.perf_counter()
        version, move = message["version"], message["move"]
        with self.sockets.judging(self, version):
            await self._change(actions.moving(member, version, move))
        metrics.move_seconds.observe(time.perf_counter() - began)

    async def draft(self, message: dict[str, Any]) -> None:
        assert self.member
        try:
            await self._change(actions.drafting(self.member, message["version"], message["move"]))
        except Refused as refusal:
            if refusal.code not in TOO_LATE_FOR_A_DRAFT:
                raise

    async def _change(self, edit: Edit) -> None:
        await commit_batches.change(self.table_id, edit, self.caller.language)

    async def seen(self, message: dict[str, Any]) -> None:
        """Stored only when the player is about to show as unaware. Most have moved by then."""
        version = message["version"]
        if self.member and self._has_just_seen_result():
            await self.call(telling.note_result_seen, self.member, self.table_id)
        wait = self._seconds_before_sight_matters(version)
        if wait is not None and self._sight is None:
            self._sight = asyncio.get_running_loop().call_later(wait, self._store_sight)
        self._seen_version = version

    def _has_just_seen_result(self) -> bool:
        """True once, for a player of a turn-based game that is over."""
        snapshot = self.sockets.snapshot
        if snapshot is None or not snapshot.ending or not self._awaits_result:
            return False
        self._awaits_result = False
        return True

    def _seconds_before_sight_matters(self, version: int) -> float | None:
        snapshot = self.sockets.snapshot
        seat = snapshot.seat_of(self.member.pk) if snapshot and self.member else None
        if (
            snapshot is None
            or seat is None
            or not attention.is_first_sight(snapshot, seat, version)
        ):
            return None
        if snapshot.pace.is_turn_based:
            return 0  # having seen a turn stops its alert
        left = (limits.unaware_at(snapshot, seat) or 0) - snapshot.proceedings.table_time(
            milliseconds.now()
        )
        return max(0, left - SIGHT_STORED_AHEAD) / milliseconds.SECOND

    def _store_sight(self) -> None:
        async def store(member: Member, version: int) -> None:
            await self._change(actions.seeing(member, version))

        self._sight = None
        if self.member and self._seconds_before_sight_matters(self._seen_version) is not None:
            spawn(store(self.member, self._seen_version))

    requests = TableRequest
    handlers = ScreenSocket.handlers | {
        "move": Handler(Audience.MEMBER_OR_GUEST, move),
        "draft": Handler(Audience.MEMBER_OR_GUEST, draft),
        "seen": Handler(Audience.ANYONE_OR_GUEST, seen, is_action=False),
        "chat": _action(post_line),
        "nudge": _action(actions.nudge),
        "thinking": _action(actions.answer_nudge),
        "expel": _action(actions.expel),
        "keep_waiting": _action(actions.keep_waiting),
        "pause": _action(actions.propose_pause),
        "abandon": _action(actions.propose_abandon),
        "take_back": _action(actions.take_back),
        "agree": _action(actions.agree),
        "decline": _action(actions.decline),
        "resume": _action(actions.resume),
        "concede": _action(actions.concede),
        "return": _action(actions.take_seat_back),
        "leave": _action(actions.leave),
    }
