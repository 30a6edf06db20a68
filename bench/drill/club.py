"""What the club is doing while the faults come."""

import asyncio
import inspect
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

import httpx
from websockets.exceptions import WebSocketException

from bench.drill import players
from bench.drill.evidence import Evidence
from bench.drill.players import CLICK_AGAIN_SECONDS, Player, bearer
from bench.drill.site import Site
from bench.stand_ins.push_service import Subscription

OWNER = "founder"
ROUNDS = 2
SECONDS_A_DAY = 150  # between two daily backups
LIVE = {"game": "acquire", "rated": True, "speed": "fast"}
TURN_BASED = {"game": "reversi", "rated": True, "speed": "week"}
TIMED = {"game": "categories", "rated": False, "options": {"seconds": 60, "rounds": 3}}
TOURNAMENT = {
    "game": "reversi",
    "name": "Drill",
    "format": "swiss",
    "speed": "fast",
    "table_size": 2,
    "rounds": ROUNDS,
    "break_seconds": 0,
}


@dataclass
class Club:
    http: httpx.AsyncClient
    site: Site
    tokens: dict[str, str]
    chance: Random
    think_seconds: float
    alert_seconds: float  # what has not come after this long is lost
    evidence: Evidence
    players: list[Player] = field(default_factory=list)
    phones: dict[str, Subscription] = field(default_factory=dict)
    closing: asyncio.Event = field(default_factory=asyncio.Event)
    _push_key: str = ""

    async def set_up(self) -> None:
        """The site gets an owner, a group chat and a bucket."""
        chat, bucket = self.site.chat.matrix, self.site.bucket.details
        made = await self.do("set_up", chat=chat, bucket=bucket)
        self.tokens[OWNER], self._push_key = made["token"], made["push_key"]
        self.evidence.backup_key, self.evidence.kinds_of_job = made["backup_key"], made["jobs"]

    async def keep_playing_live(self, names: list[str]) -> None:
        while not self.closing.is_set():
            await self._play(await self.start_game(LIVE, names), names)

    async def keep_playing_by_turns(self, names: list[str]) -> None:
        self.tokens |= await self.do("admit", names=names, has_mail=True)
        for name in names:
            await self.add_phone(name)
        while not self.closing.is_set():
            for name in names:
                self.phones[name].messages.clear()
            await self._play(await self.start_game(TURN_BASED, names), names, players.Alerted)

    async def keep_playing_against_time(self, names: list[str]) -> None:
        while not self.closing.is_set():
            await self._play(await self.start_game(TIMED, names), names, players.Writer)

    async def keep_playing_with_a_guest(self, host: str) -> None:
        """If the answer with the guest's token is lost, they begin again at another table."""
        while not self.closing.is_set():
            terms = {"game": "reversi", "speed": "fast", "seats": 2}
            table_id = (await self.ask(host, "POST", "tables", terms))["id"]
            link = await self.ask(host, "POST", f"tables/{table_id}/guest-link")
            guest = await self.ask(None, "POST", "guests", link | {"name": f"Guest {table_id[:6]}"})
            if "token" not in guest:
                self.evidence.guests_lost.append(guest["code"])
                await self.ask(host, "POST", f"tables/{table_id}/leave")
                await asyncio.sleep(CLICK_AGAIN_SECONDS)
                continue
            self.tokens[guest["name"]] = guest["token"]
            await self.ask(host, "POST", f"tables/{table_id}/start")
            elsewhere = await self.ask(guest["name"], "GET", "me/tables")
            self.evidence.guests[table_id] = elsewhere
            await self._play(table_id, [host, guest["name"]], players.Regretful)

    async def keep_playing_a_strong_computer(self, name: str) -> None:
        while not self.closing.is_set():
            table_id = await self.start_game_with_a_computer(name, "strong")
            await self._play(table_id, [name], players.Ponderous)

    async def keep_holding_tournaments(self, names: list[str]) -> None:
        while not self.closing.is_set():
            await self.hold_tournament(TOURNAMENT, names, self._play)

    async def keep_backing_up(self) -> None:
        while not await self.rest(SECONDS_A_DAY):
            await self.back_up()

    async def back_up(self) -> None:
        await self.do("let_a_day_pass")

    async def rest(self, seconds: float) -> bool:
        """True, and at once, when the club is closing."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.closing.wait(), seconds)
        return self.closing.is_set()

    async def hold_tournament(
        self, terms: Any, names: list[str], play: Callable[[str, list[str]], Awaitable[None]]
    ) -> None:
        tournament_id = (await self.ask(OWNER, "POST", "tournaments", terms))["id"]
        self.evidence.tournaments[tournament_id] = (len(names), ROUNDS)
        path, games = f"tournaments/{tournament_id}", {}
        for name in names:
            await self.ask(name, "POST", f"{path}/join")
        await self.ask(OWNER, "POST", f"{path}/start")
        while (seen := await self.ask(OWNER, "GET", path))["state"] in ("open", "running"):
            for table in (each for round in seen["rounds"] for each in round["tables"]):
                if table["id"] and table["id"] not in games:
                    games[table["id"]] = asyncio.ensure_future(play(table["id"], table["players"]))
            await asyncio.sleep(2)
        await asyncio.gather(*games.values())
        await self.expect_post(tournament_id)

    async def _play(self, table_id: str, names: list[str], kind: type[Player] = Player) -> None:
        await asyncio.gather(*(kind(self, table_id, name).play() for name in names))

    async def start_game(self, terms: dict[str, Any], names: list[str]) -> str:
        host, *others = names
        table_id = (await self.ask(host, "POST", "tables", terms | {"seats": len(names)}))["id"]
        # A repeat of either is refused if the first went through and only its answer was lost.
        for other in others:
            await self.ask(other, "POST", f"tables/{table_id}/join")
        await self.ask(host, "POST", f"tables/{table_id}/start")
        return table_id

    async def start_game_with_a_computer(self, name: str, level: str) -> str:
        table_id = (await self.ask(name, "POST", "tables", {"game": "reversi", "seats": 2}))["id"]
        await self.ask(name, "POST", f"tables/{table_id}/bots", {"level": level})
        await self.ask(name, "POST", f"tables/{table_id}/start")
        return table_id

    async def add_phone(self, name: str) -> None:
        self.phones[name] = self.site.push.subscribe(self._push_key)
        await self.do("add_phone", name=name, subscription=self.phones[name].fields)

    def alerts_of(self, name: str, table_id: str) -> dict[str, int]:
        """How many have told of a turn, by channel."""
        pushed = list(self.phones[name].messages) if name in self.phones else []
        return {
            "mail": self.site.mailbox.count_about(table_id, name),
            "push": sum("your turn" in message["body"] for message in pushed),
        }

    async def expect(self, what: str, has_come: Callable[[], Any]) -> None:
        give_up_at = time.monotonic() + self.alert_seconds
        while not (await answer if inspect.isawaitable(answer := has_come()) else answer):
            if time.monotonic() > give_up_at:
                self.evidence.never_came.append(what)
                return
            await asyncio.sleep(1 if inspect.isawaitable(answer) else 0.2)

    async def expect_post(self, words: str) -> None:
        await self.expect(f"The post about {words}", lambda: words in str(self.site.chat.posts))

    async def ask(self, name: str | None, method: str, path: str, body: Any = None) -> Any:
        return await self._request(method, f"api/{path}", body, name and bearer(self.tokens[name]))

    async def do(self, deed: str, **arguments: Any) -> Any:
        """One of `back_door.Deeds`."""
        return await self._request("POST", f"drill/{deed}", arguments, None)

    async def _request(self, method: str, path: str, body: Any, headers: Any) -> Any:
        while True:
            with suppress(httpx.TransportError):
                url = f"{self.chance.choice(self.site.webs).url}/{path}"
                answer = await self.http.request(method, url, json=body, headers=headers)
                if answer.status_code < 500:
                    return answer.json()
            await asyncio.sleep(CLICK_AGAIN_SECONDS)

    async def say(self, name: str, table_id: str, message: dict[str, Any]) -> None:
        """On a socket of its own. A socket answers in order, so the pong is the receipt."""
        while True:
            with suppress(OSError, WebSocketException, TimeoutError):
                async with await players.connect_to(self, table_id, name) as socket:
                    await socket.send(json.dumps(message))
                    await socket.send('{"type": "ping"}')
                    while (heard := json.loads(await socket.recv())).get("code") != "unavailable":
                        if heard["type"] == "pong":
                            return
            await asyncio.sleep(CLICK_AGAIN_SECONDS)
