"""Whose move it is, which moves there are, and why any other is refused."""

from games.base import require_turn
from games.contract import Completes, IllegalMove, Move, Seat, Step
from games.messages import Message, say

from . import turns
from .board import BAR, HOME, OFF, Play, after_hop, furthest, plays
from .notation import as_move, read_play, written
from .state import State

_TYPES = {"roll": ("roll", "double"), "answer": ("take", "drop"), "move": ("move",)}
_DUE = {
    "roll": say("You must roll or double now."),
    "answer": say("You must take or drop the double now."),
    "move": say("You must move your checkers now."),
}
_WITHOUT_CHECKERS = {
    "roll": (turns.roll_dice, Completes.NOTHING),
    "double": (turns.double, Completes.NOTHING),
    "take": (turns.take, Completes.ASIDE),
    "drop": (turns.drop, Completes.ASIDE),
}


def to_move(state: State) -> tuple[Seat, ...]:
    if state.phase == "over":
        return ()
    return (1 - state.mover if state.phase == "answer" else state.mover,)


def moves(state: State) -> list[Move]:
    if state.dice is None:
        return [{"type": kind} for kind in _TYPES[state.phase]]
    return [as_move(play) for play in plays(state.board, state.dice)]


def tidy(move: Move) -> Move:
    return as_move(read_play(move["hops"])) if move["type"] == "move" else {"type": move["type"]}


def apply(state: State, seat: Seat, move: Move) -> Step[State]:
    require_turn(to_move(state), seat)
    if (kind := move.get("type")) not in _TYPES[state.phase]:
        raise IllegalMove(_DUE[state.phase])
    lines: turns.Log = []
    if state.dice is None:
        rule, completes = _WITHOUT_CHECKERS[kind]
        return Step(rule(state, lines), lines, completes)
    play = read_play(move.get("hops"))
    if play not in plays(state.board, state.dice):
        raise IllegalMove(_why_not(state, play))
    return Step(turns.move_checkers(state, play, lines), lines, Completes.TURN)


def _why_not(state: State, play: Play) -> Message:
    board = state.board
    for start, end in play:
        (own, other), [hop] = board, written([(start, end)])
        if own[BAR] and start != BAR:
            return say("A checker on the bar must come in before any other moves.")
        if start == OFF or not own[start]:
            return say("You have no checker to play %(hop)s with.", hop=hop)
        if end >= start:
            return say("Checkers move towards your home, so %(hop)s goes the wrong way.", hop=hop)
        if end == OFF and furthest(own) > HOME:
            return say("You can bear off only when all your checkers are home.")
        if end != OFF and other[BAR - end] > 1:
            return say("Your opponent holds the %(point)s point.", point=end)
        board = after_hop(board, (start, end))
    return say(
        "That does not fit the dice. Give one hop for each die, and use as many as you can. "
        "If only one can be used, it must be the higher."
    )
