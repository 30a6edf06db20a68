"""Fills a site with members and finished games. The rows are made up: only their number matters."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import islice
from random import Random
from typing import Any

from django.db import connection, models, transaction
from django.utils import timezone

from accounts.models import Member
from bench.speed.members import add_members
from bench.speed.seed_games import SEATS, begin_game
from fairtable.club.models import Announcement
from fairtable.hosting import startup
from fairtable.lobby.actions import TableRequest, open_table
from fairtable.meetings.models import Meeting
from fairtable.moderation.models import Case, Report
from fairtable.notifications.models import Notification
from fairtable.play_log.models import Play
from fairtable.presence.models import Presence
from fairtable.ratings.models import Outcome, Rating
from fairtable.tables.models import ID_LETTERS, Seat, Table
from fairtable.talk.bugs.models import Bug
from fairtable.talk.chat.models import Line
from fairtable.talk.conversations.models import Message
from reputation.models import LedgerEntry, Reputation

GAMES_A_MEMBER = 2
REGULAR_GAMES = 500  # of the first member, whose profile is the one that is timed
ONLINE_SHARE = 0.02
LIVE_TABLES = 40
CASE_SHARE = 0.05
OPEN_CASE_SHARE = 0.005
# What the site already holds of these is stored once more for each so many members.
PILING_UP = (Message, Notification, Line, Announcement, Meeting, Play, Bug, LedgerEntry)
MEMBERS_A_COPY = 200


def insert(example: models.Model, rows: Iterable[dict[str, Any]]) -> None:
    """Rows that are like the example but for the given columns. Quicker than models are."""
    fields = example._meta.concrete_fields
    usual = {f.column: f.get_db_prep_save(getattr(example, f.attname), connection) for f in fields}
    quote = connection.ops.quote_name
    statement = (
        f"INSERT INTO {example._meta.db_table} ({', '.join(map(quote, usual))})"
        f" VALUES ({', '.join(['%s'] * len(usual))})"
    )
    values = ([*(usual | row).values()] for row in rows)
    with connection.cursor() as cursor:
        while batch := list(islice(values, 5000)):
            cursor.executemany(statement, batch)


def _ago(minutes: float) -> Any:
    return connection.ops.adapt_datetimefield_value(timezone.now() - timedelta(minutes=minutes))


def add_games(ids: list[int], chance: Random) -> None:
    count = GAMES_A_MEMBER * len(ids)
    tables = [("".join(chance.choices(ID_LETTERS, k=12)), _ago(count - n)) for n in range(count)]
    regular = count // REGULAR_GAMES
    pairs = [chance.sample(range(1, len(ids)), 2) for _table in tables]
    for pair in pairs[::regular]:
        pair[0] = 0
    over = Table(game="acquire", rules_version=1, state="finished", most_seats=2, rated=True)
    over.ending, over.speed = "played_out", "normal"
    insert(
        over, ({"id": t, "created_at": at, "started_at": at, "ended_at": at} for t, at in tables)
    )
    seats = [
        (-(2 * index + number + 1), table_id, at, number, ids[who])
        for index, ((table_id, at), pair) in enumerate(zip(tables, pairs, strict=True))
        for number, who in enumerate(pair)
    ]
    insert(
        Seat(occupied=False, score=30_000),
        (
            {"id": i, "table_id": t, "ended_at": at, "number": n, "rank": n + 1, "member_id": m}
            for i, t, at, n, m in seats
        ),
    )
    insert(
        Rating(game="acquire", rated_games=8, played=8, wins=4, last_rated_at=timezone.now()),
        ({"id": -m, "member_id": m, "elo": chance.gauss(1500, 150)} for m in ids),
    )
    insert(
        Outcome(elo_before=1500, change=10, points=1),
        ({"seat_id": i, "rating_id": -m, "made_at": at} for i, _t, at, _n, m in seats),
    )


def add_cases(members: list[Member]) -> None:
    still_open = int(OPEN_CASE_SHARE * len(members))
    cases = Case.objects.bulk_create(
        Case(member=member, weight=1, decided_at=None if number < still_open else timezone.now())
        for number, member in enumerate(members[2 : 2 + int(CASE_SHARE * len(members))])
    )
    Report.objects.bulk_create(Report(case=case, reporter=members[1]) for case in cases)


def pile_up(kind: type[models.Model], copies: int) -> None:
    """A copy of a play has its players, a bug its posts, and a meeting its replies."""
    rows = list(kind._default_manager.all())
    parts = {Play: "players", Bug: "posts", Meeting: "replies"}.get(kind, "")
    for row in rows * copies:
        again = _copied(row)
        for part in getattr(row, parts).all() if parts else []:
            _copied(part, **{getattr(row, parts).field.name: again})


def _copied(row: models.Model, **changes: object) -> models.Model:
    fields = (field.attname for field in row._meta.concrete_fields if not field.unique)
    again = type(row)(**{name: getattr(row, name) for name in fields})
    for name, value in changes.items():
        setattr(again, name, value)
    again.save()
    return again


def main(count: int) -> None:
    startup.migrate()
    with transaction.atomic():
        for kind in PILING_UP:
            pile_up(kind, count // MEMBERS_A_COPY)
        members = add_members(count)
        ids = [member.pk for member in members]
        Member.objects.filter(pk=ids[0]).update(is_moderator=True)
        add_games(ids, Random(0))
        add_cases(members)
        insert(Reputation(games=8), ({"member_id": m} for m in ids))
        online = int(ONLINE_SHARE * count)
        insert(
            Presence(seen_at=timezone.now()),
            (
                {"member_id": m, "announced": "active" if number < online else "offline"}
                for number, m in enumerate(ids)
            ),
        )
        for first in range(1, LIVE_TABLES * (SEATS + 1), SEATS + 1):
            begin_game(members[first : first + SEATS])
            open_table(members[first + SEATS], TableRequest("acquire", SEATS))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # as its autovacuum would have by then
