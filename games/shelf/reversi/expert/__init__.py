"""The strong player: an alpha-beta search over learned patterns, which solves the ending."""

from collections.abc import Sequence
from math import exp
from random import Random
from typing import NamedTuple

import numpy as np

from games.contract import Move, Seat
from games.immutable import members
from games.levels import Effort, Judgement
from games.search.compiling import records

from .. import computer, view
from ..board import LABELS, SQUARE_BY_LABEL, Square, openings, trapped
from ..commentary import describe, facts
from ..moves import State
from . import alpha_beta, patterns
from .alpha_beta import BEYOND_ANY, DISC
from .bitboards import signed

__all__ = ["chances", "describe", "facts", "judge", "prepare", "quick_move", "search"]

SOLVED_FROM = 14  # empty squares, however little effort is allowed
SOLVING_IS_AS_CHEAP = 9  # as a search that stops this many moves short of the end
PLAINLY_BEST, SURE_FROM_DEPTH = 12 * DISC, 8
UNCERTAINTY = 4 * DISC  # of a value that is not exact
# The lead, in discs, that makes a win e times as likely as a loss. Players err, so even a solved
# position is not a sure thing, and the less so the more squares are empty.
TELLING_LEAD, TELLING_LEAD_A_SQUARE = 1.6, 0.56  # fitted to games between normal players
QUICK_DEPTH, QUICK_SOLVED_FROM = 4, 9

_ENGINES = records(alpha_beta.ENGINE, 1)
_ENGINE = _ENGINES[0]
_ENGINE.weights[:] = np.load(patterns.WEIGHTS)["weights"] / patterns.WEIGHTS_A_DISC
_NO_LIMIT = 2**62


class _Verdict(NamedTuple):
    square: Square
    value: int
    depth: int


def prepare() -> None:
    search([State()], 0, Effort(0.001), Random(0))


def search(states: Sequence[State], seat: Seat, effort: Effort, rng: Random) -> Move:
    first, *others = members(openings(*states[-1].sides(seat)))
    return {"square": LABELS[_deepen(states[-1], seat, effort, rng).square if others else first]}


def quick_move(states: Sequence[State], seat: Seat, rng: Random) -> Move:
    return computer.choose(view.view(states[-1], seat), seat, rng, QUICK_DEPTH, QUICK_SOLVED_FROM)


def chances(state: State, effort: Effort, rng: Random) -> Sequence[float]:
    assert state.mover is not None
    chance = _chance(state, _deepen(state, state.mover, effort, rng).value)
    return (1 - chance, chance) if state.mover else (chance, 1 - chance)


def judge(
    states: Sequence[State], seat: Seat, played: Move, effort: Effort, rng: Random
) -> Judgement:
    state = states[-1]
    best = _deepen(state, seat, effort, rng)
    if LABELS[best.square] == played["square"]:  # a second search of it may give another value
        return Judgement(played)
    _ENGINE.most_nodes = _NO_LIMIT
    value = _value(state, seat, SQUARE_BY_LABEL[played["square"]], best.depth, -BEYOND_ANY)
    if value >= best.value:
        return Judgement(played)
    doubt = 0 if best.depth == _empty(state) else UNCERTAINTY
    loss = _chance(state, best.value) - _chance(state, value)
    noise = _chance(state, value + doubt) - _chance(state, value)
    return Judgement({"square": LABELS[best.square]}, loss, noise)


def _empty(state: State) -> int:
    return len(LABELS) - sum(state.counts)


def _chance(state: State, value: int) -> float:
    return 1 / (1 + exp(-value / DISC / (TELLING_LEAD + TELLING_LEAD_A_SQUARE * _empty(state))))


def _deepen(state: State, seat: Seat, effort: Effort, rng: Random) -> _Verdict:
    """Searches one move deeper each time, until the work is used up or the game is solved."""
    squares, empty = list(members(openings(*state.sides(seat)))), _empty(state)
    rng.shuffle(squares)  # the first of equal moves is taken
    _ENGINE.table[:] = 0  # or the answer would depend on earlier searches
    _ENGINE.nodes, allowed = 0, int(effort.seconds / alpha_beta.SECONDS_A_NODE)
    best, depth = _Verdict(squares[0], 0, 0), 0
    while depth < empty:
        depth = depth + 1 if depth + SOLVING_IS_AS_CHEAP < empty else empty
        must_finish = depth == 1 or empty <= SOLVED_FROM
        _ENGINE.most_nodes = _NO_LIMIT if must_finish else allowed
        floor = -BEYOND_ANY
        for square in sorted(squares, key=lambda square: square != best.square):
            if effort.is_late and not must_finish:
                return best
            value = _value(state, seat, square, depth, floor)
            if _ENGINE.nodes > _ENGINE.most_nodes:
                return best
            if value > floor:
                best, floor = _Verdict(square, value, depth), value
        if depth == SURE_FROM_DEPTH < empty - SOLVED_FROM and _is_plain(state, seat, best, squares):
            break
    return best


def _is_plain(state: State, seat: Seat, best: _Verdict, squares: list[Square]) -> bool:
    floor = best.value - PLAINLY_BEST
    others = (square for square in squares if square != best.square)
    return all(_value(state, seat, square, best.depth, floor) <= floor for square in others)


def _value(state: State, seat: Seat, square: Square, depth: int, floor: int) -> int:
    """The value of a move, if it is above the floor."""
    own, other = state.sides(seat)
    flips = trapped(own, other, square)
    after = _ENGINES, signed(other ^ flips), signed(own | flips | 1 << square), depth - 1
    if floor > -BEYOND_ANY and -alpha_beta.search(*after, -floor - 1, -floor) <= floor:
        return floor
    return -alpha_beta.search(*after, -BEYOND_ANY, -floor)
