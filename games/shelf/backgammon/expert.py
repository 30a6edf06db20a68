"""The strong player, and the judge of a review: it looks one roll further than the others.

This module fits `games.levels.Expert`.
"""

from collections.abc import Iterator, Sequence
from random import Random

from games.contract import Move, Seat
from games.levels import Effort, Fact, Judgement
from games.messages import Message, say, say_count

from . import computer
from .board import BAR, OFF, Board, plays
from .notation import read_play
from .state import State

MOVES_A_SECOND = 8  # that are looked at more closely
CLEARLY_WORSE = 0.04  # in the chance of winning the match
NOISE = 0.015  # a smaller gap could be an error of the network
CUBE_NOISE = 0.03  # the worth of the cube is only a rule of thumb


def prepare() -> None:
    """Nothing is compiled."""


def search(states: Sequence[State], seat: Seat, effort: Effort, rng: Random) -> Move:
    return _closely_valued(states[-1], effort)[0][1]


def quick_move(states: Sequence[State], seat: Seat, rng: Random) -> Move:
    return _closely_valued(states[-1], Effort(1))[0][1]


def chances(state: State, effort: Effort, rng: Random) -> Sequence[float]:
    return computer.chances_in_the_match(state)


def judge(
    states: Sequence[State], seat: Seat, played: Move, effort: Effort, rng: Random
) -> Judgement:
    state = states[-1]
    if state.dice is None:
        options = _closely_valued(state, effort)
        value = next(value for value, move in options if move == played)
        return Judgement(options[0][1], options[0][0] - value, CUBE_NOISE)
    if _board_after(state, computer.normal_move(state)) == _board_after(state, played):
        return Judgement(played)
    better = search(states, seat, effort, rng)
    loss = _close_value(state, better) - _close_value(state, played)
    return Judgement(better, loss, NOISE) if loss > 0 else Judgement(played)


def describe(state: State, seat: Seat, move: Move) -> Sequence[Message]:
    if state.dice is None:
        return [_CUBE_ADVICE[move["type"]]]
    return [say("Play %(hops)s.", hops=" ".join(move["hops"]))]


def facts(state: State, seat: Seat, move: Move) -> Iterator[Fact]:
    if state.dice is None:
        return
    (own, other), (own_before, other_before) = _board_after(state, move), state.board
    if hits := other[BAR] - other_before[BAR]:
        words = say_count("It hits %(count)s checker.", "It hits %(count)s checkers.", hits)
        yield Fact("hits", hits, words)
    points = range(OFF + 1, BAR)
    for point in points:
        if own[point] > 1 and own_before[point] < 2:
            yield Fact("points made", 1, say("It makes the %(point)s point.", point=point))
    rearmost_rival = next((BAR - p for p in range(BAR, OFF, -1) if other[p]), BAR)
    if rearmost_rival < BAR and any(own[rearmost_rival + 1 :]):
        blots = sum(own[point] == 1 for point in points if point > rearmost_rival)
        yield Fact("blots", -blots, _blots(blots))


_CUBE_ADVICE = {
    "roll": say("Roll without doubling."),
    "double": say("Offer a double."),
    "take": say("Take the double."),
    "drop": say("Drop the double."),
}


def _blots(count: int) -> Message:
    if not count:
        return say("It leaves no checker alone where it could be hit.")
    return say_count(
        "It leaves %(count)s checker alone.", "It leaves %(count)s checkers alone.", count
    )


def _closely_valued(state: State, effort: Effort) -> list[tuple[float, Move]]:
    if state.dice is None:
        chances = computer.chances_over_every_roll(state, state.mover, state.board)
        return computer.cube_moves(state, chances)
    options = computer.valued(state)
    likely = [move for value, move in options if options[0][0] - value < CLEARLY_WORSE]
    if len(likely) == 1:
        return options
    looked_at = []
    for move in likely[: max(2, round(MOVES_A_SECOND * effort.seconds))]:
        looked_at.append((_close_value(state, move), move))
        if effort.is_late:
            break
    return computer.best_first(looked_at)


def _close_value(state: State, move: Move) -> float:
    (own, other), rival = _board_after(state, move), 1 - state.mover
    theirs = computer.chances_over_every_roll(state, rival, (other, own))
    return 1 - float(computer.played_out(state, rival, theirs, state.cube))


def _board_after(state: State, move: Move) -> Board:
    assert state.dice is not None
    return plays(state.board, state.dice)[read_play(move["hops"])]
