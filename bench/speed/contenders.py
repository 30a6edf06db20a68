"""The servers that are compared, each with games ready to be played."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import httpx

from bench import services
from bench.speed.inside import ROOT, python_of, run_inside

NODE_FOLDER = Path(__file__).resolve().parent / "node"
SEATS = 4
RIVAL_MOVES = 140


@dataclass(frozen=True)
class Contender:
    folder: Path
    servers: Sequence[services.Service]
    backing: Sequence[services.Service]  # the database, Redis and the worker
    dialect: str  # see node/dialects.js
    tables: Callable[[], list[dict[str, Any]]]  # asked each time that it has started
    warm_up_moves: int = 400

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as started:
            for service in (*self.backing, *self.servers):
                started.enter_context(service)
            yield


Entry: TypeAlias = Callable[[Path, int], Contender]  # given a scratch folder and how many sockets


def fairtable(
    folder: Path,
    sockets: int,
    *,
    large: bool = False,
    game: str = "acquire",
    seats: int = SEATS,
    processes: int = 1,
    routed: bool = True,
    checkout: Path = ROOT,
) -> Contender:
    """`routed` keeps a table's sockets on one process, as the nginx file does."""
    environment, backing = services.site_environment(folder), list[services.Service]()
    command = [python_of(checkout), str(checkout / "manage.py")]
    with ExitStack() as seeding:
        if large:
            postgres = seeding.enter_context(services.Postgres(folder))
            redis = seeding.enter_context(services.Redis(folder))
            environment |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
            backing += [postgres, redis, services.Worker(folder, environment, fairtable=command)]
        which = () if game == "acquire" else (game, seats)  # an earlier release seeds no other
        games = run_inside(environment, "seed_games", sockets // seats, *which, checkout=checkout)
    webs = [services.Web(folder, environment, command) for _ in range(processes)]
    for number, table in enumerate(games):
        ports = [webs[(number if routed else seat) % processes].port for seat in range(seats)]
        table["seats"] = [
            {
                "url": f"ws://127.0.0.1:{port}/ws/tables/{table['id']}/",
                "headers": {"Authorization": f"Bearer {token}"},
            }
            for port, token in zip(ports, table["tokens"], strict=True)
        ]
    return Contender(folder, webs, backing, "fairtable", lambda: games)


class BareDaphne(services.Service):
    def is_ready(self) -> bool:
        return "Listening" in self.output


def bare_daphne(
    folder: Path, sockets: int, *, stored: bool = False, seats: int = SEATS
) -> Contender:
    port, database = services.free_port(), [str(folder / "moves.sqlite3")] if stored else []
    command = [sys.executable, "-m", "bench.speed.bare_daphne", str(port), *database]
    moves = [{"seat": number % seats, "text": "a move"} for number in range(RIVAL_MOVES)]
    tables = [
        {"seats": [{"url": f"ws://127.0.0.1:{port}/{table}"}] * seats, "moves": moves}
        for table in range(sockets // seats)
    ]
    server = BareDaphne(folder / "daphne.log", command, cwd=ROOT)
    return Contender(folder, [server], [], "bare", lambda: tables)


class Rival(services.Service):
    def __init__(self, folder: Path, *database: str) -> None:
        self.port = services.free_port()
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False)
        command = [services.program("node"), "rival.js", str(self.port), *database]
        environment = os.environ | {"NODE_ENV": "production"}
        super().__init__(folder / "rival.log", command, cwd=NODE_FOLDER, env=environment)

    def is_ready(self) -> bool:
        with suppress(httpx.TransportError):
            return self.http.get("/games").is_success
        return False

    def begin_game(self) -> dict[str, Any]:
        match = self._post("create", numPlayers=SEATS)["matchID"]
        keys = [
            self._post(f"{match}/join", playerID=str(seat), playerName=f"p_{seat}")[
                "playerCredentials"
            ]
            for seat in range(SEATS)
        ]
        url = f"ws://127.0.0.1:{self.port}/socket.io/?EIO=4&transport=websocket"
        seats = [
            {"url": url, "hello": _event("sync", match, str(seat), key, SEATS)}
            for seat, key in enumerate(keys)
        ]
        moves = []
        for version in range(RIVAL_MOVES):
            seat = version % SEATS
            payload = {"type": "build", "args": [version % 6, version % 7]}
            payload |= {"playerID": str(seat), "credentials": keys[seat]}
            action = {"type": "MAKE_MOVE", "payload": payload}
            moves.append(
                {"seat": seat, "text": _event("update", action, version, match, str(seat))}
            )
        return {"seats": seats, "moves": moves}

    def _post(self, path: str, **body: Any) -> Any:
        return self.http.post(f"/games/plots/{path}", json=body).raise_for_status().json()


def _event(*parts: Any) -> str:
    return "42/plots," + json.dumps(parts)


def boardgame_io(folder: Path, sockets: int, *, stored: bool = False) -> Contender:
    databases = [services.Postgres(folder)] if stored else []
    rival, games = Rival(folder, *(database.url for database in databases)), range(sockets // SEATS)
    return Contender(
        folder,
        [rival],
        databases,
        "socketio",
        lambda: [rival.begin_game() for _game in games],
        warm_up_moves=1000 if stored else 6000,  # Node compiles its code as it goes
    )


def on_each_database(name: str, checkout: Path = ROOT) -> dict[str, Entry]:
    return {
        f"{name}, SQLite": partial(fairtable, checkout=checkout),
        f"{name}, PostgreSQL and Redis": partial(fairtable, checkout=checkout, large=True),
    }


OTHERS_IN_THE_RACE: dict[str, Entry] = {
    "boardgame.io, in memory": boardgame_io,
    "boardgame.io, PostgreSQL": partial(boardgame_io, stored=True),
    "Bare Daphne": bare_daphne,
    "Bare Daphne, one insert": partial(bare_daphne, stored=True),
    "Bare Daphne, 20 seats": partial(bare_daphne, seats=20),
    "Categories, 4 seats": partial(fairtable, game="categories"),
    "Categories, 20 seats": partial(fairtable, game="categories", seats=20),
    "Werewolf, 20 seats": partial(fairtable, game="werewolf", seats=20),
}
PROCESSES: dict[str, Entry] = {
    "One process": partial(fairtable, large=True),
    "Two, each table on one": partial(fairtable, large=True, processes=2),
    "Two, each table on both": partial(fairtable, large=True, processes=2, routed=False),
}
