"""Hearts: avoid taking hearts and the queen of spades. The fewest points win."""

from collections.abc import Sequence
from importlib import import_module
from typing import cast

from games.contract import About, Json, Result, ranks_of
from games.hearts import beginner, computer, disguise, moves, record, rounds, view
from games.hearts.cards import CARD_BY_LABEL, LABELS
from games.hearts.house_rules import OPTIONS, HouseRules
from games.hearts.state import MOST_ROUNDS as MOST_ROUNDS  # the release had it here too
from games.hearts.state import PLAYERS, State, decks_needed
from games.levels import Expert
from games.messages import Message, say
from games.options import Options
from games.shuffle import shuffled


class Hearts:
    about = About(
        key="hearts",
        name="Hearts",
        players=range(PLAYERS, PLAYERS + 1),
        usual_players=PLAYERS,
        minutes=35,
        summary=say("Dodge the hearts and the queen of spades, or dare to take them all."),
        credits=say("A traditional card game, in the public domain."),
        score_label=say("Points"),
        options=OPTIONS,
        list_order=30,
        more_is_better=False,
    )

    def setup(self, players: int, seed: str, options: Options | None = None) -> State:
        rules = HouseRules.of(options)
        orders = (shuffled(LABELS, seed, deal) for deal in range(decks_needed(rules)))
        decks = tuple(tuple(CARD_BY_LABEL[label] for label in order) for order in orders)
        return rounds.deal(State(decks, rules=rules))

    def expert(self) -> Expert:
        return cast(Expert, import_module("games.hearts.expert"))

    def progress(self, state: State) -> int:
        return state.progress

    def result(self, state: State) -> Result:
        return Result(ranks_of([-score for score in state.scores]), state.scores)

    def breakdown(self, state: State) -> Sequence[tuple[Message, Sequence[int]]]:
        so_far = () if state.phase == "over" else (state.with_jack(state.taken),)
        scored = (*state.rounds, *so_far)
        return [(say("Round %(n)s", n=n), points) for n, points in enumerate(scored, start=1)]

    def check_action(self, state: State, action: Json) -> None:
        """An action claims nothing."""

    easy_move = staticmethod(beginner.choose)
    to_move = staticmethod(moves.to_move)
    legal_moves = staticmethod(moves.legal_moves)
    apply = staticmethod(moves.apply)
    tidy = staticmethod(moves.tidy)
    forced_move = staticmethod(moves.forced_move)
    neutral_move = staticmethod(moves.neutral_move)
    disguise = staticmethod(disguise.disguise)
    view = staticmethod(view.view)
    computer_move = staticmethod(computer.choose)
    to_record = staticmethod(record.to_record)
    from_record = staticmethod(record.from_record)
    check_ending = staticmethod(record.check_ending)
