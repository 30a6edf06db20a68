"""What must hold after the drill. Each check yields what it finds wrong."""

from collections.abc import Iterator
from math import isclose

from django.db.models import Count, Q, QuerySet, Sum

from bench.drill.evidence import Evidence
from fairtable.matches import history
from fairtable.matches.models import Ending, Seat, Table
from fairtable.ratings import formulas
from fairtable.ratings.models import Rating
from games.replay import replay
from reputation import rules
from reputation.models import Entry, Reputation

CATCH_UP_SECONDS = 5
CLOCK_TOLERANCE_SECONDS = 2


def games() -> QuerySet[Table]:
    return Table.objects.filter(started_at__isnull=False)


def accepted_moves_are_stored_once(evidence: Evidence) -> Iterator[str]:
    yield from (f"A view went back at table {what}" for what in evidence.went_back)
    for table_id in {*evidence.accepted, *games().values_list("id", flat=True)}:
        table = games().filter(id=table_id).first()
        rows = (
            table.moves.order_by("version").values_list("version", "seat", "move") if table else []
        )
        stored = [(version, (seat, move)) for version, seat, move in rows]
        accepted = [
            (version, (seat, table.rules.tidy(move) if table else move))
            for version, (seat, move) in sorted(evidence.accepted[table_id].items())
        ]
        if stored != accepted:
            yield f"Table {table_id} stores {len(stored)} moves, not the {len(accepted)} accepted"


def games_finish_and_replay(evidence: Evidence) -> Iterator[str]:
    for table in games():
        if table.ending != Ending.PLAYED_OUT:
            yield f"Table {table.id} was not played to its end"
            continue
        seats = list(table.seats.all())
        result = {"ranks": [s.rank for s in seats], "scores": [s.score for s in seats]}
        verdict = replay(table.rules, history.record(table))
        if not verdict.get("finished") or verdict["scores"] != result["scores"]:
            yield f"Table {table.id} has {result}, and replays to {verdict}"
        if evidence.results[table.id] != [result] * len(seats):
            yield f"Table {table.id} has {result}, and its players saw {evidence.results[table.id]}"


def games_are_rated_once_and_ledgers_add_up(evidence: Evidence) -> Iterator[str]:
    seats = Seat.objects.filter(table__in=games())
    for seat in seats.filter(outcome__change=None):
        yield f"Seat {seat.number} of table {seat.table_id} was not rated"
    played = dict(seats.values_list("member").annotate(Count("id")).order_by())
    for rating in Rating.objects.annotate(changes=Sum("outcomes__change", default=0)):
        if not isclose(rating.elo, formulas.START + rating.changes, abs_tol=1e-6):
            yield f"The Elo of member {rating.member_id} is not the sum of its changes"
        if rating.rated_games != played.get(rating.member_id):
            yield f"Member {rating.member_id} has {rating.rated_games} rated games"
    ledgers = Entry.objects.values_list("member").annotate(Sum("change"), Count("id")).order_by()
    expected = {member: (rules.START + change, entries) for member, change, entries in ledgers}
    scores = dict(Reputation.objects.values_list("member", "score"))
    for member, count in played.items():
        if expected.get(member) != (scores.get(member), count):
            yield f"The reputation of member {member} is not its ledger of one entry a game"


def outages_cost_nothing(evidence: Evidence) -> Iterator[str]:
    for table_id, seconds in time_lost(evidence):
        if seconds > CLOCK_TOLERANCE_SECONDS:
            yield f"A clock at table {table_id} lost {seconds:.1f} s to an outage"
    for seat in Seat.objects.filter(Q(ran_out_of_time=True) | ~Q(departure="")):
        yield f"Seat {seat.number} of table {seat.table_id} ran out of time or was expelled"
    for entry in Entry.objects.filter(worth__lt=0):
        yield f"Member {entry.member_id} lost reputation: {entry.kind}"


def clients_catch_up(evidence: Evidence) -> Iterator[str]:
    for number, recovery in enumerate(evidence.recoveries, start=1):
        if recovery.seconds > CATCH_UP_SECONDS:
            yield f"Fault {number} ({recovery.fault}) took {recovery.seconds:.1f} s"


def nothing_else_goes_wrong(evidence: Evidence) -> Iterator[str]:
    yield from evidence.tracebacks
    for code in evidence.refusals.keys() - {"stale", "unavailable", "game_over"}:
        yield f"A legal move was refused as {code}"


def time_lost(evidence: Evidence) -> Iterator[tuple[str, float]]:
    """For each move that spans outages: what its clock was charged beyond the time the site was up.

    One that spans several gives its mean for each.
    """
    for table in games():
        since = table.started_at or table.created_at
        for until, took_ms in table.moves.order_by("version").values_list("made_at", "took_ms"):
            span = since.timestamp(), until.timestamp()
            if down := [part for outage in evidence.outages if (part := outage.within(*span))]:
                up = span[1] - span[0] - sum(down)
                yield table.id, (took_ms / 1000 - up) / len(down)
            since = until


CHECKS = [
    accepted_moves_are_stored_once,
    games_finish_and_replay,
    games_are_rated_once_and_ledgers_add_up,
    outages_cost_nothing,
    clients_catch_up,
    nothing_else_goes_wrong,
]
