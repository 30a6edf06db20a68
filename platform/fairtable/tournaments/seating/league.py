"""A schedule made in advance, in which everyone meets everyone as evenly as possible."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from random import Random

import numpy as np

from fairtable.tournaments.seating import turn_order
from fairtable.tournaments.seating.grouping import Costs
from fairtable.tournaments.seating.rounds import AVOIDED, History, grouped
from fairtable.tournaments.seating.values import Pair, Seating, TableSizes, meetings, people_at

# The search is bounded by counts, not by time, so that a seed gives one answer on any machine.
LARGEST_SMALL_LEAGUE = 36
FRESH_STARTS = 8  # for a small league, since an early round can rule out a perfect schedule
SWAPS_A_PLAYER = 10  # after each start
MOST_SWAPS_WEIGHED = 30_000_000  # in all. A large league, for which that is too few, gets none.
# A league of up to this many players may take a few more rounds, if that makes it even.
LARGEST_LENGTHENED = 12
MOST_ROUNDS_ADDED = 2

BYE = -1  # in place of a table's number
# What a schedule should not have, the worst first. The least is 1, for an avoided meeting.
NEVER_MET = 10**9
UNEVEN = 10**3  # times the cube of how often a pair meets


def schedule(
    players: Collection[int],
    sizes: TableSizes,
    rounds: int,
    seed: str,
    *,
    earlier: Sequence[Seating] = (),
    avoiding: Collection[Pair] = (),
) -> list[Seating]:
    """`earlier` are the rounds already played, when the rest must be drawn again."""
    chance = Random(seed)
    is_new = not any(seating.players & set(players) for seating in earlier)
    if sizes.most == 2 and is_new and rounds >= len(players) - 1 >= 1:
        planned = _round_robin(chance.sample(sorted(players), len(players)), sizes, rounds)
    else:
        planned = _searched(sorted(players), sizes, rounds, earlier, avoiding, chance)
    return turn_order.evened(planned, earlier, chance)


def until_all_met(
    players: Collection[int],
    sizes: TableSizes,
    most_rounds: int,
    seed: str,
    *,
    avoiding: Collection[Pair] = (),
) -> list[Seating]:
    """A new league, as long as it must be. Counting seats gives only a lower bound for that."""
    rounds = min(most_rounds, sizes.rounds_to_meet_everyone(len(players)))
    if sizes.most == 2 or len(players) <= sizes.most:
        return schedule(players, sizes, rounds, seed, avoiding=avoiding)
    field, chance = sorted(players), Random(seed)
    planned = _searched(field, sizes, rounds, (), avoiding, chance)
    while len(planned) < most_rounds and 0 in _times_met(field, planned):
        planned = _searched(field, sizes, len(planned) + 1, (), avoiding, chance, planned)
    options = [planned]
    if len(field) <= LARGEST_LENGTHENED:
        for rounds in range(len(planned), min(most_rounds, len(planned) + MOST_ROUNDS_ADDED)):
            if any(_faults(field, options[-1])):
                options.append(_searched(field, sizes, rounds + 1, (), avoiding, chance, planned))
    return turn_order.evened(min(options, key=lambda each: _faults(field, each)), (), chance)


def _times_met(field: Sequence[int], planned: Sequence[Seating]) -> set[int]:
    met = meetings(planned)
    return {met[pair] for pair in combinations(field, 2)}


def _faults(field: Sequence[int], planned: Sequence[Seating]) -> tuple[int, bool]:
    """How far beyond one the pairs differ in their meetings, and whether byes are unequal."""
    times = _times_met(field, planned)
    byes = Counter(player for seating in planned for player in seating.byes)
    return max(0, max(times) - min(times) - 1), len({byes[player] for player in field}) > 1


def _round_robin(players: Sequence[int], sizes: TableSizes, rounds: int) -> list[Seating]:
    """The circle method: one seat stays still, and the others move round by one."""
    circle = list(players)
    still = None if len(players) % 2 else circle.pop()
    planned = []
    for _round in range(rounds):
        tables = [sizes.filled((circle[at], circle[-at])) for at in range(1, len(circle) // 2 + 1)]
        if still is not None or sizes.prefers_computers:
            planned.append(Seating((*tables, (circle[0], still))))
        else:
            planned.append(Seating(tuple(tables), byes=(circle[0],)))
        circle.append(circle.pop(0))
    return planned


def _searched(
    field: Sequence[int],
    sizes: TableSizes,
    rounds: int,
    earlier: Sequence[Seating],
    avoiding: Collection[Pair],
    chance: Random,
    begun: Sequence[Seating] = (),
) -> list[Seating]:
    """Drawn round by round, then evened as a whole. The first start goes on from `begun`."""
    before = History(field, earlier)
    avoided = AVOIDED * before.among(avoiding)
    starts = FRESH_STARTS if len(field) <= LARGEST_SMALL_LEAGUE else 1
    weighed_a_swap = max(1, rounds * len(field) ** 2)
    swaps = min(SWAPS_A_PLAYER * len(field), MOST_SWAPS_WEIGHED // starts // weighed_a_swap)
    found = []
    for start in range(starts):
        planned = [] if start else list(begun)
        history = History(field, [*earlier, *planned])
        while len(planned) < rounds:
            planned.append(grouped(history, sizes, chance, avoided))
            history.add(planned[-1])
        if len(field) <= sizes.most or not planned or swaps < len(field):
            return planned
        numbers = np.array([_table_numbers(seating, field) for seating in planned])
        numbers, excess = _evened(numbers, before.met, avoided, swaps, chance)
        found.append((excess, numbers))
        if excess <= 0:
            break
    _excess, best = min(found, key=lambda each: each[0])
    return [_seating(numbers, field, sizes) for numbers in best.tolist()]


def _table_numbers(seating: Seating, field: Sequence[int]) -> list[int]:
    number_of = {each: at for at, table in enumerate(seating.tables) for each in people_at(table)}
    return [number_of.get(player, BYE) for player in field]


def _seating(numbers: Sequence[int], field: Sequence[int], sizes: TableSizes) -> Seating:
    def at(table: int) -> tuple[int, ...]:
        return tuple(each for each, number in zip(field, numbers, strict=True) if number == table)

    tables = tuple(sizes.filled(at(table)) for table in range(max(numbers) + 1))
    return Seating(tables, at(BYE))


def _cost_of(met: Costs, avoided: Costs) -> Costs:
    """For each pair, given how often it meets."""
    costs: Costs = NEVER_MET * (met == 0) + UNEVEN * met**3 + avoided * met
    return costs


def _evened(
    tables: Costs, met_before: Costs, avoided: Costs, swaps: int, chance: Random
) -> tuple[Costs, int]:
    """The best schedule that it finds, and its cost above that of a perfectly even one.

    `tables[round, player]` is a table's number. This is a tabu search: it makes the best swap of
    two players in any round, even a bad one, and does not undo it for a while. Byes do not move.
    """
    tables = tables.copy()
    is_seated = tables != BYE
    are_seated = is_seated[:, :, None] & is_seated[:, None, :]
    are_two = ~np.eye(tables.shape[1], dtype=bool)
    rests_until = np.zeros(tables.shape, dtype=np.int64)
    best, least = tables.copy(), np.inf
    for swap in range(swaps + 1):
        share = (tables[:, :, None] == tables[:, None, :]) & are_seated
        met = met_before + share.sum(axis=0)
        costs = _cost_of(met, avoided)
        excess = (int(costs[are_two].sum()) - _evenest(met[are_two], avoided[are_two])) // 2
        if excess < least:
            best, least = tables.copy(), excess
        if least <= 0 or swap == swaps:
            break
        parting, meeting = costs - _cost_of(met - 1, avoided), _cost_of(met + 1, avoided) - costs
        together = np.where(share, parting, meeting) * are_two.astype(float)
        cost_at = together @ share  # of one player at the table of another
        moving = cost_at - together - cost_at.diagonal(axis1=1, axis2=2)[:, :, None]
        change = moving + moving.transpose(0, 2, 1)
        is_resting = rests_until > swap
        barred = (is_resting[:, :, None] | is_resting[:, None, :]) & (excess + change >= least)
        change[barred | share | ~are_seated] = np.inf
        if (gain := change.min()) < np.inf:
            chosen = chance.choice(np.flatnonzero(change == gain).tolist())
            at, one, other = np.unravel_index(chosen, change.shape)
            tables[at, [one, other]] = tables[at, [other, one]]
            rests_until[at, [one, other]] = swap + chance.randint(2, 8)
    return best, int(least)


def _evenest(met: Costs, avoided: Costs) -> int:
    """The cost of as many meetings, if no pair had two more than another."""
    each, extra = divmod(int(met.sum()), len(met))
    fewer, more = _cost_of(np.array([each, each + 1]), np.zeros(2, dtype=np.int64)).tolist()
    return int(extra * more + (len(met) - extra) * fewer + each * avoided.sum())
