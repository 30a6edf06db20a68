"""Splits players into tables at the least cost. Here a player is an index into the costs."""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

import networkx  # type: ignore[import-untyped]
import numpy as np
from numpy.typing import NDArray

Costs: TypeAlias = NDArray[np.int64]

NEVER = np.iinfo(np.int64).max
SWAPS_WITHOUT_GAIN = 40  # after which the search stops
# Matching takes cubic time, so in a large field each player is offered only likely opponents.
LARGEST_FULL_MATCHING = 48
LIKELY_OPPONENTS = 8


def cheapest_tables(
    together: Costs, bye: Costs, sizes: Sequence[int], chance: Random
) -> list[list[int]]:
    """`together[a, b]` is the cost of two players sharing a table, and `bye[a]` that of a bye.

    Among equally good answers, it stays near to filling the tables in the players' order.
    """
    if not sizes:
        return []
    if set(sizes) == {2}:
        return _matched(together, bye)
    return _searched(together, bye, sizes, chance)


def _matched(together: Costs, bye: Costs) -> list[list[int]]:
    count = len(together)
    graph = networkx.Graph()
    for player in range(count):
        for other in _likely_opponents(player, together):
            graph.add_edge(player, other, weight=int(together[player, other]))
        if count % 2:
            graph.add_edge(player, count, weight=int(bye[player]))  # `count` stands for the bye
    return sorted(sorted(pair) for pair in networkx.min_weight_matching(graph) if count not in pair)


def _likely_opponents(player: int, together: Costs) -> list[int]:
    others = [other for other in range(len(together)) if other != player]
    if len(together) <= LARGEST_FULL_MATCHING:
        return others
    nearest = sorted(others, key=lambda other: abs(other - player))
    cheapest = sorted(nearest, key=together[player].tolist().__getitem__)
    return nearest[:LIKELY_OPPONENTS] + cheapest[:LIKELY_OPPONENTS]


def _searched(together: Costs, bye: Costs, sizes: Sequence[int], chance: Random) -> list[list[int]]:
    """Tabu search: make the best swap, even a bad one, and leave its players alone for a while."""
    count, byes = len(together), len(sizes)  # those with a bye are one more group, the last
    group = np.repeat(np.arange(byes + 1), [*sizes, count - sum(sizes)])
    cost_in = np.stack([*(together[:, group == at].sum(axis=1) for at in range(byes)), bye], axis=1)
    everyone, rests_until = np.arange(count), np.zeros(count, dtype=np.int64)
    best, above_best, swap, gained_at = group.copy(), 0, 0, 0
    while swap - gained_at < SWAPS_WITHOUT_GAIN and cost_in[everyone, group].any():
        swap += 1
        moving = cost_in[:, group] - together * (group != byes) - cost_in[everyone, group][:, None]
        change = moving + moving.T
        is_resting = rests_until > swap
        barred = (is_resting | is_resting[:, None]) & (above_best + change >= 0)
        change[barred | (group == group[:, None])] = NEVER
        if (least := int(change.min())) == NEVER:
            continue
        first, second = divmod(int(chance.choice(np.flatnonzero(change == least).tolist())), count)
        for leaving, coming in ((first, second), (second, first)):
            if group[leaving] != byes:
                cost_in[:, group[leaving]] += together[:, coming] - together[:, leaving]
            rests_until[leaving] = swap + chance.randint(2, 3 + count // 8)
        group[first], group[second] = group[second], group[first]
        above_best += least
        if above_best < 0:
            best, above_best, gained_at = group.copy(), 0, swap
    return sorted(np.flatnonzero(best == at).tolist() for at in range(byes))
