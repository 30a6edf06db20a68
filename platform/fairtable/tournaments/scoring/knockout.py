"""Who goes on from a table of a knockout."""

from collections.abc import Collection, Mapping, Sequence

from fairtable.tournaments.scoring.results import Earned
from fairtable.tournaments.seating.values import TableSizes


def places_going_on(people: int, most: int) -> int:
    """Someone goes out at every table with two people, so the field always shrinks."""
    return max(1, min(most, people - 1))


def going_on(
    table: Sequence[tuple[int, Earned]],
    most: int,
    *,
    standing: Mapping[int, int],
    available: Collection[int],
) -> list[int]:
    """`table` has its people in turn order. A tie goes to the better standing, then the later turn.

    A player who left the game, or is no longer available, makes room for the next best.
    """
    if len(table) == 1 and table[0][1].rank != 1:
        return []  # beaten by a computer player
    merits = [
        (earned.rank, standing[player], -turn, player)
        for turn, (player, earned) in enumerate(table)
        if earned.rank is not None and not earned.has_left and player in available
    ]
    return [merit[-1] for merit in sorted(merits)[: places_going_on(len(table), most)]]


def rounds_needed(players: int, sizes: TableSizes, most_going_on: int) -> int:
    rounds = 1
    while players > sizes.most:
        tables = sizes.split(players)
        players += sum(places_going_on(people, most_going_on) - people for people in tables)
        rounds += 1
    return rounds


def enough_going_on(tables: Sequence[int], byes: int, sizes: TableSizes, wanted: int) -> int:
    """More go on than wanted when the next round would be too small for the game."""
    for most in range(wanted, sizes.most):
        if byes + sum(places_going_on(people, most) for people in tables) >= sizes.least:
            return most
    return wanted
