"""A move in words, with what it leads to, for hints and reviews."""

from collections.abc import Iterator

from games.contract import Move, Seat
from games.immutable import members
from games.levels import Fact
from games.messages import Message, Player, say, say_count

from . import moves
from .board import LABELS, discs_on, openings
from .moves import State

_DIAGONAL_TO = {"b2": "a1", "g2": "h1", "b7": "a8", "g7": "h8"}
_CORNERS = discs_on(*_DIAGONAL_TO.values())


def describe(state: State, seat: Seat, move: Move) -> list[Message]:
    square = move["square"]
    if discs_on(square) & _CORNERS:
        return [say("Take the corner %(square)s.", square=square)]
    return [say("Play %(square)s.", square=square)]


def facts(state: State, seat: Seat, move: Move) -> Iterator[Fact]:
    rival = Player(1 - seat)
    replies = openings(*moves.apply(state, seat, move).state.sides(1 - seat))
    freedom = say_count(
        "It leaves %(player)s %(count)s move to choose from.",
        "It leaves %(player)s %(count)s moves to choose from.",
        replies.bit_count(),
        player=rival,
    )
    yield Fact("replies", -replies.bit_count(), freedom)
    corner = _DIAGONAL_TO.get(move["square"])
    if corner and not discs_on(corner) & sum(state.discs):
        risk = say("It lies diagonally next to the empty corner %(square)s.", square=corner)
        yield Fact("next to a corner", -1, risk)
    for square in members(replies & _CORNERS):
        gift = say(
            "%(player)s can then take the corner %(square)s.", player=rival, square=LABELS[square]
        )
        yield Fact("corners given", -1, gift)
