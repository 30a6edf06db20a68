"""Clients that know only the public API and socket, and reconnect as the browser does."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from bench.drill.evidence import Evidence

FIRST_RETRY_SECONDS, SLOWEST_RETRY_SECONDS = 0.4, 2.5  # as in static/js/socket.js
CLICK_AGAIN_SECONDS = 0.5


@dataclass
class Club:
    ports: list[int]
    chance: Random
    think_seconds: float
    evidence: Evidence = field(default_factory=Evidence)
    players: list["Player"] = field(default_factory=list)
    is_closing: bool = False

    async def keep_playing(self, http: httpx.AsyncClient, tokens: list[str]) -> None:
        """One table's players begin a new game whenever one ends."""
        while not self.is_closing:
            table_id = await self._start_game(http, tokens)
            await asyncio.gather(*(Player(self, table_id, token).play() for token in tokens))

    async def _start_game(self, http: httpx.AsyncClient, tokens: list[str]) -> str:
        async def post(token: str, path: str, body: Any = None) -> Any:
            while True:
                with suppress(httpx.TransportError):
                    url = f"http://127.0.0.1:{self.chance.choice(self.ports)}/api/tables{path}"
                    answer = await http.post(url, json=body, headers=_bearer(token))
                    if answer.status_code < 500:
                        return answer.json()
                await asyncio.sleep(CLICK_AGAIN_SECONDS)

        host, *guests = tokens
        wanted = {"game": "acquire", "seats": len(tokens), "rated": True, "speed": "fast"}
        table_id = str((await post(host, "", wanted))["id"])
        # A repeat of either is refused if the first went through and only its answer was lost.
        for guest in guests:
            await post(guest, f"/{table_id}/join")
        await post(host, f"/{table_id}/start")
        return table_id


class Player:
    def __init__(self, club: Club, table_id: str, token: str) -> None:
        self.club, self.table_id, self.token = club, table_id, token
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
                async with await self._connect() as socket:
                    self.club.evidence.connections += 1
                    async for text in socket:
                        failures = 0
                        await self._hear(socket, json.loads(text))
                        if self.is_done:
                            break
            self.socket = None
            if not self.is_done:
                longest = min(SLOWEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2**failures)
                failures += 1
                await asyncio.sleep(longest * self.club.chance.uniform(0.5, 1))
        self.club.players.remove(self)

    async def _connect(self) -> ClientConnection:
        """To any process that listens, as the proxy would choose."""

        def to(port: int) -> connect:
            url = f"ws://127.0.0.1:{port}/ws/tables/{self.table_id}/?moves=1"
            headers = _bearer(self.token)
            return connect(url, additional_headers=headers, proxy=None, ping_interval=None)

        *others, last = self.club.chance.sample(self.club.ports, len(self.club.ports))
        for port in others:
            with suppress(ConnectionRefusedError):
                return await to(port)
        return await to(last)

    async def _hear(self, socket: ClientConnection, message: dict[str, Any]) -> None:
        if message["type"] == "view":
            is_new = self.socket is not socket or message["version"] != self.version
            self.socket = socket
            self._note(message)
            if is_new and message["moves"]:
                self._choose(message)
                await self.send(json.dumps({"type": "seen", "version": self.version}))
                self._think(self.club.think_seconds * self.club.chance.uniform(0.5, 1.5))
        elif message["type"] == "refused":
            self.club.evidence.refusals[message["code"]] += 1
            if message["code"] == "unavailable":
                self._think(CLICK_AGAIN_SECONDS)

    def _note(self, view: dict[str, Any]) -> None:
        evidence = self.club.evidence
        if view["version"] < self.version:
            evidence.went_back.append(f"{self.table_id}: {view['version']} after {self.version}")
        self.version = view["version"]
        if self._chosen and self.version > self._chosen[0]:
            version, seat, move = self._chosen
            if self._was_sent:  # the next view is a move's receipt
                evidence.accepted[self.table_id][version + 1] = (seat, move)
            self._chosen, self._was_sent = None, False
        if view["state"] != "playing":
            evidence.results[self.table_id].append(view["result"])
            self.is_done = True

    def _choose(self, view: dict[str, Any]) -> None:
        """Once for a version, so that whichever copy of it arrives is the same move."""
        if self._chosen is None:
            self._chosen = (view["version"], view["you"], self.club.chance.choice(view["moves"]))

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


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}
