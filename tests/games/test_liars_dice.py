from itertools import product
from random import Random

import pytest

from bench import liars_dice as bench
from games.contract import IllegalMove
from games.shelf.liars_dice import LiarsDice, expert
from games.shelf.liars_dice.bids import CHALLENGE, Bid
from games.shelf.liars_dice.rules import Round, State
from games.shuffle import roll

GAME = LiarsDice()


def table(*hands, bids=(), wild_ones=True):
    state = State("seed", 5, Round(hands, wild_ones, mover=0))
    for bid in bids:
        state = after(state, Bid(*bid).move)
    return state


def after(state, move):
    return GAME.apply(state, state.round.mover, move).state


FIVE_EACH = (1, 2, 4, 4, 5), (1, 3, 4, 6, 6)


@pytest.mark.parametrize(
    ("bids", "wild_ones", "least"),
    [
        ([], True, [None, 1, 1, 1, 1, 1]),
        ([(5, 4)], True, [3, 6, 6, 6, 5, 5]),
        ([(4, 4)], True, [2, 5, 5, 5, 4, 4]),
        ([(5, 4), (3, 1)], True, [4, 7, 7, 7, 7, 7]),
        ([(10, 5)], True, [5, None, None, None, None, 10]),
        ([], False, [1, 1, 1, 1, 1, 1]),
        ([(3, 1)], False, [4, 3, 3, 3, 3, 3]),
    ],
)
def test_the_lowest_bid_on_each_face(bids, wild_ones, least):
    state = table(*FIVE_EACH, bids=bids, wild_ones=wild_ones)
    assert GAME.view(state, 0)["least"] == least
    for face, count in product(range(1, 7), range(12)):
        if (least[face - 1] or 99) <= count <= 10:
            assert after(state, Bid(count, face).move).round.bid == (count, face)
        else:
            with pytest.raises(IllegalMove):
                after(state, Bid(count, face).move)


@pytest.mark.parametrize(
    ("bids", "wild_ones", "loser"),
    [
        ([(5, 4)], True, 1),
        ([(6, 4)], True, 0),
        ([(4, 4)], False, 0),
        ([(2, 4), (2, 1)], True, 0),
        ([(2, 4), (3, 1)], True, 1),
    ],
)
def test_whoever_was_wrong_loses_a_die_and_opens(bids, wild_ones, loser):
    state = after(table(*FIVE_EACH, bids=bids, wild_ones=wild_ones), CHALLENGE)
    assert state.round.hands[loser] == tuple(roll("seed", f"1:{loser}:{n}") for n in range(4))
    assert (len(state.round.hands[1 - loser]), GAME.to_move(state)) == (5, (loser,))
    assert GAME.view(state, None)["reveal"]["hands"] == [list(hand) for hand in FIVE_EACH]


def test_those_who_are_out_are_passed_and_rank_by_how_long_they_lasted():
    state = after(table((2,), (3,), (4,), bids=[(1, 2), (3, 6)]), CHALLENGE)
    assert (GAME.to_move(state), GAME.result(state).ranks) == ((2,), (1, 3, 1))
    state = after(state, Bid(2, 6).move)
    assert GAME.to_move(state) == (0,)
    state = after(state, CHALLENGE)
    assert (GAME.to_move(state), GAME.result(state).ranks) == ((), (1, 3, 2))


def test_the_odds_are_those_of_every_way_that_the_unseen_dice_can_fall():
    odds = GAME.view(table((1, 4, 5), (2, 2), (6, 6)), 0)["odds"]
    falls = [(1, 4, 5, *unseen) for unseen in product(range(1, 7), repeat=4)]
    for face, count in product(range(1, 7), range(8)):
        true = sum(sum(die in (1, face) for die in dice) >= count for dice in falls)
        assert abs(odds[face - 1][count] - 100 * true / len(falls)) < 1
        assert (odds[face - 1][count] in (0, 100)) == (true in (0, len(falls)))


def test_a_spectator_sees_no_dice_before_the_reveal():
    view = GAME.view(table(*FIVE_EACH, bids=[(2, 4)]), None)
    assert (view["hand"], view["reveal"], view["dice_left"]) == ([], None, [5, 5])


def test_strong_does_not_challenge_a_rival_who_has_always_had_what_they_bid():
    honest = Round(((6, 6, 6), (2, 3, 4)), True, 1, ((0, Bid(2, 6)),))
    state = table((5, 5, 5), (2, 3, 4), bids=[(2, 5)])._replace(shown=(honest,) * 4)
    assert GAME.view(state, 1)["odds"][4][2] < 30
    moves = [expert.quick_move([state], 1, Random(seed)) for seed in range(10)]
    assert moves.count(CHALLENGE) < 3


@pytest.mark.very_slow
def test_strong_bluffs_and_beats_a_player_who_only_counts_the_odds():
    won, bluffed = bench.match(bench.likeliest, 40, "test")
    assert sum(won) / len(won) > 0.6
    assert 0.05 < bluffed < 0.5
