"""The learned evaluation: a table of values for each way to fill a line or a corner."""

from pathlib import Path

import numpy as np

from games.search.compiling import Array, Record, count_bits, inner

from ..board import SIDE
from .bitboards import openings

WEIGHTS = Path(__file__).with_name("weights.npz")
WEIGHTS_A_DISC = 8  # stored weights are whole eighths of a disc
STAGES = 4

_SHAPES = (
    *([(row, column) for column in range(SIDE)] for row in range(4)),
    *([(row, row + shift) for row in range(SIDE - shift)] for shift in range(4)),
    [(row, column) for row in range(2) for column in range(4)],
    [(row, column) for row in range(3) for column in range(3)],
)
_MOST_MOVES = 40


def _placements(shape: list[tuple[int, int]]) -> list[list[int]]:
    """The squares of a shape in each of its turnings and mirror images."""
    found: dict[frozenset[int], list[int]] = {}
    for mirrored in (shape, [(column, row) for row, column in shape]):
        for _ in range(4):
            mirrored = [(column, SIDE - 1 - row) for row, column in mirrored]
            squares = [SIDE * row + column for row, column in mirrored]
            found.setdefault(frozenset(squares), squares)
    return list(found.values())


def _layout() -> tuple[Array, Array, int]:
    """For each row and way to fill it, what it adds to each placement's number in base three.

    Also where each placement's table begins, and where the last table ends.
    """
    digits, starts, size = [], [], 0
    for shape in _SHAPES:
        for squares in _placements(shape):
            digits.append(np.zeros(SIDE * SIDE, np.uint16))
            digits[-1][squares] = 3 ** np.arange(len(squares))
            starts.append(size)
        size += 3 ** len(shape)
    by_square = np.pad(np.array(digits).T, ((0, 0), (0, _LANES - len(digits))))
    fillings = np.arange(256)[:, None] >> np.arange(SIDE) & 1
    by_row = fillings @ by_square.reshape(SIDE, SIDE, _LANES)
    return by_row.astype(np.uint16), np.array(starts, np.uint16), size


_LANES = 48  # the placements, rounded up to what a processor adds at once
_DIGITS, _STARTS, _MOBILITY = _layout()
_PLACEMENTS = len(_STARTS)
TERMS = _PLACEMENTS + 2
SIZE = _MOBILITY + 2 * _MOST_MOVES
FIELDS = [("weights", "f4", (STAGES, SIZE)), ("terms", "u2", _LANES)]


@inner
def stage(own: int, other: int) -> int:
    return min(STAGES - 1, max(0, count_bits(own | other) - 12) // 13)


@inner
def evaluate(engine: Record, own: int, other: int) -> float:
    """The final lead in discs that the side to move can expect. Leaves its `terms` behind."""
    terms = engine.terms
    for lane in range(_LANES):
        number = np.uint16(0)
        for row in range(SIDE):
            number += _DIGITS[row, own >> SIDE * row & 255, lane]
            number += 2 * _DIGITS[row, other >> SIDE * row & 255, lane]
        terms[lane] = number
    for lane in range(_PLACEMENTS):
        terms[lane] += _STARTS[lane]
    terms[_PLACEMENTS] = _MOBILITY + count_bits(openings(own, other))
    terms[_PLACEMENTS + 1] = _MOBILITY + _MOST_MOVES + count_bits(openings(other, own))
    weights, total = engine.weights[stage(own, other)], np.float32(0)
    for term in range(TERMS):
        total += weights[terms[term]]
    return total  # type: ignore[return-value]
