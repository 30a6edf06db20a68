"""Times the desk's pages and jobs on a large site, in a scratch SQLite database.

Run: uv run python bench/desk.py
"""

import scratch_site  # noqa: F401

# isort: split
import statistics
import time
from datetime import timedelta
from random import Random

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.actions import create_member
from accounts.models import Member
from fairtable.matches.models import Seat, Table
from fairtable.moderation import actions, marks, models, tasks
from fairtable.moderation.gate import gate

MEMBERS, GAMES, OPEN_CASES, DECIDED_CASES, BLACKLISTED = 100_000, 200_000, 2_000, 30_000, 1_000
RUNS = 7


def add(model, rows):
    """Plain inserts, since making half a million model instances takes minutes."""
    blank = model()
    fields = [field for field in model._meta.concrete_fields if not field.db_returning]
    defaults = {f.column: f.get_db_prep_save(getattr(blank, f.attname), connection) for f in fields}
    columns, places = ", ".join(f'"{name}"' for name in defaults), ", ".join("?" * len(defaults))
    connection.connection.executemany(
        f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})",
        (tuple((defaults | row).values()) for row in rows),
    )


@transaction.atomic
def fill():

    chance, now = Random(0), timezone.now()

    def anyone():
        return chance.randint(1, MEMBERS)

    def ago(number, of):
        return str(now.replace(tzinfo=None) - timedelta(days=365 * (1 - number / of), minutes=1))

    names = (f"member{number}" for number in range(MEMBERS))
    add(Member, ({"name": n, "skeleton": n, "folded_skeleton": n} for n in names))
    game = {"game": "acquire", "rules_version": 1, "most_seats": 2, "rated": True}
    times = {f"g{n}": ago(n, GAMES) for n in range(GAMES)}
    ended = ({"id": id, "started_at": at, "ended_at": at} for id, at in times.items())
    add(Table, (game | row | {"state": "finished"} for row in ended))
    add(
        Seat,
        (
            {"table_id": id, "member_id": member, "number": n, "occupied": False, "ended_at": at}
            for id, at in times.items()
            for n, member in enumerate(chance.sample(range(1, MEMBERS + 1), 2))
        ),
    )
    homes = (f"10.{n // 2 >> 16}.{n // 2 >> 8 & 255}.{n // 2 & 255}" for n in range(MEMBERS))
    add(
        models.Sighting,
        ({"member_id": n, "mark": marks.of_address(a)} for n, a in enumerate(homes, 1)),
    )
    add(models.Case, ({"member_id": n + 1, "severity": 1 + n % 3} for n in range(OPEN_CASES)))
    decided = (ago(n, DECIDED_CASES) for n in range(DECIDED_CASES))
    add(models.Case, ({"member_id": anyone(), "opened_at": at, "decided_at": at} for at in decided))
    cases = range(1, OPEN_CASES + DECIDED_CASES + 1)
    add(models.Report, ({"case_id": n, "reporter_id": anyone()} for n in cases))
    about = {"reason": "insult", "table_id": "g0"}
    add(models.Exhibit, (about | {"report_id": n, "fingerprint": str(n)} for n in cases))
    add(models.AuditEntry, ({"deed": "claimed", "case_id": n} for n in [*cases] * 3))
    sanction = models.Sanction.objects.create(rule="other")
    ranges = (f"172.{16 + n // 256}.{n % 256}.0/24" for n in range(BLACKLISTED))
    add(
        models.Measure,
        ({"sanction_id": sanction.pk, "kind": "blacklist", "network": n} for n in ranges),
    )


def measure():

    create_member("deputy", is_moderator=True)
    judge, client = create_member("judge", is_moderator=True), Client(SERVER_NAME="localhost")
    client.force_login(judge)

    def page(path):
        def get():
            assert client.get(path).status_code == 200

        return path, get

    paths = ["", "?reason=insult", "?state=decided", "cases/1/", "log/", "figures/", "blacklist/"]
    for name, work in [
        *(page(f"/desk/{path}") for path in paths),
        ("take the next case", lambda: actions.take_next(judge)),
        ("read the blacklist", gate.load),
        ("1,000 address checks", lambda: [gate.blocks("192.0.2.1") for _ in range(1000)]),
        ("look for banned seats", tasks.free_banned_seats),
        ("judge 1,000 games", tasks.detect_self_play),
    ]:
        print(f"{name:28}{statistics.median(processor_ms(work) for _ in range(RUNS)):7.1f} ms")


def processor_ms(work):
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


if __name__ == "__main__":
    fill()
    measure()
