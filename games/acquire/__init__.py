"""Acquire: players invest in hotel chains, and the richest at the end wins."""

from importlib import import_module
from random import Random
from typing import cast

from games.acquire import (
    beginner,
    computer,
    disguise,
    fewer_waits,
    fields,
    hiding,
    moves,
    record,
    scoring,
    turns,
    view,
)
from games.acquire.house_rules import OPTIONS, HouseRules
from games.acquire.lesson import FirstGame
from games.acquire.state import State
from games.acquire.tiles import LABELS, TILE_BY_LABEL
from games.contract import About, Json, Move, Result, Seat, ranks_of
from games.levels import Expert
from games.messages import say
from games.options import Options
from games.shuffle import shuffled


class Acquire:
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
    )
    lesson = FirstGame()

    def setup(self, players: int, seed: str, options: Options | None = None) -> State:
        bag = [TILE_BY_LABEL[label] for label in shuffled(LABELS, seed)]
        return turns.deal(players, bag, HouseRules.of(options))

    def turn_number(self, state: State) -> int:
        return state.turns

    @staticmethod
    def computer_move(view: Json, seat: Seat, rng: Random) -> Move:
        return computer.choose(hiding.with_guesses(view, seat), seat, rng)

    def expert(self) -> Expert:
        return cast(Expert, import_module("games.acquire.expert"))

    def progress(self, state: State) -> int:
        return state.progress

    def result(self, state: State) -> Result:
        worths = scoring.net_worths(state)
        return Result(ranks_of(worths), worths)

    easy_move = staticmethod(beginner.choose)
    to_move = staticmethod(moves.to_move)
    legal_moves = staticmethod(moves.legal_moves)
    apply = staticmethod(moves.apply)
    tidy = staticmethod(fields.tidy)
    disguise = staticmethod(disguise.disguise)
    recall = staticmethod(view.recall)
    view = staticmethod(view.view)
    breakdown = staticmethod(scoring.breakdown)
    neutral_move = staticmethod(moves.neutral_move)
    forced_move = staticmethod(fewer_waits.forced_move)
    standing_orders = staticmethod(fewer_waits.standing_orders)
    ordered_move = staticmethod(fewer_waits.ordered_move)
    to_record = staticmethod(record.to_record)
    from_record = staticmethod(record.from_record)
    check_action = staticmethod(record.check_action)
    check_ending = staticmethod(record.check_ending)
