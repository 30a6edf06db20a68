"""Seats one round."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

import numpy as np

from fairtable.tournaments.seating import foresight, turn_order
from fairtable.tournaments.seating.grouping import Costs, cheapest_tables
from fairtable.tournaments.seating.values import Pair, Seating, TableSizes, people_at

# What a seating should not have, the worst first. Each outweighs any amount of those below it.
EXTRA_BYE = 10**14
REPEAT = 10**9
LEVEL_GAP = 20  # times the square of the gap
AVOIDED = 1
# With no levels the seating looks like a draw, so a few repeats give nobody's list away.
AVOIDED_IN_A_DRAW = 3 * REPEAT  # and more in each round, as repeats grow more costly


class History:
    """The meetings and byes of these players so far. The arrays are in the order of `field`."""

    def __init__(self, players: Collection[int], rounds: Iterable[Seating]) -> None:
        self.field = sorted(players)
        self._index = {player: at for at, player in enumerate(self.field)}
        self.met = self.among(())
        self.byes = np.zeros(len(players), dtype=np.int64)
        self.known: set[int] = set()
        for seating in rounds:
            self.add(seating)

    def add(self, seating: Seating) -> None:
        self.met += self.among(
            pair for table in seating.tables for pair in combinations(people_at(table), 2)
        )
        self.byes[[self._index[each] for each in seating.byes if each in self._index]] += 1
        self.known |= seating.players

    def among(self, pairs: Iterable[Pair]) -> Costs:
        """1 for each of the pairs, in both orders."""
        index, marked = self._index, np.zeros((len(self.field),) * 2, dtype=np.int64)
        here = [(index[one], index[other]) for one, other in pairs if {one, other} <= index.keys()]
        if here:
            ones, others = zip(*here, strict=True)
            marked[ones, others] = marked[others, ones] = 1
        return marked


def seat_round(
    players: Collection[int],
    sizes: TableSizes,
    earlier: Sequence[Seating],
    seed: str,
    levels: Mapping[int, int] | None = None,
    avoiding: Collection[Pair] = (),
    rounds_after: int = 0,
) -> Seating:
    """Players of a like level sit together, from level 0 at the first table.

    Levels outweigh avoiding, so that a block is no way to dodge a rival.
    """
    chance = Random(seed)
    weight = AVOIDED_IN_A_DRAW + REPEAT * len(earlier) if levels is None else AVOIDED
    history = History(players, earlier)
    avoided = weight * history.among(avoiding)
    seating = grouped(history, sizes, chance, avoided, levels, rounds_after)
    return turn_order.evened([seating], earlier, chance)[0]


def grouped(
    history: History,
    sizes: TableSizes,
    chance: Random,
    extra_costs: Costs,
    levels: Mapping[int, int] | None = None,
    rounds_after: int | None = None,
) -> Seating:
    """Who sits with whom, in no turn order yet. With `rounds_after`, it leaves room for those."""
    level_of = levels or dict.fromkeys(history.field, 0)
    order = sorted(chance.sample(history.field, len(history.field)), key=level_of.__getitem__)
    level = np.array([level_of[player] for player in order], dtype=np.int64)
    index = np.searchsorted(history.field, order)
    together = (REPEAT * history.met + extra_costs)[index][:, index]
    together += LEVEL_GAP * (level - level[:, None]) ** 2
    bye = EXTRA_BYE * history.byes[index] + _bye_costs(order, level, history.known)
    groups = cheapest_tables(together, bye, sizes.split(len(order)), chance)
    if rounds_after is not None:
        groups = _looking_ahead(groups, together, bye, rounds_after)
    seated = {at for group in groups for at in group}
    return Seating(
        tables=tuple(sizes.filled(order[at] for at in group) for group in groups),
        byes=tuple(player for at, player in enumerate(order) if at not in seated),
    )


def _looking_ahead(
    groups: foresight.Tables, together: Costs, bye: Costs, rounds_after: int
) -> foresight.Tables:
    pair_costs, bye_costs = together.tolist(), bye.tolist()

    def cost(tables: foresight.Tables) -> int:
        pairs = sum(pair_costs[a][b] for table in tables for a, b in combinations(table, 2))
        return int(pairs - sum(bye_costs[player] for table in tables for player in table))

    strangers = [
        frozenset(other for other, each in enumerate(costs) if each < REPEAT and other != player)
        for player, costs in enumerate(pair_costs)
    ]
    byes_had = [each // EXTRA_BYE for each in bye_costs]
    return foresight.without_dead_end(groups, strangers, byes_had, rounds_after, cost)


def _bye_costs(order: Sequence[int], level: Costs, known: Collection[int]) -> Costs:
    """A bye goes to the lowest level, and not to a late arrival, who came to play."""
    is_new = np.array([bool(known) and player not in known for player in order], dtype=np.int64)
    costs: Costs = REPEAT // 2 * is_new + 4 * LEVEL_GAP * (level.max(initial=0) - level) ** 2
    return costs
