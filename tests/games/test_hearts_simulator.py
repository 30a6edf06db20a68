"""The strong player's copy of the rules, against the first, move for move."""

from random import Random

import pytest

from games import levels
from games.cards.deck import CARD_BY_LABEL, bits
from games.levels import Effort, Level
from games.shelf.hearts import passing, rounds, tricks
from games.shelf.hearts.expert import knowledge, playouts
from games.shelf.hearts.expert import simulator as rules
from games.tools.registry import GAMES

HEARTS = GAMES["hearts"]


def steps(seed, options=None):
    """Seat 0 plays its highest card. With seed 0 it has all the clubs, and shoots the moon."""
    rng, state = Random(seed), HEARTS.setup(4, str(seed), options)
    if not seed:
        in_order = (tuple(range(52)),) * len(state.decks)
        state = rounds.deal(state._replace(decks=in_order, rounds=((0, 0, 0, 0),) * 3))
    while due := HEARTS.to_move(state):
        legal = HEARTS.legal_moves(state, due[0])
        greedy = state.phase == "play" and due[0] == 0
        move = max(legal, key=lambda m: CARD_BY_LABEL[m["card"]] % 13) if greedy else None
        move = move or rng.choice(legal)
        after = HEARTS.apply(state, due[0], move).state
        yield state, move, after
        state = after


def compare(seed, options):
    game, moons = None, 0
    for before, move, after in steps(seed, options):
        if game is None:
            game = knowledge.as_seen_by(before, 0)[0][0]
            game.hands[:] = [bits(hand) for hand in before.hands]
        assert game.actor == HEARTS.to_move(before)[0]
        if before.phase == "play":
            assert rules.playable(game) == bits(tricks.playable(before))
        for label in move.get("cards") or [move["card"]]:
            rules.step(game, CARD_BY_LABEL[label])
        if len(after.rounds) > len(before.rounds):
            assert (game.phase, tuple(game.totals)) == (rules.OVER, after.totals)
            game, moons = None, moons + (26 in game.taken)
        else:
            assert list(game.hands) == [bits(hand) for hand in after.hands]
            assert tuple(game.taken) == after.taken
    return moons


def test_the_simulator_agrees_with_the_rules():
    moons = [compare(seed, {"jack_of_diamonds": seed % 2 == 1, "limit": 50}) for seed in range(4)]
    assert any(moons)


@pytest.mark.very_slow
def test_the_simulator_agrees_with_the_rules_in_many_games():
    for seed in range(100, 120):
        compare(seed, {"jack_of_diamonds": seed % 2 == 1})


def test_a_sampled_deal_fits_all_that_the_seat_has_seen():
    for state, _, _ in list(steps(1, {"limit": 50}))[::5]:
        seat = HEARTS.to_move(state)[0]
        games, missing = knowledge.as_seen_by(state, seat)
        while not playouts.deal_unseen(game := games.copy()[0], missing):
            pass
        hands = [int(hand) for hand in game.hands]
        assert hands[seat] == bits(state.hands[seat])
        assert sum(hands) + game.played == rules.DECK
        if state.phase == "play":
            assert [hand.bit_count() for hand in hands] == [len(hand) for hand in state.hands]
            passed = bits(state.passed[seat]) & ~game.played
            assert hands[(seat + passing.direction(state)[1]) % 4] & passed == passed
            for other, real in enumerate(state.hands):
                assert not game.lacks[other] & (hands[other] | bits(real))


def test_strong_shoots_the_moon_with_a_hand_that_can():
    winners = "AC KC QC AD KD AS KS AH KH QH JH 10H 3H"
    hand = [CARD_BY_LABEL[label] for label in winners.split()]
    rest = Random(0).sample(sorted(set(range(52)) - set(hand)), 39)
    # The fourth round has no passing.
    opening = HEARTS.setup(4, "")._replace(decks=((*hand, *rest),) * 5, rounds=((5, 7, 7, 7),) * 3)
    state, rng = rounds.deal(opening), Random(0)
    while len(state.rounds) == 3:
        [seat] = HEARTS.to_move(state)
        level = Level.NORMAL if seat else Level.STRONG
        move = levels.choose(HEARTS, level, [state], seat, Effort(0.02), rng)
        state = HEARTS.apply(state, seat, move).state
    assert state.rounds[-1] == (0, 26, 26, 26)
