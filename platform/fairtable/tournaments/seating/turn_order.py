"""Evens out who plays first, second and last."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations
from random import Random

import numpy as np
from numpy.typing import NDArray

from fairtable.tournaments.seating.values import Seating, TurnOrder

LAST = 60  # the lateness of the last turn. It divides evenly at tables of two to six.
LARGEST_EVENED = 6  # every order is tried, so a party game's is left to chance
SAME_TURN_AGAIN = 4 * LAST**2
PASSES = 3  # over several rounds, so that the early ones can allow for the late


def evened(planned: Sequence[Seating], earlier: Iterable[Seating], chance: Random) -> list[Seating]:
    turns = _Turns()
    for table in (table for seating in earlier for table in seating.tables):
        turns.count(table, 1)
    rounds = [list(seating.tables) for seating in planned]
    for passes_done in range(PASSES if len(planned) > 1 else 1):
        for tables in rounds:
            for at, table in enumerate(tables):
                if passes_done:
                    turns.count(table, -1)
                tables[at] = turns.best_order(chance.sample(table, len(table)))
                turns.count(tables[at], 1)
    return [replace(each, tables=tuple(new)) for each, new in zip(planned, rounds, strict=True)]


class _Turns:
    """Each player should have every turn equally often, and be early as much as late."""

    def __init__(self) -> None:
        self._times = defaultdict[tuple[int | None, int], int](int)  # by player and lateness
        self._lateness = defaultdict[int | None, int](int)  # in all

    def count(self, table: TurnOrder, times: int) -> None:
        for player, lateness in zip(table, _latenesses(len(table)), strict=True):
            if player is not None:
                self._times[player, lateness] += times
                self._lateness[player] += times * lateness

    def best_order(self, players: Sequence[int | None]) -> TurnOrder:
        size = len(players)
        if size > LARGEST_EVENED:
            return tuple(players)
        costs = [
            SAME_TURN_AGAIN * self._times[player, lateness]
            + (self._lateness[player] + lateness) ** 2
            for lateness in _latenesses(size)
            for player in players
        ]
        best = _orders(size)[np.array(costs)[_orders(size)].sum(axis=1).argmin()]
        return tuple(players[at % size] for at in best.tolist())


@cache
def _orders(size: int) -> NDArray[np.int64]:
    """Each turn order, as positions in a list that has every player for one turn after another."""
    return np.array(list(permutations(range(size))), dtype=np.int64) + size * np.arange(size)


@cache
def _latenesses(size: int) -> list[int]:
    return (
        [2 * LAST * turn // (size - 1) - LAST for turn in range(size)] if size > 1 else [0] * size
    )
