"""Time the profile, the leaderboard and the member search on a large site, on SQLite.

uv run python bench/player_pages.py [--members 100000] [--games 200000]
"""

import scratch_site  # noqa: F401

# isort: split
import argparse
from random import Random
from statistics import median
from time import process_time

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import names
from accounts.models import Member
from fairtable.matches.models import Seat, Table, TableState
from fairtable.ratings.models import RANKED_FROM_GAMES, Outcome, Rating

PLAYERS = 3
KEEN_PLAYS_ONE_IN = 40
REPEATS = 9
PAGES = [
    "/players/member_1/",
    "/players/member_1/?page=300",
    "/players/member_1/?opponent=member_2&result=won&game=acquire",
    "/players/member_777/",
    "/api/players/member_1",
    "/leaderboards/acquire/",
    "/leaderboards/acquire/?page=10",
    "/players/?q=member",
    "/players/?q=nobody",
]


def insert_like(sample: object, rows: list[dict[str, object]]) -> None:
    """Copies of one row, with some columns changed: far quicker than making a model for each."""
    fields = sample._meta.concrete_fields
    usual = {f.column: f.get_db_prep_save(getattr(sample, f.attname), connection) for f in fields}
    columns = ", ".join(f'"{column}"' for column in usual)
    sql = (
        f"INSERT INTO {sample._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(usual))})"
    )
    connection.cursor().executemany(sql, ([*(usual | row).values()] for row in rows))


@transaction.atomic
def fill(members: int, games: int) -> None:
    """Every member is on the leaderboard, member_2 is last, and member_1 has played the most."""
    chance, now, ids = Random(1), timezone.now(), range(1, members + 1)
    keys = {pk: names.folded_skeleton(f"member_{pk}") for pk in ids}
    insert_like(
        Member(),
        [
            {"id": pk, "name": f"member_{pk}", "skeleton": key, "folded_skeleton": key}
            for pk, key in keys.items()
        ],
    )
    insert_like(
        Rating(game="acquire", rated_games=RANKED_FROM_GAMES, played=6, last_rated_at=now),
        [{"id": pk, "member_id": pk, "elo": chance.gauss(1500, 100) * (pk != 2)} for pk in ids],
    )
    tables = [f"game{number}" for number in range(games)]
    insert_like(
        Table(game="acquire", rules_version=1, most_seats=3, rated=True, state=TableState.FINISHED),
        [{"id": table} for table in tables],
    )
    seats = []
    for number, table in enumerate(tables):
        players = chance.sample(ids[2:], PLAYERS)
        if number % KEEN_PLAYS_ONE_IN == 0:
            players[:2] = [1, 2]
        for seat, pk in enumerate(players):
            row = {"table_id": table, "member_id": pk, "number": seat, "rank": seat + 1}
            seats.append(row | {"id": len(seats) + 1})
    insert_like(Seat(occupied=False, ended_at=now), seats)
    insert_like(
        Outcome(elo_before=1500, change=1, points=0),
        [{"seat_id": seat["id"], "rating_id": seat["member_id"]} for seat in seats],
    )


def measure(browser: Client, path: str) -> str:
    times = []
    for _repeat in range(REPEATS):
        start = process_time()
        with CaptureQueriesContext(connection) as queries:
            answer = browser.get(path)
        times.append(process_time() - start)
        assert answer.status_code == 200, answer
    return f"{1000 * median(times):5.0f} ms {len(queries):3} queries  {path}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=100_000)
    parser.add_argument("--games", type=int, default=200_000)
    asked = parser.parse_args()
    fill(asked.members, asked.games)
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(Member.objects.get(name="member_2"))
    for path in PAGES:
        print(measure(browser, path))
