"""What must hold after the drill. Each check yields what it finds wrong."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from itertools import groupby
from math import isclose
from typing import Any

import pyrage
from django.db.models import Count, Q, QuerySet, Sum

from bench.drill.evidence import EXTRA, Evidence
from bench.drill.stepped_clock import STEP_SECONDS
from fairtable.foundation.background.models import Job
from fairtable.hosting.backup import archive
from fairtable.hosting.backup.archive import BackupError
from fairtable.ratings import formulas
from fairtable.ratings.models import Rating
from fairtable.tables import history
from fairtable.tables.models import Ending, Move, Origin, Seat, Table, TakeBack
from fairtable.tournaments.models import State, Tournament
from games.tools.replay import replay
from reputation import rules
from reputation.models import CountedSeat, LedgerEntry, Reputation

CATCH_UP_SECONDS = 5
CLOCK_TOLERANCE_SECONDS = 2
MOST_MOVES_IN_NO_TIME = 5
# A client repeats itself, races a take-back, or finds the database away.
FAIR_REFUSALS = {"stale", "unavailable", "game_over", "no_proposal", "no_take_back"}


def games() -> QuerySet[Table]:
    of_extras = Seat.objects.filter(_is_extra()).values("table")
    return Table.objects.filter(started_at__isnull=False).exclude(id__in=of_extras)


def _is_extra() -> Q:
    return Q(member__name__startswith=EXTRA) | Q(member__deleted_at__isnull=False)


def games_among_people() -> QuerySet[Table]:
    return games().exclude(id__in=Seat.objects.filter(member=None).values("table"))


def accepted_moves_are_stored_once(evidence: Evidence) -> Iterator[str]:
    yield from (f"A view went back at table {what}" for what in evidence.went_back)
    played = {*evidence.accepted, *games().values_list("id", flat=True)}
    for table_id in played - evidence.written.keys():
        table = games().filter(id=table_id).first()
        people = Seat.objects.filter(table=table_id).exclude(member=None).values("number")
        rows = table.moves.filter(seat__in=people).order_by("version") if table else []
        stored = [(row.version, (row.seat, row.move)) for row in rows]
        accepted = [
            (version, (seat, table.rules.tidy(move) if table else move))
            for version, (seat, move) in sorted(evidence.accepted[table_id].items())
        ]
        if stored != accepted:
            yield f"Table {table_id} stores {len(stored)} moves, not the {len(accepted)} accepted"


def timed_phases_keep_moves_and_drafts(evidence: Evidence) -> Iterator[str]:
    for table_id, by_seat in evidence.written.items():
        table = Table.objects.get(id=table_id)
        for seat, written in by_seat.items():
            stored = table.moves.filter(seat=seat).order_by("version")
            if [row.move for row in stored] != [table.rules.tidy(move) for move in written]:
                yield f"Table {table_id} does not store what seat {seat} wrote"


def timed_phases_last_their_time(evidence: Evidence) -> Iterator[str]:
    tolerance = CLOCK_TOLERANCE_SECONDS * evidence.patience
    for table_id, seconds_over, outages in phases_run_out(evidence):
        if -seconds_over > tolerance * max(1, outages):
            yield f"A phase at table {table_id} ended {-seconds_over:.1f} s early"
        if seconds_over > tolerance * outages + CATCH_UP_SECONDS * evidence.patience:
            yield f"A phase at table {table_id} ended {seconds_over:.1f} s late"


def take_backs_are_stored_once(evidence: Evidence) -> Iterator[str]:
    seen = {(table, *each) for table, own in evidence.take_backs.items() for each in own}
    for table, back_to, _version in seen ^ {
        *TakeBack.objects.values_list("table", "back_to", "version")
    }:
        yield f"Table {table} and its players differ on going back to version {back_to}"


def guests_keep_to_their_table(evidence: Evidence) -> Iterator[str]:
    for table_id, answer in evidence.guests.items():
        if not isinstance(answer, dict) or answer["code"] != "guest":
            yield f"The guest of table {table_id} was let in elsewhere"
        if not games().filter(id=table_id, rated=False).exists():
            yield f"Table {table_id} has a guest, and is no unrated game"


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
        if evidence.results[table.id] != [result for seat in seats if seat.member_id]:
            yield f"Table {table.id} has {result}, and its players saw {evidence.results[table.id]}"


def games_are_rated_once_and_ledgers_add_up(evidence: Evidence) -> Iterator[str]:
    seats = Seat.objects.filter(table__in=games_among_people().filter(rated=True))
    for seat in seats.filter(outcome__change=None):
        yield f"Seat {seat.number} of table {seat.table_id} was not rated"
    ratings = Rating.objects.exclude(_is_extra())
    for rating in ratings.annotate(changes=Sum("outcomes__change", default=0)):
        if not isclose(rating.elo, formulas.START + rating.changes, abs_tol=1e-6):
            yield f"The Elo of member {rating.member_id} is not the sum of its changes"
        if rating.rated_games != seats.filter(member=rating.member_id).count():
            yield f"Member {rating.member_id} has {rating.rated_games} rated games"
    changes = dict(LedgerEntry.objects.values_list("member").annotate(Sum("change")).order_by())
    for member, score in Reputation.objects.values_list("member", "score"):
        if score != rules.START + changes.get(member, 0):
            yield f"The reputation of member {member} is not the sum of its ledger"
    for seat in seats.exclude(pk__in=CountedSeat.objects.values("seat")):
        yield f"Seat {seat.number} of table {seat.table_id} did not count for reputation"
    entries = LedgerEntry.objects.values("member", "table").annotate(count=Count("id")).order_by()
    for twice in entries.filter(count__gt=1):
        yield f"Table {twice['table']} is twice in the ledger of member {twice['member']}"


def outages_cost_nothing(evidence: Evidence) -> Iterator[str]:
    for table_id, seconds in time_lost(evidence):
        if seconds > CLOCK_TOLERANCE_SECONDS * evidence.patience:
            yield f"A clock at table {table_id} lost {seconds:.1f} s to an outage"
    for nap in evidence.naps:
        up, _outages = _time_up(evidence, nap.since, nap.until)
        if nap.charged - up > CLOCK_TOLERANCE_SECONDS * evidence.patience:
            yield f"A clock of the sleeping site lost {nap.charged - up:.1f} s ({nap.fault})"
    for seat in Seat.objects.filter(Q(ran_out_of_time=True) | ~Q(departure=""), table__in=games()):
        yield f"Seat {seat.number} of table {seat.table_id} ran out of time or was expelled"
    for entry in LedgerEntry.objects.filter(worth__lt=0).exclude(_is_extra()):
        yield f"Member {entry.member_id} lost reputation: {entry.kind}"


def clocks_keep_running(evidence: Evidence) -> Iterator[str]:
    for nap in evidence.naps:
        gained = nap.until - nap.since - nap.charged
        if not nap.fault and gained > CLOCK_TOLERANCE_SECONDS * evidence.patience:
            yield f"A clock stood still for {gained:.1f} s while the site slept"
    for table in games_among_people() if evidence.clock_steps else []:
        times = table.moves.order_by("version").values_list("took_ms", flat=True)
        if any(not took and len(list(run)) > MOST_MOVES_IN_NO_TIME for took, run in groupby(times)):
            yield f"The clocks of table {table.id} stood still"


def rounds_are_seated_once(evidence: Evidence) -> Iterator[str]:
    for tournament_id, (entrants, rounds) in evidence.tournaments.items():
        tournament = Tournament.objects.filter(id=tournament_id, state=State.FINISHED).first()
        if tournament is None:
            yield f"Tournament {tournament_id} did not finish"
            continue
        seated = [
            list(Seat.objects.filter(table__round_table__round=round).values_list("member"))
            for round in tournament.seated_rounds.all()
        ]
        if [(len(each), len(set(each))) for each in seated] != [(entrants, entrants)] * rounds:
            yield f"Tournament {tournament_id} seated {seated}"
    for table in Table.objects.filter(origin=Origin.TOURNAMENT, round_table=None):
        yield f"Table {table.id} belongs to no round"


def nothing_that_is_owed_is_lost(evidence: Evidence) -> Iterator[str]:
    yield from (f"{what} never came" for what in evidence.never_came)


def jobs_outlive_their_process(evidence: Evidence) -> Iterator[str]:
    yield from (f"No errand brought about {work!r}" for work in evidence.not_reached)
    yield from (f"The job {name!r} was not done again" for name in evidence.not_done_again)
    for job in Job.objects.exclude(failed_at=None):
        yield f"The job {job.name!r} was given up: {job.last_error}"


def backups_are_whole(evidence: Evidence) -> Iterator[str]:
    """Each is of one moment, and the one that was made after the last game has every move."""
    key, moves = evidence.backup_key, []
    for name, locked in evidence.backups.items():
        try:
            plain = BytesIO(pyrage.decrypt(locked, [pyrage.x25519.Identity.from_str(key)]))
            with archive.reading(plain) as (file, manifest):
                tables, moves, take_backs = (
                    _rows_in(file, manifest, model) for model in (Table, Move, TakeBack)
                )
        except (pyrage.DecryptError, BackupError) as error:
            yield f"The backup {name} cannot be opened: {error}"
            continue
        steps = Counter(row["table_id"] for row in [*moves, *take_backs])
        if any(row["version"] != steps[row["id"]] for row in tables):
            yield f"In the backup {name}, a table does not match its moves"
    of_games = {*games().values_list("id", flat=True)}
    kept = sum(row["table_id"] in of_games for row in moves)
    if kept != (made := Move.objects.filter(table__in=games()).count()):
        yield f"The last backup in the bucket has {kept} of {made} moves"


def _rows_in(file: Any, manifest: archive.Manifest, model: Any) -> list[dict[str, Any]]:
    columns = manifest.tables[model._meta.db_table].columns
    with file.open(archive.rows_name(model._meta.db_table)) as lines:
        return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]


def no_child_process_is_left(evidence: Evidence) -> Iterator[str]:
    yield from evidence.children_left


def clients_catch_up(evidence: Evidence) -> Iterator[str]:
    for number, recovery in enumerate(evidence.recoveries, start=1):
        if recovery.seconds > CATCH_UP_SECONDS * evidence.patience:
            yield f"Fault {number} ({recovery.fault}) took {recovery.seconds:.1f} s"


def nothing_else_goes_wrong(evidence: Evidence) -> Iterator[str]:
    yield from evidence.tracebacks
    for code in evidence.refusals.keys() - FAIR_REFUSALS:
        yield f"A fair request was refused as {code}"


def time_lost(evidence: Evidence) -> Iterator[tuple[str, float]]:
    """For each move that spans outages: what its clock was charged beyond the time the site was up.

    One that spans several gives its mean for each. A step of the clock is an outage of no length.
    """
    for table in games_among_people().exclude(id__in=evidence.written):
        since = _by_the_drills_watch(evidence, table.started_at)
        for made_at, took_ms in table.moves.order_by("version").values_list("made_at", "took_ms"):
            until = _by_the_drills_watch(evidence, made_at)
            up, outages = _time_up(evidence, since, until)
            if outages:
                yield table.id, (took_ms / 1000 - up) / outages
            since = until


def phases_run_out(evidence: Evidence) -> Iterator[tuple[str, float, int]]:
    """For each: how much longer the site was up than the phase should last, and its outages."""
    for table in Table.objects.filter(id__in=evidence.written):
        since = _by_the_drills_watch(evidence, table.started_at)
        for kind, rows in groupby(table.moves.order_by("version"), lambda row: row.move["type"]):
            until = _by_the_drills_watch(evidence, list(rows)[-1].made_at)
            if kind == "answer" and until < evidence.closed_at:
                up, outages = _time_up(evidence, since, until)
                yield table.id, up - table.all_options["seconds"], outages
            since = until


def _by_the_drills_watch(evidence: Evidence, stored: datetime) -> float:
    return stored.timestamp() + (STEP_SECONDS if stored.timestamp() < evidence.began else 0)


def _time_up(evidence: Evidence, since: float, until: float) -> tuple[float, int]:
    """In seconds, and how many outages that leaves out."""
    down = [part for outage in evidence.outages if (part := outage.within(since, until))]
    steps = sum(since <= step <= until for step in evidence.clock_steps)
    return until - since - sum(down), len(down) + steps


CHECKS = [
    accepted_moves_are_stored_once,
    timed_phases_keep_moves_and_drafts,
    timed_phases_last_their_time,
    take_backs_are_stored_once,
    guests_keep_to_their_table,
    games_finish_and_replay,
    games_are_rated_once_and_ledgers_add_up,
    outages_cost_nothing,
    clocks_keep_running,
    rounds_are_seated_once,
    nothing_that_is_owed_is_lost,
    jobs_outlive_their_process,
    backups_are_whole,
    no_child_process_is_left,
    clients_catch_up,
    nothing_else_goes_wrong,
]
