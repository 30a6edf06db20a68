"""Splits players into tables at the least cost. Here a player is an index into the costs."""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Costs: TypeAlias = NDArray[np.int64]

NEVER = np.iinfo(np.int64).max
SWAPS_WITHOUT_GAIN = 40  # after which the search stops
# Matching takes cubic time, so in a large field each player is offered only likely opponents.
LARGEST_FULL_MATCHING = 48
LIKELY_OPPONENTS = 8
MOST_MOVERS = 24  # of a larger field, whose swaps are weighed at each step


def cheapest_tables(
    together: Costs, bye: Costs, sizes: Sequence[int], chance: Random
) -> list[list[int]]:
    """`together[a, b]` is the cost of two players sharing a table, and `bye[a]` that of a bye.

    Among equally good answers, it stays near to filling the tables in the players' order.
    """
    if not sizes:
        return []
    are_pairs = set(sizes) == {2}
    if are_pairs and len(together) <= LARGEST_FULL_MATCHING:
        return _matched(together, bye)
    tables = _searched(together, bye, sizes, chance)
    if are_pairs and any(together[one, other] for one, other in tables):
        return _matched(together, bye)
    return tables


def _matched(together: Costs, bye: Costs) -> list[list[int]]:
    import networkx  # type: ignore[import-untyped]  # slow to load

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
    at_tables = np.add.reduceat(together[:, : sum(sizes)], np.cumsum([0, *sizes[:-1]]), axis=1)
    cost_in = np.column_stack([at_tables, bye])
    everyone, rests_until = np.arange(count), np.zeros(count, dtype=np.int64)
    best, above_best, swap, gained_at = group.copy(), 0, 0, 0
    while swap - gained_at < SWAPS_WITHOUT_GAIN and (own := cost_in[everyone, group]).any():
        swap += 1
        movers = _movers(own, chance)
        theirs, is_seated, is_resting = group[movers], group != byes, rests_until > swap
        change = cost_in[movers][:, group] + cost_in[:, theirs].T - own[movers, None] - own
        change -= together[movers] * (is_seated[movers, None].astype(np.int64) + is_seated)
        barred = (is_resting | is_resting[movers, None]) & (change >= -above_best)
        change[barred | (group == theirs[:, None])] = NEVER
        if (least := int(change.min())) == NEVER:
            continue
        mover, second = divmod(chance.choice(np.flatnonzero(change == least).tolist()), count)
        first = movers[mover]
        for leaving, coming in ((first, second), (second, first)):
            if group[leaving] != byes:
                cost_in[:, group[leaving]] += together[:, coming] - together[:, leaving]
            rests_until[leaving] = swap + chance.randint(2, 3 + count // 8)
        group[first], group[second] = group[second], group[first]
        above_best += least
        if above_best < 0:
            best, above_best, gained_at = group.copy(), 0, swap
    return sorted(np.flatnonzero(best == at).tolist() for at in range(byes))


def _movers(own: Costs, chance: Random) -> NDArray[np.int64]:
    """Everyone, or in a large field some of those whose place costs most."""
    if len(own) <= 2 * MOST_MOVERS:
        return np.arange(len(own))
    turned = np.roll(np.arange(len(own)), chance.randrange(len(own)))  # so that equals take turns
    costliest = turned[np.argsort(-own[turned], kind="stable")[: MOST_MOVERS // 2]]
    unhappy = turned[own[turned] > 0][: MOST_MOVERS // 2]
    return np.concatenate([costliest, unhappy])
