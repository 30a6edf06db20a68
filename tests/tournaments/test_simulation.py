"""Random tournaments of every format, with no-shows, leavers and late arrivals."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from fairtable.foundation.limits import rates
from fairtable.foundation.refused import Refused
from fairtable.play import actions as play
from fairtable.play.actions import score_as_it_stands
from fairtable.play.moving import loading
from fairtable.tournaments.actions import entering, running, tables
from fairtable.tournaments.models import Format
from fairtable.tournaments.scoring import PRESETS, by_place
from games.tools.registry import GAMES
from tests.hosting.inputs import LONGER
from tests.support.tournaments import ELSEWHERE, Contest, people

MEMBERS, MOST_STEPS = 20, 200


@pytest.mark.slow
def test_a_few_tournaments_end_with_consistent_standings(simulate):
    for seed in range(len(Format.values)):
        simulate(seed)


@pytest.mark.very_slow
@pytest.mark.parametrize("first", range(0, 100 * LONGER, 25))
def test_a_hundred_do(simulate, first):
    for seed in range(first, first + 25):
        simulate(seed)


@pytest.fixture
def simulate(organiser, new_member, clock, monkeypatch):
    monkeypatch.setattr(loading, "remember", loading.keep)
    members = [new_member() for _ in range(MEMBERS)]

    def run(seed):
        rates.forget_all()
        chance = Random(seed)
        contest = announce(organiser, members, Format.values[seed % 4], chance).start()
        for _step in range(MOST_STEPS):
            if contest.state != "running":
                break
            come_and_go(contest, members, chance)
            play_on(contest, clock, chance)
        assert contest.state == "finished", seed
        require_consistent(contest.card, seed)

    return run


def announce(organiser, members, format, chance):
    game = chance.choice([ELSEWHERE] * 4 + ["acquire", "hearts", "reversi"])
    size = chance.choice(range(2, 7) if game is ELSEWHERE else GAMES[game].about.players)
    rounds = chance.randint(1, 4)
    return Contest(
        organiser,
        chance.sample(members, chance.randint(4, 14)),
        game,
        by_program=False,
        format=format,
        table_size=size,
        rounds=rounds,
        points=chance.choice(list(PRESETS)),
        best_results=chance.choice([None, None, chance.randint(1, rounds)]),
        divisions=chance.choice([1, 1, 2]),
        final_table=chance.random() < 0.5,
        prefers_computers=chance.random() < 0.3,
    )


def come_and_go(contest, members, chance):
    for action in (entering.join, entering.leave, entering.check_in):
        with suppress(Refused):
            action(chance.choice(members), contest.id)


def play_on(contest, clock, chance):
    for table in contest.tables:
        if table.row.state == "waiting":
            for member in (member for member in people(table) if chance.random() < 0.9):
                with suppress(Refused):
                    tables.say_ready(member, contest.id)
    clock.advance(minutes=2, sweep=False)
    played = [table for table in contest.tables if table.row.state == "playing"]
    for table in played:
        if table.row.game_id:
            finish_game(table, chance)
        else:
            contest.type_result(table, [chance.randint(0, 4) for _player in table.players])
    if contest.tournament.next_round_at and not played:
        clock.advance(minutes=30, sweep=False)
    running.advance(contest.id)
    with suppress(Refused):
        contest.seat_real_tables()


def finish_game(table, chance):
    """A few moves, so that scores differ. Then someone may leave, and the game is stopped."""
    game_id = table.row.game_id
    snapshot, seated = loading.load(game_id), [player.entry for player in table.players]
    for _move in range(chance.randint(0, 5)):
        for seat in snapshot.people_to_move()[:1]:
            move = chance.choice(snapshot.terms.rules.legal_moves(snapshot.position, seat))
            snapshot = play.move(seated[seat].member, game_id, snapshot.version, move)
    for seat in snapshot.people_playing():
        if chance.random() < 0.15 and snapshot.is_playing:
            snapshot = play.leave(seated[seat].member, game_id)
    score_as_it_stands(game_id)


def require_consistent(card, seed):
    """Works the points out again from the games' own seats, and compares."""
    tournament, won = card.tournament, {}
    for number, each in enumerate(card.rounds, start=1):
        assert (each.row.number, each.row.state) == (number, "over"), seed
        seats = Counter(player.entry for player in each.players if player.entry)
        assert set(seats.values()) <= {1}, seed
        average = Fraction(sum(tournament.points), len(tournament.points))
        for player in each.byes:
            worth = average if tournament.format == Format.NIGHT else tournament.points[0]
            won.setdefault(player.entry.pk, []).append(worth)
        for table in each.tables:
            played = [player for player in table.players if not player.place.is_absent]
            require_same_as_game(table, played, seed)
            ranks = [player.place.rank for player in played]
            for player in (player for player in played if player.entry):
                ahead = sum(rank < player.place.rank for rank in ranks)
                tied = ranks.count(player.place.rank)
                shared = by_place(tournament.points, len(played))[ahead : ahead + tied]
                won.setdefault(player.entry.pk, []).append(Fraction(sum(shared), tied))
    ranked = [standing for division in card.standings.values() for standing in division]
    seated = {p.entry.pk for each in card.rounds for p in each.players if p.entry}
    assert sorted(standing.player for standing in ranked) == sorted(seated), seed
    for standing in ranked:
        best = sorted(won.get(standing.player, []), reverse=True)[: tournament.best_results]
        assert standing.points == sum(best), seed
    for division in card.standings.values():
        ranks = [standing.rank for standing in division]
        assert ranks == [1 + sum(other < rank for other in ranks) for rank in ranks], seed
        if tournament.format != Format.KNOCKOUT and not tournament.has_final:
            totals = [standing.points for standing in division]
            assert totals == sorted(totals, reverse=True), seed
    if tournament.format == Format.KNOCKOUT:
        fields = [{p.entry for p in each.players if p.entry} for each in card.rounds]
        assert all(later < earlier for earlier, later in pairwise(fields)), seed


def require_same_as_game(table, played, seed):
    if table.row.game:
        seats = list(table.row.game.seats.all())
        assert [seat.name for seat in seats] == [player.name for player in played], seed
        stayed = [p.place.rank for p, seat in zip(played, seats, strict=True) if not seat.departure]
        for player, seat in zip(played, seats, strict=True):
            assert seat.rank in (None, player.place.rank), seed
            assert not seat.departure or player.place.rank > max(stayed, default=0), seed
