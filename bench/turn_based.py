"""What 10,000 turn-based games in progress cost beside 100: python -m bench.turn_based"""

import bench.scratch_site  # noqa: F401  (it sets Django up)

# isort: split
import sys
import time
from collections.abc import Callable
from copy import copy
from datetime import timedelta

from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import Member
from bench.speed.members import add_members
from fairtable.foundation.background import leases
from fairtable.hosting import startup
from fairtable.lobby import actions as lobby
from fairtable.play.models import Heartbeat
from fairtable.play.moving import uptime
from fairtable.play.moving.faults import bring_back_tables
from fairtable.tables.models import Seat, Table, new_table_id
from fairtable.tables.speeds import Speed
from fairtable.wiring import schedule

FEW, MANY = 100, 10_000
SEATS = 4
OTHER_MEMBERS = 2000
OWN_GAMES = 10
TRIES = 15
MOST_GROWTH = 1.5


def begin_game(players: list[Member]) -> Table:
    request = lobby.TableRequest("acquire", SEATS, speed=Speed.WEEK)
    table = lobby.open_table(players[0], request, by_program=True)
    for guest in players[1:]:
        lobby.join(guest, table.id, by_program=True)
    return Table.objects.get(id=table.id)


@transaction.atomic
def add_copies(game: Table, members: list[Member], count: int) -> None:
    """The same game at more tables, with other members in its seats."""
    original_seats = list(game.seats.all())
    tables, seats = [], []
    for number in range(count):
        tables.append(table := copy(game))
        table.id = new_table_id()
        for place, original in enumerate(original_seats):
            seats.append(seat := copy(original))
            member = members[(SEATS * number + place) % len(members)]
            seat.pk, seat.table_id, seat.member_id = None, table.id, member.pk
    Table.objects.bulk_create(tables)
    Seat.objects.bulk_create(seats)


def start_up() -> None:
    """The steps of `serve` that read the database, after an hour's outage."""
    Heartbeat.objects.update(beat_at=timezone.now() - timedelta(hours=1))
    startup.migrate()
    uptime.beat()
    leases.end_all()
    bring_back_tables(uptime.now())


def idle_sweep() -> None:
    schedule.run("sweep")
    schedule.run("alerts")


def fetching(client: Client, path: str) -> Callable[[], None]:
    def fetch() -> None:
        cache.clear()
        if (status := client.get(path).status_code) != 200:
            raise RuntimeError(f"{path} answered {status}")

    return fetch


def cpu_ms(work: Callable[[], None]) -> float:
    """The least of several tries, since other work on the machine can only add to it."""

    def once() -> float:
        began = time.process_time()
        work()
        return 1000 * (time.process_time() - began)

    return min(once() for _try in range(TRIES))


def main() -> None:
    viewer, *others = add_members(1 + OTHER_MEMBERS)
    uptime.beat()
    own = [begin_game([viewer, *others[: SEATS - 1]]) for _game in range(OWN_GAMES)]
    client = Client(headers={"host": "localhost"})
    client.force_login(viewer)
    works = {
        "Start-up": start_up,
        "An idle sweep": idle_sweep,
        "`GET /api/me/tables`": fetching(client, "/api/me/tables"),
        "The lobby, with the member's games": fetching(client, "/"),
    }
    times = []
    for count in (FEW, MANY):
        add_copies(own[0], others, count - Table.objects.count())
        times.append({name: cpu_ms(work) for name, work in works.items()})
    few, many = times
    print(f"| CPU time | {FEW} games | {MANY:,} games | Factor |\n|---|---|---|---|")
    for name in works:
        factor = many[name] / few[name]
        print(f"| {name} | {few[name]:.1f} ms | {many[name]:.1f} ms | {factor:.2f} |")
    if any(many[name] > MOST_GROWTH * few[name] for name in works):
        sys.exit(f"Something grew by more than a factor of {MOST_GROWTH}.")


if __name__ == "__main__":
    main()
