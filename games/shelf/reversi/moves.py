"""A position, and the one kind of move: placing a disc. A forced pass happens by itself."""

from typing import NamedTuple

from games.base import require_turn
from games.contract import Completes, IllegalMove, Move, Seat, Step
from games.immutable import members
from games.messages import Message, Player, say, say_count

from .board import (
    LABELS,
    SQUARE_BY_LABEL,
    Discs,
    Square,
    discs_on,
    openings,
    trapped,
)

DARK, LIGHT = 0, 1


class State(NamedTuple):
    discs: tuple[Discs, Discs] = (discs_on("d5", "e4"), discs_on("d4", "e5"))  # by seat
    mover: Seat | None = DARK  # nobody, once the game is over
    last: Square | None = None
    flipped: Discs = 0  # by the last move
    opening_moves: str = ""  # played by chance before the game began, as in f5d6c3

    @property
    def counts(self) -> tuple[int, int]:
        return self.discs[DARK].bit_count(), self.discs[LIGHT].bit_count()

    def sides(self, seat: Seat) -> tuple[Discs, Discs]:
        """This seat's discs, and the other's."""
        return self.discs[seat], self.discs[1 - seat]


def to_move(state: State) -> tuple[Seat, ...]:
    return () if state.mover is None else (state.mover,)


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if seat != state.mover:
        return []
    return [{"square": LABELS[square]} for square in members(openings(*state.sides(seat)))]


def neutral_move(state: State, seat: Seat) -> Move:
    """The position picks a move, with no regard to whether it is good."""
    moves = legal_moves(state, seat)
    return moves[state.discs[seat] % 1009 % len(moves)]


def tidy(move: Move) -> Move:
    return {"square": LABELS[_read_square(move)]}


def apply(state: State, seat: Seat, move: Move) -> Step[State]:
    require_turn(to_move(state), seat)
    square, (own, other) = _read_square(move), state.sides(seat)
    if (own | other) >> square & 1:
        raise IllegalMove(say("There is already a disc on %(square)s.", square=LABELS[square]))
    if not (flips := trapped(own, other, square)):
        raise IllegalMove(say("A disc on %(square)s would flip nothing.", square=LABELS[square]))
    own, other = own | flips | 1 << square, other & ~flips
    lines = [_played(seat, square, flips)]
    mover: Seat | None = 1 - seat
    if not openings(other, own):
        if openings(own, other):
            mover = seat
            lines.append(say("%(player)s has no move, and passes.", player=Player(1 - seat)))
        else:
            mover = None
            lines.append(say("Neither player can move, so the game ends."))
    discs = (own, other) if seat == DARK else (other, own)
    return Step(State(discs, mover, square, flips, state.opening_moves), lines, Completes.TURN)


def after_opening(written: str) -> State:
    """The position that a game begins from, once these moves have been played for it."""
    state = State()
    for at in range(0, len(written), 2):
        state = apply(state, state.mover or DARK, {"square": written[at : at + 2]}).state
    return State(state.discs, state.mover, opening_moves=written)


def _read_square(move: Move) -> Square:
    label = move.get("square")
    if isinstance(label, str) and label.strip().lower() in SQUARE_BY_LABEL:
        return SQUARE_BY_LABEL[label.strip().lower()]
    raise IllegalMove(say("There is no such square. Squares run from a1 to h8."))


def _played(seat: Seat, square: Square, flips: Discs) -> Message:
    return say_count(
        "%(player)s plays %(square)s and flips %(count)s disc.",
        "%(player)s plays %(square)s and flips %(count)s discs.",
        flips.bit_count(),
        player=Player(seat),
        square=LABELS[square],
    )
