"""Hearts: avoid taking hearts and the queen of spades. The fewest points win."""

from collections.abc import Sequence

from games.base import BaseGame
from games.cards.deck import read_decks, shuffled_decks, write_decks
from games.contract import About, BadRecord, Json, Move, Seat
from games.levels import WithExpert
from games.messages import GameName, Message, say
from games.optional import options_field, options_in
from games.options import Options

from . import computer, rounds, view
from . import moves as rules
from .house_rules import OPTIONS, HouseRules
from .lesson import FirstGame
from .state import PLAYERS, State, decks_needed


class Hearts(BaseGame[State], WithExpert):
    about = About(
        key="hearts",
        name=GameName("Hearts"),
        players=range(PLAYERS, PLAYERS + 1),
        usual_players=PLAYERS,
        minutes=35,
        summary=say("Dodge the hearts and the queen of spades, or dare to take them all."),
        credits=say("A traditional card game, in the public domain."),
        score_label=say("Points"),
        options=OPTIONS,
        list_order=30,
        more_is_better=False,
        kinds_of_move=(("pass", say("Choosing the cards to pass")),),
    )
    lesson = FirstGame()

    def setup(self, players: int, seed: str, options: Options | None = None) -> State:
        chosen = HouseRules.of(options)
        return rounds.deal(State(shuffled_decks(seed, decks_needed(chosen)), rules=chosen))

    def play(self, state: State, seat: Seat, move: Move) -> State:
        return rules.apply(state, seat, move).state

    def reveals(self, before: State, after: State) -> bool:
        """Cards that are passed stay face down until all have passed."""
        return not before.phase == after.phase == "pass"

    def scores(self, state: State) -> Sequence[int]:
        return state.scores

    def progress(self, state: State) -> int:
        return state.progress

    def breakdown(self, state: State) -> Sequence[tuple[Message, Sequence[int]]]:
        so_far = () if state.phase == "over" else (state.with_jack(state.taken),)
        scored = (*state.rounds, *so_far)
        return [(say("Round %(n)s", n=n), points) for n, points in enumerate(scored, start=1)]

    def deal_fields(self, opening: State, last: State) -> Json:
        return {**options_field(opening.rules.as_options()), "decks": write_decks(opening.decks)}

    def to_record(self, opening: State, moves: Sequence[tuple[Seat, Move]]) -> Json:
        record = super().to_record(opening, moves)
        del record["players"]  # always four
        return record

    def from_record(self, record: Json) -> State:
        chosen = HouseRules.of(options_in(record, OPTIONS))
        decks, needed = record.get("decks"), decks_needed(chosen)
        if not isinstance(decks, list) or len(decks) != needed:
            raise BadRecord(f"`decks` must list {needed} decks, one for each possible round.")
        return rounds.deal(State(read_decks(decks), rules=chosen))

    easy_move = staticmethod(computer.easy_move)
    to_move = staticmethod(rules.to_move)
    moves = staticmethod(rules.legal_moves)
    apply = staticmethod(rules.apply)
    tidy = staticmethod(rules.tidy)
    forced_move = staticmethod(rules.forced_move)
    neutral_move = staticmethod(rules.neutral_move)
    disguise = staticmethod(view.disguise)
    view = show = staticmethod(view.view)
    computer_move = staticmethod(computer.choose)
