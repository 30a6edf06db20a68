"""The CPU of the API's routes for a table, at the usual size and at ten times that.

Run it with `uv run python -m bench.table_routes`. The size is of the game's moves so far, and of
the caller's other games. A cold request is the first since the process started.
"""

import time
from functools import cache, partial
from random import Random
from statistics import median
from typing import Any

from bench import scratch_site  # noqa: F401

# isort: split
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.actions import create_token
from accounts.models import Member
from bench.speed import report
from bench.speed.members import add_members
from fairtable.foundation import milliseconds
from fairtable.play import actions
from fairtable.play.moving import loading
from fairtable.tables.models import Seat, Table
from fairtable.tables.speeds import Speed
from games.contract import Move
from games.optional import set_up
from games.options import Options
from games.tools.registry import GAMES

OTHER_GAMES, TRIES = 5, 7
SEED = "0" * 64
OPTIONS: Options = {"match_to": 7, "cube": False}


@cache
def whole_match() -> list[tuple[int, Move]]:
    """But for its last moves, so that the game can go on."""
    rules, chance, made = GAMES["backgammon"], Random(0), []
    position = set_up(rules, 2, SEED, OPTIONS)
    while to_move := rules.to_move(position):
        made.append((to_move[0], chance.choice(rules.legal_moves(position, to_move[0]))))
        position = rules.apply(position, *made[-1]).state
    return made[: -3 * TRIES]


def game_after(count: int, players: list[Member]) -> str:
    """A turn-based match of backgammon, which is the longest game."""
    table = Table.objects.create(
        game="backgammon",
        rules_version=1,
        options=OPTIONS,
        most_seats=2,
        speed=Speed.WEEK,
        turn_seconds=7 * 86_400,
        rated=False,
    )
    seats = Seat.objects.bulk_create(Seat(table=table, member=member) for member in players)
    made = whole_match()[:count]
    actions.begin(table, milliseconds.now(), in_order=seats, earlier=actions.Earlier(SEED, made))
    return table.id


def cost(request: Any, prepare: Any = tuple) -> dict[str, float]:
    times = []
    for _try in range(TRIES):
        arguments = prepare() or ()
        with CaptureQueriesContext(connection) as queries:
            began = time.thread_time()
            answer = request(*arguments)
            times.append(1000 * (time.thread_time() - began))
        assert answer.status_code == 200, answer.content
    return {"ms": median(times), "queries": len(queries), "kB": len(answer.content) / 1000}


def costs(times: int, players: list[Member]) -> dict[str, dict[str, float]]:
    for _game in range(times * OTHER_GAMES):
        game_after(0, players)
    table_id = game_after(times * len(whole_match()) // 10, players)
    path = f"/api/tables/{table_id}"
    clients = [
        Client(headers={"Host": "localhost", "Authorization": f"Bearer {create_token(each, 'b')}"})
        for each in players
    ]

    def next_move() -> tuple[Client, dict[str, Any]]:
        snapshot = loading.load(table_id)
        (seat,) = snapshot.people_to_move()
        move = snapshot.terms.rules.legal_moves(snapshot.position, seat)[0]
        return clients[seat], {"version": snapshot.version, "move": move}

    get = clients[0].get
    found = {"view": cost(partial(get, path))}
    found["view, cold"] = cost(partial(get, path), loading._remembered.clear)
    found["moves"] = cost(
        lambda client, body: client.post(f"{path}/moves", body, "application/json"), next_move
    )
    for route in ("log", "missed", "leaving-cost", "orders", "notes"):
        found[route] = cost(partial(get, f"{path}/{route}"))
    found["me/tables"] = cost(partial(get, "/api/me/tables"))
    actions.concede(players[0], table_id)
    found["record"] = cost(partial(get, f"{path}/record"))
    print(f"{loading.load(table_id).version} moves")
    return found


if __name__ == "__main__":
    members = add_members(4)
    usual, large = costs(1, members[:2]), costs(10, members[2:])
    tenfold = {
        route: {f"{k}, tenfold": v for k, v in each.items()} for route, each in large.items()
    }
    print(report.table({route: [usual[route] | tenfold[route]] for route in usual}))
