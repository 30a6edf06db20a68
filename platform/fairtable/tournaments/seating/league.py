"""A schedule made in advance, in which everyone meets everyone as evenly as possible."""

from collections.abc import Callable, Collection, Sequence
from random import Random

from fairtable.tournaments.seating import turn_order
from fairtable.tournaments.seating.rounds import AVOIDED, REPEAT, grouped
from fairtable.tournaments.seating.values import Pair, Seating, TableSizes, meetings

# An early round can rule out a perfect schedule. For sixteen at tables of four, three tries in
# four do. So a small league is drawn many times, until this many rounds have been tried.
ROUNDS_TRIED = 400
LARGEST_SMALL_LEAGUE = 36
TURN_ORDER_PASSES = 3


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
        planned = _searched(players, sizes, rounds, earlier, avoiding, chance)
    for turn_pass in range(TURN_ORDER_PASSES):
        for at, seating in enumerate(planned):
            later = planned[at + 1 :] if turn_pass else []
            planned[at] = turn_order.evened(seating, [*earlier, *planned[:at], *later], chance)
    return planned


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
    players: Collection[int],
    sizes: TableSizes,
    rounds: int,
    earlier: Sequence[Seating],
    avoiding: Collection[Pair],
    chance: Random,
) -> list[Seating]:
    extra_costs, field = dict.fromkeys(avoiding, AVOIDED), set(players)

    def draw(other_rounds: Sequence[Seating]) -> Seating:
        return grouped(players, sizes, [*earlier, *other_rounds], chance, None, extra_costs)

    def cost(planned: Sequence[Seating]) -> int:
        met = meetings([*earlier, *planned])
        among_field = [times for pair, times in met.items() if field.issuperset(pair)]
        avoided = sum(met[pair] for pair in avoiding)
        return REPEAT * _unevenness(among_field, len(field)) + AVOIDED * avoided

    tries = max(1, ROUNDS_TRIED // rounds) if len(field) <= LARGEST_SMALL_LEAGUE else 1
    best: list[Seating] = []
    for _try in range(tries):
        planned: list[Seating] = []
        for _round in range(rounds):
            planned.append(draw(planned))
        best = min(best or planned, planned, key=cost)
        if cost(best) < REPEAT:
            return best
    return _with_each_round_redrawn(best, draw, cost)


def _with_each_round_redrawn(
    planned: list[Seating],
    draw: Callable[[Sequence[Seating]], Seating],
    cost: Callable[[Sequence[Seating]], int],
) -> list[Seating]:
    """A round drawn early knew nothing of the later ones."""
    for at in range(len(planned)):
        before, after = planned[:at], planned[at + 1 :]
        redrawn = draw([*before, *after])
        if set(redrawn.byes) == set(planned[at].byes):  # or a second bye could come too soon
            planned = min(planned, [*before, redrawn, *after], key=cost)
    return planned


def _unevenness(times_met: Sequence[int], players: int) -> int:
    """0 when no pair meets more than once more often than another."""
    pairs = max(1, players * (players - 1) // 2)
    each, extra = divmod(sum(times_met), pairs)
    evenest = extra * (each + 1) ** 2 + (pairs - extra) * each**2
    return sum(times**2 for times in times_met) - evenest
