from datetime import timedelta

import pytest
from django.utils import timezone

from bench.community import habits, targets
from bench.community.habits import QUITTER, RELIABLE, RING, SORE_LOSER, Habits
from bench.community.scores import DAY
from fairtable.tables.models import Table, TableState
from reputation import actions
from reputation.actions import unseal
from reputation.models import LedgerEntry, Thumb
from reputation.queries import ledger

DAYS = 9


def settled(game, members):
    table = Table.objects.create(
        game="acquire", rules_version=1, most_seats=4, rated=False, state=TableState.FINISHED
    )
    seats = [
        table.seats.create(
            member=members[number],
            departure=fate.departure,
            ran_out_of_time=fate.late,
            in_same_absence=fate.in_same_absence,
        )
        for number, fate in game.fates.items()
    ]
    actions.settle(table, seats)
    return table


def test_the_simulation_gives_the_scores_that_the_site_does(clock, new_member, monkeypatch):
    for habit, value in {
        "CONNECTION_FAILS": 0.08,
        "ABSENCES_A_DAY": 0.05,
        "RUNS_OUT_OF_TIME": 0.1,
        "RING_GAMES_A_PAIR": 1,
        "RING_DAYS": 3,
        "TURN_BASED_EVERY": 3,
    }.items():
        monkeypatch.setattr(habits, habit, value)
    kinds = [RELIABLE] * 5 + [QUITTER, SORE_LOSER, SORE_LOSER] + [RING] * 4
    own = Habits(kinds, seed=1)
    games = [*own.public_games(DAYS), *own.turn_based_games(DAYS), *own.ring_games()]
    members, tables, start = [new_member() for _kind in kinds], {}, timezone.now()
    for hour, unseals, game in targets.in_order(games):
        if hour >= DAYS * DAY:
            break
        clock.jump(seconds=(start + timedelta(hours=hour) - timezone.now()).total_seconds())
        if not unseals:
            tables[id(game)] = settled(game, members)
        elif game.thumbs:
            ballot = tables[id(game)].ballot
            Thumb.objects.bulk_create(
                Thumb(
                    ballot=ballot,
                    giver=members[giver],
                    receiver=members[receiver],
                    verdict="down" if red_for else "up",
                    reason=red_for,
                )
                for giver, receiver, red_for in game.thumbs
            )
            unseal(ballot)
    simulated = targets.live(len(kinds), games, DAYS).of
    assert [ledger(member)[0].score for member in members] == [each.score for each in simulated]
    seen = set(LedgerEntry.objects.values_list("kind", flat=True))
    assert seen >= {"left", "expelled", "forgiven", "same_opponents", "same_absence", "red_thumb"}


@pytest.mark.very_slow
def test_the_rules_meet_their_targets():
    figures = targets.measure(seed=101, days=42)
    caught, quitters = figures.quitters_caught
    recovered, lost_connections = figures.recovered
    assert caught >= 0.95 * quitters > 0
    assert figures.reliable_worst_day < 0.01
    assert figures.ring_lead <= 10
    assert recovered == lost_connections > 0
