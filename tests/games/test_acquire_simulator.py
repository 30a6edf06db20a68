"""The strong player's copy of the rules, against the first, move for move."""

from random import Random
from typing import get_args

import pytest

from games.immutable import members
from games.shelf.acquire import bonuses, scoring
from games.shelf.acquire.expert import knowledge, playouts
from games.shelf.acquire.expert import simulator as rules
from games.shelf.acquire.expert.plans import move_of, plan_of
from games.shelf.acquire.state import Phase
from games.tools.registry import GAMES

ACQUIRE = GAMES["acquire"]
TABLES = [
    (2, {"bank_competes": True}),
    (2, {"bank_competes": True, "bonuses": "three"}),
    (3, {}),
    (4, {}),
    (5, {"bonuses": "three"}),
    (6, {}),
]
FIELDS = (
    *("phase", "mover", "actor", "could_end", "idle_turns", "drawn", "active", "safe"),
    *("tiles", "beside", "sizes", "stock", "held", "cash", "hand_sizes"),
)


def careless_game(players, options, seed, announces=True):
    rng, states, moves = Random(seed), [ACQUIRE.setup(players, str(seed), options)], []
    while due := ACQUIRE.to_move(states[-1]):
        legal = ACQUIRE.legal_moves(states[-1], due[0])
        moves.append(rng.choice([move for move in legal if announces or not move.get("end")]))
        states.append(ACQUIRE.apply(states[-1], due[0], moves[-1]).state)
    return states, moves


def make(game, move, after):
    """The bank's draws come from the first rules, and a choice of one chain makes itself."""

    def step(choice):
        if game.phase == rules.NEXT_DEFUNCT:
            game.bank_holds[game.payouts] = bonuses.bank_shares(after, choice)
        rules.step(game, choice)

    for choice in plan_of(move):
        step(choice)
    while len(chains := list(members(int(rules.chains_to_choose(game))))) == 1:
        step(chains[0])


def choices_in(game):
    if game.phase == rules.PLACE:
        hand = game.hands[game.actor, : game.hand_sizes[game.actor]]
        return {tile for tile in hand if rules.is_playable(game, rules.touching(game, tile))}
    if game.phase == rules.BUY:
        return {chain for chain in range(rules.CHAINS) if rules.can_buy(game, chain)}
    return set(members(int(rules.chains_to_choose(game))))


def compare(players, options, seed):
    states, moves = careless_game(players, options, seed, announces=seed % 2)
    game = knowledge.with_open_hands(states[0])[0]
    for before, move, after in zip(states, moves, states[1:], strict=False):
        assert move_of(before.phase, plan_of(move)) == move
        if before.phase != "dispose":
            firsts = {plan_of(each)[0] for each in ACQUIRE.legal_moves(before, before.actor)}
            assert choices_in(game) == {first for first in firsts if first >= 0}
        make(game, move, after)
        expected = knowledge.with_open_hands(after)[0]
        for name in FIELDS:
            assert game[name].tolist() == expected[name].tolist(), (name, move)
        assert [tuple(game.hands[s, : game.hand_sizes[s]]) for s in range(players)] == [
            *after.hands
        ]
    for payout, chain in enumerate(after.board.active_chains(), start=game.payouts):
        game.bank_holds[payout] = bonuses.bank_shares(after, chain)
    rules.appraise(game)
    assert tuple(game.worth[:players]) == scoring.net_worths(after)
    return {state.phase for state in states}


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_the_simulator_agrees_with_the_rules(seed):
    compare(*TABLES[seed], seed)


@pytest.mark.very_slow
def test_the_simulator_agrees_with_the_rules_in_many_games():
    met = [compare(*TABLES[seed // 2 % len(TABLES)], seed) for seed in range(100, 136)]
    assert set().union(*met) == set(get_args(Phase))


def test_a_sampled_deal_fits_all_that_the_seat_has_seen():
    states, _ = careless_game(4, {}, 4, announces=False)
    for version in range(10, len(states) - 1, 9):
        state, seat = states[version], states[version].actor
        games, likelihoods = knowledge.as_seen_by(states[: version + 1], seat)
        playouts.deal_unseen(game := games[0], likelihoods)
        hands = [set(game.hands[s, : game.hand_sizes[s]]) for s in range(4)]
        in_play = [*(tile for hand in hands for tile in hand), *game.bag[game.drawn :]]
        assert hands[seat] == set(state.hands[seat])
        assert [len(hand) for hand in hands] == [len(hand) for hand in state.hands]
        assert len(set(in_play)) == state.tiles_left + sum(map(len, hands))
        assert not set(in_play) & set(members(state.board.covered()))
        # What really happened is never ruled out, and a dead tile is not held past a refill.
        assert all(likelihoods[s, tile] > 1e-6 for s in range(4) for tile in state.hands[s])
        if state.phase == "place":
            dead = set(members(state.board.dead_squares()))
            assert not dead & hands[state.mover - 1]
