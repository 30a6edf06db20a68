import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairtable.ratings import formulas
from fairtable.ratings.formulas import Strength, elo_change, leavers_change, victory_points
from games.contract import ranks_of

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


@st.composite
def games(draw, rated_games=None):
    size = draw(st.integers(2, 6))
    experience = st.integers(0, 30) if rated_games is None else st.just(rated_games)
    players = [Strength(draw(st.floats(500, 2500)), draw(experience)) for _ in range(size)]
    return players, ranks_of([draw(st.integers(0, 3)) for _ in range(size)])


@pytest.mark.parametrize(("played", "k"), [(0, 60), (9, 60), (10, 40), (19, 40), (20, 20)])
def test_k_falls_with_experience(played, k):
    assert elo_change([Strength(1500, played), Strength()], [1, 2], 0) == k / 2


def test_four_hundred_points_are_odds_of_ten_to_one():
    assert formulas.expected(1900, 1500) == pytest.approx(10 / 11)


@seeded
@given(games(rated_games=25))
def test_equally_experienced_players_win_just_what_the_others_lose(game):
    players, ranks = game
    changes = [elo_change(players, ranks, seat) for seat in range(len(players))]
    assert sum(changes) == pytest.approx(0, abs=1e-9)


@seeded
@given(games())
def test_a_sole_winner_gains_and_a_sole_loser_loses(game):
    players, ranks = game
    for seat, rank in enumerate(ranks):
        if ranks.count(rank) == 1 and rank in (1, len(ranks)):
            assert (elo_change(players, ranks, seat) > 0) == (rank == 1)


@seeded
@given(games())
def test_the_order_of_the_seats_makes_no_difference(game):
    players, ranks = game
    mirrored = elo_change(players[::-1], ranks[::-1], len(players) - 1)
    assert elo_change(players, ranks, 0) == pytest.approx(mirrored)


@seeded
@given(games())
def test_a_stronger_player_gains_less_from_the_same_result(game):
    (me, *others), ranks = game
    stronger = Strength(me.elo + 50, me.rated_games)
    assert elo_change([stronger, *others], ranks, 0) < elo_change([me, *others], ranks, 0)


@seeded
@given(games())
def test_leaving_costs_at_least_ten_more_than_any_result(game):
    players, ranks = game
    assert leavers_change(players, 0) <= elo_change(players, ranks, 0) - 10 + 1e-9


@seeded
@given(games())
def test_the_players_of_any_game_average_fifty_percent_hits(game):
    _players, ranks = game
    points = sum(victory_points(ranks, seat) for seat in range(len(ranks)))
    assert formulas.hits(points, len(ranks)) == pytest.approx(50)
