"""Nothing is hidden in Reversi, so every seat has the same view. See docs/games.md."""

from games.contract import Json, Seat
from games.immutable import members

from .board import LABELS, SIDE, Discs, openings, trapped
from .moves import State

EMPTY, MARKS = ".", "DL"


def view(state: State, seat: Seat | None) -> Json:
    squares = [EMPTY] * len(LABELS)
    for mark, discs in zip(MARKS, state.discs, strict=True):
        for square in members(discs):
            squares[square] = mark
    return {
        "board": ["".join(squares[at : at + SIDE]) for at in range(0, len(LABELS), SIDE)],
        "discs": list(state.counts),
        "to_move": state.mover,
        "last": None if state.last is None else LABELS[state.last],
        "flipped": _labels(state.flipped),
        "options": {} if state.mover is None else _options(*state.sides(state.mover)),
    }


def _options(own: Discs, other: Discs) -> Json:
    squares = members(openings(own, other))
    return {LABELS[square]: _labels(trapped(own, other, square)) for square in squares}


def _labels(discs: Discs) -> list[str]:
    return [LABELS[square] for square in members(discs)]
