"""What each place at a table is worth. Fractions are exact, so that equal totals tie."""

from collections.abc import Callable, Sequence
from fractions import Fraction

PRESETS: dict[str, Callable[[int], list[int]]] = {
    "even": lambda size: list(range(size, 0, -1)),
    "top_heavy": lambda size: [step * (step + 1) // 2 for step in range(size, 0, -1)],
    "wins_only": lambda size: [1] + [0] * (size - 1),
}


def by_place(full_table: Sequence[float], size: int) -> list[Fraction]:
    """The points at a smaller table.

    First and last get what they would at a full one. The places between are spread so that the
    table's average is the same too, or as near as it can be.
    """
    full = [Fraction(str(points)) for points in full_table]
    first, last = full[0], full[-1]
    if size == 1:
        return [first]
    between = [
        _at(full, Fraction(place * (len(full) - 1), size - 1)) for place in range(1, size - 1)
    ]
    missing = sum(full) * Fraction(size, len(full)) - first - last - sum(between)
    towards = first if missing > 0 else last
    if room := sum(towards - points for points in between):
        step = min(Fraction(1), missing / room)
        between = [points + step * (towards - points) for points in between]
    return [first, *between, last]


def for_ranks(full_table: Sequence[float], ranks: Sequence[int]) -> list[Fraction]:
    """Ranks run as in 1, 1, 3. Players who tie share the points of the places that they cover."""
    points = by_place(full_table, len(ranks)) if ranks else []
    return [
        sum(points[rank - 1 : rank - 1 + ranks.count(rank)], Fraction()) / ranks.count(rank)
        for rank in ranks
    ]


def _at(points: Sequence[Fraction], place: Fraction) -> Fraction:
    """The points of a place that lies between two whole ones."""
    whole, part = divmod(place, 1)
    return points[whole] + part * (points[whole + 1] - points[whole])
