"""A move in words, with what it leads to, for hints and reviews."""

from games.contract import Move, Seat
from games.immutable import members
from games.messages import Message, Player, say, say_count
from games.reversi import moves
from games.reversi.board import LABELS, discs_on, openings
from games.reversi.moves import State

_CORNERS = discs_on("a1", "h1", "a8", "h8")


def describe(state: State, seat: Seat, move: Move) -> list[Message]:
    square, rival = move["square"], Player(1 - seat)
    replies = openings(*moves.apply(state, seat, move).state.sides(1 - seat))
    sentences = [
        say("Take the corner %(square)s.", square=square)
        if discs_on(square) & _CORNERS
        else say("Play %(square)s.", square=square),
        say_count(
            "It leaves %(player)s %(count)s move to choose from.",
            "It leaves %(player)s %(count)s moves to choose from.",
            replies.bit_count(),
            player=rival,
        ),
    ]
    return sentences + [
        say("%(player)s can then take the corner %(square)s.", player=rival, square=LABELS[corner])
        for corner in members(replies & _CORNERS)
    ]
