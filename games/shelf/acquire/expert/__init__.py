"""The strong player: a learned policy proposes moves, and playouts choose among them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from games.contract import Move, Seat
from games.levels import Effort, Judgement
from games.search import network, sampling
from games.search.compiling import Array
from games.search.sampling import Decision, Plan, Playouts

from .. import buying, merging, moves, turns
from ..commentary import describe, facts
from ..scoring import net_worths
from ..state import State
from . import knowledge, playouts, policy
from . import simulator as rules
from .plans import move_of, plan_of

__all__ = ["chances", "describe", "facts", "judge", "prepare", "quick_move", "search"]

PROPOSALS = 200
MOST_CANDIDATES = 14
ENDINGS_TRIED = 3  # against a competing bank, where the best ending is not known beforehand
# Players who are weaker than the policy throw more leads away, so a review's chances are raised to
# this power. It was fitted to games between normal players.
SURENESS = 0.6

_POLICIES = network.load(*map(Path(__file__).with_name, ("weights.npy", "evaluation.npy")))


def prepare() -> None:
    search([turns.deal(2, range(rules.SQUARES))], 0, Effort(0.001), Random(0))


def search(states: Sequence[State], seat: Seat, effort: Effort, rng: Random) -> Move:
    return _winning_end(states[-1]) or sampling.choose(_decision(states, seat, rng), effort, rng)


def quick_move(states: Sequence[State], seat: Seat, rng: Random) -> Move:
    if ending := _winning_end(states[-1]):
        return ending
    game, plan = knowledge.as_seen_by(states, seat)[0][0], []
    while True:
        policy.offer_options(game, _POLICIES[0])
        plan.append(int(network.best(_POLICIES[0])))
        if rules.completes_move(game, plan[-1]):
            return move_of(states[-1].phase, tuple(plan))
        rules.step(game, plan[-1])


def chances(state: State, effort: Effort, rng: Random) -> Sequence[float]:
    unused = np.ones((state.players, rules.SQUARES))
    open_hands = _playouts(knowledge.with_open_hands(state), unused)
    softened = [chance**SURENESS for chance in sampling.average([open_hands], effort, rng)]
    return [chance / sum(softened) for chance in softened]


def judge(
    states: Sequence[State], seat: Seat, played: Move, effort: Effort, rng: Random
) -> Judgement:
    return sampling.judge(_decision(states, seat, rng, played), played, effort, rng)


def _decision(states: Sequence[State], seat: Seat, rng: Random, *also: Move) -> Decision:
    state, (games, likelihoods) = states[-1], knowledge.as_seen_by(states, seat)
    proposed = sampling.blank_plans(PROPOSALS)
    playouts.propose(games, _POLICIES, rng.getrandbits(31), proposed)
    popularity: Counter[Plan] = Counter()
    for plan, count in sampling.count_plans(proposed).items():
        popularity[plan_of(move_of(state.phase, plan))] += count  # in any order, it is one purchase
    plans = sampling.favourites(popularity, MOST_CANDIDATES)
    plans += map(plan_of, [*_always_tried(state), *also])
    as_move = partial(move_of, state.phase)
    return Decision(seat, plans, popularity, as_move, _playouts(games, likelihoods))


def _playouts(games: Array, likelihoods: Array) -> Playouts:
    def simulate(plans: Array, seed: int, results: Array) -> int:
        horizon = playouts.HORIZON
        return playouts.play_out(games, _POLICIES, likelihoods, plans, seed, horizon, results)

    return Playouts(simulate, len(likelihoods), playouts.SECONDS_A_STEP)


def _always_tried(state: State) -> list[Move]:
    """Moves that deserve a look even if the policy never thinks of them."""
    if state.phase == "buy":
        endings = [move for lead, move in _endings(state) if lead >= 0 or state.bank_competes]
        return [move_of("buy", (rules.ENOUGH,)), *endings[:ENDINGS_TRIED]]
    if state.phase == "dispose":
        held, most = merging.disposal_limits(state)
        extremes = [(0, 0), (0, held), (most, 0), (most, held - most)]
        return [{"type": "dispose", "trade": trade, "sell": sell} for trade, sell in extremes]
    return moves.legal_moves(state, state.actor)


def _winning_end(state: State) -> Move | None:
    if state.phase != "buy" or state.bank_competes:
        return None
    return next((move for lead, move in _endings(state) if lead > 0), None)


def _endings(state: State) -> list[tuple[int, Move]]:
    """Each last purchase with the mover's lead after it, the best first."""
    endings = []
    for cart in buying.carts(state) if turns.may_end(state) else ():
        worths = list(net_worths(buying.buy(state, cart, [])))
        lead = worths.pop(state.mover) - max(worths)
        endings.append((lead, move_of("buy", (*cart, rules.ANNOUNCE))))
    return sorted(endings, key=lambda ending: -ending[0])
