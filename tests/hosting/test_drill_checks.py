"""Each of the drill's checks passes on a sound game, and fails when that game is tampered with."""

from copy import deepcopy
from datetime import timedelta
from io import BytesIO
from unittest.mock import Mock

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from bench.drill import checks
from bench.drill.errands import Errands
from bench.drill.evidence import Evidence, Nap, Outage, Recovery
from fairtable.foundation.background.jobs import KINDS
from fairtable.foundation.background.models import Job
from fairtable.hosting.backup import encryption, stored
from fairtable.ratings.models import Outcome, Rating
from fairtable.tables.models import Move, Origin, Seat, Table, TakeBack
from fairtable.wiring import event_handlers
from reputation.models import CountedSeat, LedgerEntry, Reputation

SECOND = timedelta(seconds=1)


def back_up(evidence):
    recipient, locked = encryption.recipient_of(evidence.backup_key), BytesIO()
    with stored.make(stored.Occasion.DAILY).path.open("rb") as plain:
        encryption.encrypt(plain, locked, recipient)
    return locked.getvalue()


@pytest.fixture
def evidence(transactional_db, settings, tmp_path, new_game, clock):
    settings.DATA_DIR = tmp_path
    game = new_game(2, game="reversi")
    began = game.table.started_at.timestamp()
    clock.advance(seconds=10)
    game.play_to_the_end()
    evidence = Evidence(outages=[Outage(began + 1, began + 2)], recoveries=[Recovery("kill", 4.9)])
    for move in Move.objects.all():
        evidence.accepted[game.id][move.version] = (move.seat, move.move)
    timed = new_game(2, game="categories", rated=False, options={"seconds": 60, "rounds": 3})
    clock.advance(seconds=61)
    evidence.naps = [Nap(began + 10, began + 20, charged=10)]
    timed.play_to_the_end()
    evidence.closed_at = began + 71.5
    Move.objects.filter(table=timed.id, version__gt=2).update(made_at=F("made_at") + SECOND)
    for move in Move.objects.filter(table=timed.id).order_by("version"):
        evidence.written[timed.id][move.seat].append(move.move)
    evidence.guests[timed.id] = {"code": "guest"}
    for each in (game, timed):
        evidence.results[each.id] = [each.view()["result"]] * 2
    evidence.backup_key = encryption.new_key()
    evidence.backups["whole"] = back_up(evidence)
    return evidence


def first(by_table):
    return next(iter(by_table.values()))


def failing(evidence):
    return [check for check in checks.CHECKS if list(check(evidence))]


def longer_outage(evidence):
    began = evidence.outages[0].began
    evidence.outages[0] = Outage(began, began + 3)


def outage_in_the_phase(evidence):
    evidence.outages.append(Outage(evidence.closed_at - 9, evidence.closed_at - 5))


def earlier_start():
    Table.objects.filter(game="categories").update(started_at=F("started_at") - 5 * SECOND)


TAMPERINGS = {
    checks.accepted_moves_are_stored_once: [
        lambda seen: Move.objects.first().delete(),
        lambda seen: Move.objects.filter(version=5).update(seat=F("seat") + 1),
        lambda seen: first(seen.accepted).pop(7),  # stored, but never accepted
        lambda seen: seen.accepted["lost_table"].update({1: (0, {})}),
        lambda seen: seen.went_back.append("abc: 3 after 4"),
    ],
    checks.timed_phases_keep_moves_and_drafts: [
        lambda seen: first(seen.written)[0].pop(),
        lambda seen: first(seen.written)[0][0].update(answers=["A draft that was lost"]),
    ],
    checks.timed_phases_last_their_time: [outage_in_the_phase, lambda seen: earlier_start()],
    checks.take_backs_are_stored_once: [
        lambda seen: seen.take_backs["abc"].add((3, 5)),
        lambda seen: TakeBack.objects.create(table=Table.objects.first(), version=99, back_to=98),
    ],
    checks.guests_keep_to_their_table: [
        lambda seen: seen.guests.update(dict.fromkeys(seen.guests, ())),
        lambda seen: Table.objects.update(rated=True),
    ],
    checks.games_finish_and_replay: [
        lambda seen: Table.objects.update(state="playing", ending=""),
        lambda seen: Seat.objects.update(score=F("score") + 1),
        lambda seen: first(seen.results).pop(),
    ],
    checks.games_are_rated_once_and_ledgers_add_up: [
        lambda seen: Outcome.objects.first().delete(),
        lambda seen: Rating.objects.update(elo=F("elo") + 1),
        lambda seen: Rating.objects.update(rated_games=2),
        lambda seen: Reputation.objects.update(score=F("score") - 1),
        lambda seen: CountedSeat.objects.first().delete(),
    ],
    checks.outages_cost_nothing: [
        longer_outage,
        lambda seen: seen.naps.append(Nap(0, 10, charged=12.1, fault="kill")),
        lambda seen: Seat.objects.update(ran_out_of_time=True),
        lambda seen: LedgerEntry.objects.update(worth=-1),
    ],
    checks.clocks_keep_running: [
        lambda seen: seen.clock_steps.append(0),  # time is frozen here
        lambda seen: seen.naps.append(Nap(0, 10, charged=7.9)),
    ],
    checks.rounds_are_seated_once: [
        lambda seen: seen.tournaments.update(lost=(4, 2)),
        lambda seen: Table.objects.update(origin=Origin.TOURNAMENT),
    ],
    checks.nothing_that_is_owed_is_lost: [lambda seen: seen.never_came.append("A push")],
    checks.jobs_outlive_their_process: [
        lambda seen: seen.not_reached.append("review"),
        lambda seen: seen.not_done_again.append("review"),
        lambda seen: Job.objects.create(name="review", arguments={}, failed_at=timezone.now()),
    ],
    checks.backups_are_whole: [
        lambda seen: seen.backups.clear(),
        lambda seen: seen.backups.update(cut=first(seen.backups)[:-1]),
        lambda seen: Move.objects.first().delete(),
    ],
    checks.no_child_process_is_left: [lambda seen: seen.children_left.append("python")],
    checks.clients_catch_up: [lambda seen: seen.recoveries.append(Recovery("kill", 5.1))],
    checks.nothing_else_goes_wrong: [
        lambda seen: seen.tracebacks.append("Traceback"),
        lambda seen: seen.refusals.update(["illegal"]),
    ],
}


@pytest.mark.slow
def test_every_check_can_fail(evidence):
    assert list(TAMPERINGS) == checks.CHECKS
    assert failing(evidence) == []
    for check, tamperings in TAMPERINGS.items():
        for number, tamper in enumerate(tamperings):
            with transaction.atomic():
                tampered = deepcopy(evidence)
                tamper(tampered)
                assert list(check(tampered)), (check.__name__, number)
                transaction.set_rollback(True)
    Table.objects.update(version=F("version") + 1)
    evidence.backups["torn"] = back_up(evidence)
    assert list(checks.backups_are_whole(evidence))


def test_every_kind_of_job_has_an_errand():
    event_handlers.load()
    assert [name for name in KINDS if not Errands(Mock()).for_work(name)] == []
