"""The strong player, which always makes the move with the highest final score on average.

This module fits `games.levels.Expert` and `games.tools.points.CountsPoints`.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

import numpy as np

from games.contract import Move, Seat
from games.dice import written
from games.levels import Effort, Fact, Judgement
from games.messages import Message, say, say_count
from games.search.estimates import chances_of, judgement_of

from . import boxes, rules
from .boxes import BOXES, NAMES, points
from .log import kept_by
from .rules import State
from .solution import solution

ROUNDING = 1e-6  # moves this close are equal, and then the first is made, which saves a throw
# For each point still to come. A whole game then has its true standard deviation, about 39.
VARIANCE = 6


def prepare() -> None:
    solution()


def search(states: Sequence[State], seat: Seat, effort: Effort, rng: Random) -> Move:
    return quick_move(states, seat, rng)


def quick_move(states: Sequence[State], seat: Seat, rng: Random) -> Move:
    return _best(solution().options(states[-1]))[1]


def expected_scores(state: State) -> list[float]:
    expected = [solution().expected(sheet) for sheet in state.sheets]
    if not state.is_over:
        expected[state.mover] = _best(solution().options(state))[0]
    return expected


def average_score() -> float:
    return solution().expected(boxes.BLANK)


def points_lost(state: State, seat: Seat, played: Move) -> tuple[float, Move]:
    options = solution().options(state)
    most, best = _best(options)
    lost = most - next(value for value, move in options if move == played)
    return (lost, best) if lost > ROUNDING else (0, played)


def chances(state: State, effort: Effort, rng: Random) -> Sequence[float]:
    return _chances(state, expected_scores(state))


def judge(
    states: Sequence[State], seat: Seat, played: Move, effort: Effort, rng: Random
) -> Judgement:
    state = states[-1]
    lost, better = points_lost(state, seat, played)
    return judgement_of(lost, better, seat, expected_scores(state), partial(_chances, state))


def describe(state: State, seat: Seat, move: Move) -> Sequence[Message]:
    if move["type"] == "score":
        return [
            say_count(
                "Score %(count)s point in “%(box)s”.",
                "Score %(count)s points in “%(box)s”.",
                points(state.dice)[BOXES.index(move["box"])],
                box=NAMES[move["box"]],
            )
        ]
    if kept := kept_by(state, move):
        return [say("Keep %(dice)s and throw again.", dice=written(kept))]
    return [say("Throw all five dice again.")]


def facts(state: State, seat: Seat, move: Move) -> Iterator[Fact]:
    if move["type"] == "throw":
        return
    before, after = state.sheet, rules.play(state, move).sheets[seat]
    if boxes.bonus(after) > boxes.bonus(before):
        yield Fact("bonus", 1, say("It earns the bonus."))
    elif boxes.bonus_is_in_reach(before) and not boxes.bonus_is_in_reach(after):
        yield Fact("bonus", -1, say("It puts the bonus out of reach."))
    if state.throws_left:
        yield Fact("throws", -1, say("It leaves a throw unused."))
    if not after[BOXES.index(move["box"])]:
        yield Fact("nothing", -1, say("It gives up a box for no points."))
    if move["box"] == "chance":
        yield Fact("chance", -1, say("It uses up the one box that takes any dice."))


def _best(options: list[tuple[float, Move]]) -> tuple[float, Move]:
    most = max(value for value, _ in options)
    return most, next(move for value, move in options if value > most - ROUNDING)


def _chances(state: State, expected: Sequence[float]) -> list[float]:
    to_come = np.array(expected) - [*map(boxes.total, state.sheets)]
    return chances_of(expected, np.sqrt(VARIANCE * np.maximum(to_come, 0)))
