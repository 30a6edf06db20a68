"""The servers that are compared, each started afresh with games ready to be played."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx

from bench import services
from bench.speed.inside import run_inside

NODE_FOLDER = Path(__file__).resolve().parent / "node"
SEATS = 4
RIVAL_MOVES = 140


@dataclass(frozen=True)
class Contender:
    folder: Path
    server: services.Service
    backing: list[services.Service]  # the database, Redis and the worker
    plan: dict[str, Any]
    more_servers: list[services.Service] = field(default_factory=list)


@contextmanager
def fairtable(
    tables: int, *, large: bool, query: str = "", processes: int = 1, routed: bool = True
) -> Iterator[Contender]:
    """`routed` keeps a table's sockets on one process, as the nginx file does."""
    with services.scratch_folder() as folder, ExitStack() as running:
        backing: list[services.Service] = []
        environment = services.site_environment(folder)
        if large:
            postgres = running.enter_context(services.Postgres(folder))
            redis = running.enter_context(services.Redis(folder))
            environment |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
            backing += [postgres, redis]
        games = run_inside(environment, "seed_games", tables)
        webs = [running.enter_context(services.Web(folder, environment)) for _ in range(processes)]
        if large:
            backing.append(running.enter_context(services.Worker(folder, environment)))
        for number, game in enumerate(games):
            ports = [webs[(number if routed else seat) % processes].port for seat in range(SEATS)]
            game["seats"] = [
                {
                    "url": f"ws://127.0.0.1:{port}/ws/tables/{game['id']}/{query}",
                    "headers": {"Authorization": f"Bearer {token}"},
                }
                for port, token in zip(ports, game["tokens"], strict=True)
            ]
        plan = {"dialect": "fairtable", "tables": games}
        yield Contender(folder, webs[0], backing, plan, [*webs[1:]])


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


@contextmanager
def boardgame_io(tables: int, *, stored: bool) -> Iterator[Contender]:
    with services.scratch_folder() as folder, ExitStack() as running:
        databases = [running.enter_context(services.Postgres(folder))] if stored else []
        rival = running.enter_context(Rival(folder, *(database.url for database in databases)))
        games = [rival.begin_game() for _table in range(tables)]
        yield Contender(folder, rival, [*databases], {"dialect": "socketio", "tables": games})


CONTENDERS: dict[str, Callable[[int], Any]] = {
    "Fairtable, SQLite": lambda tables: fairtable(tables, large=False),
    "Fairtable, PostgreSQL and Redis": lambda tables: fairtable(tables, large=True),
    "The same, with ?moves=1": lambda tables: fairtable(tables, large=True, query="?moves=1"),
    "boardgame.io, in memory": lambda tables: boardgame_io(tables, stored=False),
    "boardgame.io, PostgreSQL": lambda tables: boardgame_io(tables, stored=True),
}
PROCESSES: dict[str, Callable[[int], Any]] = {
    "One process": lambda tables: fairtable(tables, large=True),
    "Two, each table on one": lambda tables: fairtable(tables, large=True, processes=2),
    "Two, each table on both": lambda tables: fairtable(
        tables, large=True, processes=2, routed=False
    ),
}
