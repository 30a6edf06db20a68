"""Reversi: trap the other player's discs to flip them, and have the most at the end."""

from collections.abc import Sequence

from games.base import BaseGame
from games.contract import About, BadRecord, Json, Move, Seat
from games.levels import WithExpert
from games.messages import Message, say
from games.optional import options_in
from games.options import Options, complete

from . import computer, house_rules, notation, view
from . import moves as rules
from .board import LABELS, discs_on
from .lesson import FirstGame
from .moves import State

_OPENING_DISCS = sum(State().counts)
_CORNERS = discs_on(*computer.CORNERS)
_INSIDE = discs_on(*(column + row for column in "bcdefg" for row in "234567"))


class Reversi(BaseGame[State], WithExpert):
    about = About(
        key="reversi",
        name="Reversi",
        players=range(2, 3),
        usual_players=2,
        minutes=15,
        summary=say("Trap your opponent's discs to flip them, and fight for the corners."),
        credits=say("A game from nineteenth-century England, in the public domain."),
        score_label=say("Discs"),
        has_chance=False,
        options=house_rules.OPTIONS,
        has_secrets=False,
        list_order=20,
    )
    lesson = FirstGame()

    def setup(self, players: int, seed: str, options: Options | None = None) -> State:
        if complete(house_rules.OPTIONS, options)["opening"] == "random":
            return rules.after_opening(house_rules.drawn_opening(seed))
        return State()

    def play(self, state: State, seat: Seat, move: Move) -> State:
        return rules.apply(state, seat, move).state

    def scores(self, state: State) -> Sequence[int]:
        return state.counts

    def progress(self, state: State) -> int:
        if state.mover is None:
            return 100
        at_first = _OPENING_DISCS + len(state.opening_moves) // 2
        return 100 * (sum(state.counts) - at_first) // (len(LABELS) - at_first)

    def breakdown(self, state: State) -> Sequence[tuple[Message, Sequence[int]]]:
        regions = (
            (say("In the corners"), _CORNERS),
            (say("Along the edges"), ~(_CORNERS | _INSIDE)),
            (say("Inside"), _INSIDE),
        )
        return [(name, [(d & region).bit_count() for d in state.discs]) for name, region in regions]

    def to_record(self, opening: State, moves: Sequence[tuple[Seat, Move]]) -> Json:
        record = super().to_record(opening, moves)
        del record["players"]  # always two
        if not opening.opening_moves:
            return record
        return {"options": {"opening": "random"}, "opening_moves": opening.opening_moves, **record}

    def from_record(self, record: Json) -> State:
        if options_in(record, house_rules.OPTIONS)["opening"] == "standard":
            return State()
        written = record.get("opening_moves")
        if not isinstance(written, str) or written.lower() not in house_rules.balanced_openings():
            raise BadRecord("`opening_moves` must be one of the balanced openings, as in f5d6c3…")
        return rules.after_opening(written.lower())

    easy_move = staticmethod(computer.easy_move)
    to_move = staticmethod(rules.to_move)
    moves = staticmethod(rules.legal_moves)
    apply = staticmethod(rules.apply)
    tidy = staticmethod(rules.tidy)
    neutral_move = staticmethod(rules.neutral_move)
    from_notation = staticmethod(notation.read)
    view = show = staticmethod(view.view)
    computer_move = staticmethod(computer.choose)
