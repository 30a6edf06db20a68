"""Clients that know only the public API and socket, and reconnect as the browser does."""

import asyncio
import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

if TYPE_CHECKING:
    from bench.drill.club import Club

FIRST_RETRY_SECONDS, SLOWEST_RETRY_SECONDS = 0.4, 2.5  # as in static/js/site/socket.js
CLICK_AGAIN_SECONDS = 0.5
SHARE_REGRETTED = 0.15
# So many times as long as the others think. Strong computers and alerts cost far more than a move.
PONDERS_FOR, DAWDLES_FOR = 45, 4


class Player:
    def __init__(self, club: "Club", table_id: str, name: str) -> None:
        self.club, self.table_id, self.name = club, table_id, name
        self.socket: ClientConnection | None = None  # only once it has brought a view
        self.version = 0
        self.is_done = False
        self.repeats = 0  # how many more of its moves it sends three times
        self.last_message = ""
        self._chosen: tuple[int, int, Any] | None = None  # a version, a seat and its move
        self._was_sent = False
        self._thinking: asyncio.Task[None] | None = None

    def has(self, version: int) -> bool:
        return self.is_done or (self.socket is not None and self.version >= version)

    async def play(self) -> None:
        self.club.players.append(self)
        failures = 0
        while not self.is_done:
            with suppress(OSError, WebSocketException, TimeoutError):
                async with await connect_to(self.club, self.table_id, self.name) as socket:
                    self.club.evidence.connections += 1
                    async for text in socket:
                        failures = 0
                        await self._hear(socket, orjson.loads(text))
                        if self.is_done:
                            break
            self.socket = None
            if not self.is_done:
                longest = min(SLOWEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2**failures)
                failures += 1
                await asyncio.sleep(longest * self.club.chance.uniform(0.5, 1))
        self.club.players.remove(self)

    async def _hear(self, socket: ClientConnection, message: dict[str, Any]) -> None:
        if message["type"] == "view":
            is_new = self.socket is not socket or message["version"] != self.version
            self.socket = socket
            self._note(message)
            if is_new and message["moves"]:
                self._choose(message)
                await self._look()
                self._think(self.club.think_seconds * self.club.chance.uniform(0.5, 1.5))
            await self._answer(message)
        elif message["type"] == "refused":
            self.club.evidence.refusals[message["code"]] += 1
            if message["code"] == "unavailable":
                self._think(CLICK_AGAIN_SECONDS)

    def _note(self, view: dict[str, Any]) -> None:
        evidence = self.club.evidence
        if view["version"] < self.version:
            evidence.went_back.append(f"{self.table_id}: {view['version']} after {self.version}")
        self.version = view["version"]
        self._note_receipt(view)
        if view["state"] != "playing":
            evidence.results[self.table_id].append(view["result"])
            self.is_done = True

    def _note_receipt(self, view: dict[str, Any]) -> None:
        """The next view is a move's receipt, unless a take-back came first."""
        if self._chosen and self.version > self._chosen[0]:
            version, seat, move = self._chosen
            if self._was_sent and (view.get("last_take_back") or {}).get("version") != version + 1:
                self.club.evidence.accepted[self.table_id][version + 1] = (seat, move)
            self._chosen, self._was_sent = None, False

    async def _answer(self, view: dict[str, Any]) -> None:
        """With anything but a move."""

    def _choose(self, view: dict[str, Any]) -> None:
        """Once for a version, so that whichever copy of it arrives is the same move."""
        if self._chosen is None:
            self._chosen = (view["version"], view["you"], self.club.chance.choice(view["moves"]))

    async def _look(self) -> None:
        await self.send(json.dumps({"type": "seen", "version": self.version}))

    def _think(self, seconds: float) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._thinking = asyncio.create_task(self._move(seconds))

    async def _move(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        if self._chosen:
            version, _seat, move = self._chosen
            text = json.dumps({"type": "move", "version": version, "move": move})
            self.last_message, self._was_sent = text, True
            times, self.repeats = (3, self.repeats - 1) if self.repeats else (1, 0)
            for _ in range(times):
                await self.send(text)

    async def send(self, text: str) -> None:
        if self.socket:
            with suppress(WebSocketException):
                await self.socket.send(text)


class Ponderous(Player):
    """Against a strong computer, which would otherwise keep a core busy."""

    async def _move(self, seconds: float) -> None:
        await self.club.rest(seconds * PONDERS_FOR)
        await super()._move(0)


class Regretful(Player):
    """It asks for some of its moves back, and always agrees when the other does."""

    _regretted_at = -1

    async def _answer(self, view: dict[str, Any]) -> None:
        if last := view["last_take_back"]:
            self.club.evidence.take_backs[self.table_id].add((last["back_to"], last["version"]))
        if view["proposal"] and view["you"] not in view["proposal"]["seats"]:
            await self.send('{"type": "agree", "kind": "take_back"}')
        elif view["can_take_back"] and not view["moves"] and self._regretted_at != self.version:
            self._regretted_at = self.version
            if self.club.chance.random() < SHARE_REGRETTED:
                await self.send(json.dumps({"type": "take_back", "version": self.version}))


class Alerted(Player):
    """In a turn-based game. It moves only once a mail and a push have told it of its turn."""

    _latest_version = -2  # at which it had to move
    _had = {"mail": 0, "push": 0}
    _alerts: asyncio.Task[None] | None = None

    async def _look(self) -> None:
        """It never says that it has seen its turn, which would stop the alert."""
        is_new_turn = self.version > self._latest_version + 1  # unless the other had to pass
        self._latest_version = self.version
        if is_new_turn and not self.club.closing.is_set():
            self._alerts = asyncio.create_task(self._wait_for_alerts())

    async def _wait_for_alerts(self) -> None:
        def counts() -> dict[str, int]:
            return self.club.alerts_of(self.name, self.table_id)

        for way, had in self._had.items():
            what = f"The {way} for version {self.version} of table {self.table_id}"
            await self.club.expect(what, lambda way=way, had=had: counts()[way] > had)
        self._had = counts()
        self.club.evidence.alerts += 1

    async def _move(self, seconds: float) -> None:
        if self._alerts:
            await asyncio.shield(self._alerts)
        await super()._move(seconds * DAWDLES_FOR)


class Writer(Player):
    """In Categories, where all move at once. The first seat only drafts, so that time runs out."""

    _phase: tuple[int, str] | None = None

    def _note_receipt(self, view: dict[str, Any]) -> None:
        if not view["moves"] or self._phase != (view["game"]["round"], view["game"]["phase"]):
            self._chosen = None

    def _choose(self, view: dict[str, Any]) -> None:
        if self._chosen is None:
            self._phase, move = (view["game"]["round"], view["game"]["phase"]), view["moves"][0]
            if move["type"] == "answer":
                move = move | {"answers": [f"Word {self.club.chance.random()}"]}
            self._chosen = (view["version"], view["you"], move)
            self.club.evidence.written[self.table_id][view["you"]].append(move)

    async def _move(self, seconds: float) -> None:
        if self._chosen and self._chosen[1] == 0 and self._chosen[2]["type"] == "answer":
            version, _seat, move = self._chosen
            await asyncio.sleep(seconds)
            await self.send(json.dumps({"type": "draft", "version": version, "move": move}))
            await self.club.closing.wait()
        await super()._move(seconds)


async def connect_to(club: "Club", table_id: str, name: str) -> ClientConnection:
    """To any process that listens, as the proxy would choose."""

    def to(port: int) -> connect:
        url = f"ws://127.0.0.1:{port}/ws/tables/{table_id}/?moves=1"
        headers = bearer(club.tokens[name])
        return connect(url, additional_headers=headers, proxy=None, ping_interval=None)

    *others, last = club.chance.sample(club.site.webs, len(club.site.webs))
    for web in others:
        with suppress(ConnectionRefusedError):
            return await to(web.port)
    return await to(last.port)


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}
