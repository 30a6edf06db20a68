"""The normal player looks two moves ahead for corners and freedom, and solves the ending."""

from random import Random

from games.contract import Json, Move, Seat
from games.immutable import members

from .board import LABELS, Discs, Square, discs_on, openings, trapped
from .view import MARKS

DEPTH = 2
SOLVED_FROM = 6  # empty squares
ATTENTIVE = 0.6  # the share of its moves for which the easy player looks ahead
WHIM = 3  # in discs

# What things are worth, in moves to choose from.
CORNER, EDGE = 30, 1
DIAGONAL_TO_OPEN_CORNER, BESIDE_OPEN_CORNER = -12, -4
FINAL_DISC = 1000
BEYOND_ANY = 100 * FINAL_DISC

CORNERS = ("a1", "h1", "a8", "h8")
_EDGES = discs_on(*(label for label in LABELS if label[0] in "ah" or label[1] in "18"))
_CORNERS = (
    (discs_on("a1"), discs_on("b2"), discs_on("a2", "b1")),
    (discs_on("h1"), discs_on("g2"), discs_on("h2", "g1")),
    (discs_on("a8"), discs_on("b7"), discs_on("a7", "b8")),
    (discs_on("h8"), discs_on("g7"), discs_on("h7", "g8")),
)


def choose(
    view: Json, seat: Seat, rng: Random, depth: int = DEPTH, solved_from: int = SOLVED_FROM
) -> Move:
    squares = "".join(view["board"])
    own, other = (
        sum(1 << square for square, mark in enumerate(squares) if mark == MARKS[side])
        for side in (seat, 1 - seat)
    )
    empty = len(LABELS) - sum(view["discs"])
    depth = empty if empty <= solved_from else depth
    options = list(members(openings(own, other)))
    rng.shuffle(options)  # the first of equal moves is taken
    best, best_value = options[0], -BEYOND_ANY
    for square in options:
        value = -_search(*_after(own, other, square), depth - 1, -BEYOND_ANY, -best_value)
        if value > best_value:
            best, best_value = square, value
    return {"square": LABELS[best]}


def easy_move(view: Json, seat: Seat, rng: Random) -> Move:
    """It is often tempted by the move that flips the most."""
    if rng.random() < ATTENTIVE:
        return choose(view, seat, rng, solved_from=0)

    def appeal(square: str) -> tuple[bool, float]:
        return square in CORNERS, len(view["options"][square]) + WHIM * rng.random()

    return {"square": max(view["options"], key=appeal)}


def _after(own: Discs, other: Discs, square: Square) -> tuple[Discs, Discs]:
    """The position after a move, as the other player sees it."""
    flips = trapped(own, other, square)
    return other & ~flips, own | flips | 1 << square


def _search(own: Discs, other: Discs, depth: int, alpha: int, beta: int) -> int:
    moves = openings(own, other)
    if not moves:
        if openings(other, own):
            return -_search(other, own, depth, -beta, -alpha)
        return FINAL_DISC * (own.bit_count() - other.bit_count())
    if not depth:
        freedom = moves.bit_count() - openings(other, own).bit_count()
        return freedom + _ground(own, other) - _ground(other, own)
    for square in members(moves):
        alpha = max(alpha, -_search(*_after(own, other, square), depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def _ground(own: Discs, other: Discs) -> int:
    value = EDGE * (own & _EDGES).bit_count()
    for corner, diagonal, beside in _CORNERS:
        if own & corner:
            value += CORNER
        elif not other & corner:
            value += DIAGONAL_TO_OPEN_CORNER * (own & diagonal).bit_count()
            value += BESIDE_OPEN_CORNER * (own & beside).bit_count()
    return value
