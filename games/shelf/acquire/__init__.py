"""Acquire: players invest in hotel chains, and the richest at the end wins."""

from collections.abc import Sequence
from random import Random

from games.base import BaseGame
from games.contract import About, Json, Move, Seat
from games.levels import WithExpert
from games.messages import say
from games.options import Options
from games.shuffle import shuffled

from . import computer, fewer_waits, hiding, record, scoring, turns, view
from . import moves as rules
from .house_rules import OPTIONS, HouseRules
from .lesson import FirstGame
from .state import State
from .tiles import LABELS, TILE_BY_LABEL


class Acquire(BaseGame[State], WithExpert):
    about = About(
        key="acquire",
        name="Acquire",
        players=record.PLAYERS,
        usual_players=4,
        minutes=45,
        summary=say("Found hotel chains, buy their shares, and cash in when they merge."),
        credits=say(
            "Designed by Sid Sackson. Acquire is a trademark of its owners, "
            "who have not licensed or endorsed this site."
        ),
        score_label=say("Cash"),
        scores_are_money=True,
        options=OPTIONS,
        list_order=10,
        kinds_of_move=(
            ("place", say("Placing a tile")),
            ("buy", say("Buying shares")),
            ("dispose", say("Keeping, trading or selling in a merger")),
            ("found", say("Choosing the chain to found")),
            ("survivor", say("Choosing the chain that survives")),
        ),
    )
    lesson = FirstGame()

    def setup(self, players: int, seed: str, options: Options | None = None) -> State:
        bag = [TILE_BY_LABEL[label] for label in shuffled(LABELS, seed)]
        return turns.deal(players, bag, HouseRules.of(options))

    def turn_number(self, state: State) -> int:
        return state.turns

    def reveals(self, before: State, after: State) -> bool:
        """A turn begins by showing a tile and ends by drawing one. Bonuses show holdings."""
        is_hidden = before.rules.hides_holdings or before.bank_competes
        return before.phase == "place" or after.turns != before.turns or is_hidden

    def computer_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        return computer.choose(hiding.with_guesses(view, seat), seat, rng)

    def play(self, state: State, seat: Seat, move: Move) -> State:
        return rules.apply(state, seat, move).state

    def scores(self, state: State) -> Sequence[int]:
        return scoring.net_worths(state)

    def progress(self, state: State) -> int:
        return state.progress

    easy_move = staticmethod(computer.easy_move)
    to_move = staticmethod(rules.to_move)
    moves = staticmethod(rules.legal_moves)
    apply = staticmethod(rules.apply)
    tidy = staticmethod(rules.tidy)
    disguise = staticmethod(hiding.disguise)
    recall = staticmethod(view.recall)
    view = show = staticmethod(view.view)
    breakdown = staticmethod(scoring.breakdown)
    neutral_move = staticmethod(rules.neutral_move)
    forced_move = staticmethod(fewer_waits.forced_move)
    standing_orders = staticmethod(fewer_waits.standing_orders)
    ordered_move = staticmethod(fewer_waits.ordered_move)
    to_record = staticmethod(record.to_record)
    from_record = staticmethod(record.from_record)
    check_action = staticmethod(record.check_action)
    check_ending = staticmethod(record.check_ending)
