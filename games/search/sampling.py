"""Choosing among moves by playing each to the end in many deals that fit what a seat has seen.

Every move is tried in the same deals, so luck mostly cancels out of the difference between two.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, log, sqrt
from random import Random
from typing import TypeAlias

import numpy as np

from games.contract import Move, Seat
from games.search.compiling import Array
from games.search.experts import Effort, Judgement

Plan: TypeAlias = tuple[int, ...]  # a move, as the steps that a simulator takes to make it
END_OF_PLAN = -9
LONGEST_PLAN = 32

ROUNDS = 12  # of a search; the weakest moves are dropped after each
FEWEST_DEALS, MOST_DEALS = 8, 4000  # in a round
CLEARLY = 3  # standard errors
NEGLIGIBLE = 0.001  # in the chance of winning
# Until the deals say otherwise, a move that the policy plays e times as often is taken to be
# better by TRUST, give or take DOUBT.
TRUST, DOUBT = 0.004, 0.015


@dataclass(frozen=True)
class Playouts:
    """A game's compiled playouts, from the deals that fit one view of a position."""

    # Given plans, a seed and an array to fill with results: the number of steps that it took.
    simulate: Callable[[Array, int, Array], int]
    seats: int
    seconds_a_step: float

    def __call__(self, plans: Array, deals: int, seed: int) -> tuple[Array, float]:
        """The chances of winning by plan, deal and seat, and the seconds that they stand for."""
        results = np.empty((len(plans), deals, self.seats))
        return results, self.simulate(plans, seed, results) * self.seconds_a_step


class Decision:
    """Two plans may make the same move, with different intentions behind it."""

    def __init__(
        self,
        seat: Seat,
        plans: Iterable[Plan],
        proposed: Counter[Plan],
        move_of: Callable[[Plan], Move],
        playouts: Playouts,
    ) -> None:
        distinct = list(dict.fromkeys(plans))
        self.seat, self._steps, self._playouts = seat, as_array(distinct), playouts
        self.moves = [move_of(plan) for plan in distinct]
        self.popularity = [proposed[plan] for plan in distinct]  # with the policy

    def play_out(self, among: Sequence[int], deals: int, seed: int) -> tuple[Array, float]:
        return self._playouts(self._steps[list(among)], deals, seed)


def favourites(proposed: Counter[Plan], most: int) -> list[Plan]:
    return [plan for plan, _ in proposed.most_common(most)]


def as_array(plans: Sequence[Plan]) -> Array:
    array = blank_plans(len(plans))
    for row, plan in zip(array, plans, strict=True):
        row[: len(plan)] = plan
    return array


def blank_plans(count: int) -> Array:
    return np.full((count, LONGEST_PLAN), END_OF_PLAN)


def count_plans(array: Array) -> Counter[Plan]:
    return Counter(tuple(row[: row.index(END_OF_PLAN)]) for row in array.tolist())


def choose(decision: Decision, effort: Effort, rng: Random) -> Move:
    return decision.moves[_best(decision, range(len(decision.moves)), effort, rng)]


def judge(decision: Decision, played: Move, effort: Effort, rng: Random) -> Judgement:
    """The gap is measured in new deals: those that picked the better move would flatter it."""
    best = _best(decision, range(len(decision.moves)), effort.part(0.5), rng)
    if decision.moves[best] == played:
        return Judgement(played)
    ways_to_play_it = [index for index, move in enumerate(decision.moves) if move == played]
    pair = [best, _best(decision, ways_to_play_it, effort.part(0.2), rng)]
    batches, spent, deals = [], 0.0, 5 * FEWEST_DEALS
    while True:
        results, work = decision.play_out(pair, deals, rng.getrandbits(31))
        batches.append(results[1] - results[0])
        gains, spent = np.vstack(batches), spent + work
        gaps = -gains[:, decision.seat]
        loss, error = float(gaps.mean()), float(gaps.std()) / sqrt(len(gaps))
        # A gap that looks real is worth more work than the usual decision gets.
        allowed = effort.seconds * (3 if loss > 1.5 * error else 0.3)
        if spent > allowed or error < max(NEGLIGIBLE, loss / 10) or effort.is_late:
            by_seat = gains.mean(axis=0).tolist()
            return Judgement(decision.moves[best], max(0, loss), CLEARLY * error, by_seat)
        deals = min(MOST_DEALS, ceil(len(gaps) / 2))


def average(views: Sequence[Playouts], effort: Effort, rng: Random) -> list[float]:
    """Each seat's chance of winning, over these views of a position."""

    def play_out(deals: int, seed: int) -> tuple[Array, float]:
        batches = [playouts(blank_plans(1), deals, seed) for playouts in views]
        return np.hstack([results for results, _ in batches]), sum(work for _, work in batches)

    first, work = play_out(FEWEST_DEALS, rng.getrandbits(31))
    deals = max(1, min(MOST_DEALS, int(FEWEST_DEALS * effort.seconds / work)))
    rest, _ = play_out(deals, rng.getrandbits(31))
    return [float(chance) for chance in np.vstack([first[0], rest[0]]).mean(axis=0)]


def _best(decision: Decision, among: Iterable[int], effort: Effort, rng: Random) -> int:
    alive = np.array(list(among))
    at_first, results = len(alive), np.empty((len(alive), 0))
    expected = np.array([TRUST * log(count + 0.5) for count in decision.popularity])
    spent, deals = 0.0, FEWEST_DEALS
    while len(alive) > 1:
        batch, work = decision.play_out(alive.tolist(), deals, rng.getrandbits(31))
        results, spent = np.hstack([results, batch[:, :, decision.seat]]), spent + work
        merits, errors = _merits(results, expected[alive])
        order = np.argsort(-merits, kind="stable")
        if spent >= effort.seconds or effort.is_late:
            return int(alive[order[0]])
        could_be_better = merits + CLEARLY * errors > merits[order[0]] + NEGLIGIBLE
        room = max(2, ceil(at_first * (2 / at_first) ** (1.5 * spent / effort.seconds)))
        kept = [order[0], *(index for index in order[1:] if could_be_better[index])][:room]
        per_playout = work / (len(alive) * deals)
        alive, results = alive[kept], results[kept]
        affordable = int(effort.seconds / ROUNDS / per_playout / len(alive))
        deals = max(FEWEST_DEALS, min(MOST_DEALS, affordable, 2 * results.shape[1]))
    return int(alive[0])


def _merits(results: Array, expected: Array) -> tuple[Array, Array]:
    """Each move's estimated worth, and the standard error of its gap to the best."""
    deals, means = results.shape[1], results.mean(axis=1)
    # A rare large difference may not have turned up in the deals so far.
    variances = (results - results[means.argmax()]).var(axis=1) / deals + (0.3 / deals) ** 2
    weight = DOUBT**2 / (DOUBT**2 + variances.sum() / (len(means) - 1) / 2)
    return weight * means + (1 - weight) * expected, np.sqrt(weight * variances)
