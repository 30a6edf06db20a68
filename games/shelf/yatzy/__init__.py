"""Yatzy, by the Scandinavian rules: five dice, three throws, and fifteen boxes to fill."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from games.base import BaseGame
from games.contract import About, Completes, Json, Move, Seat, Step
from games.dice import check_dice
from games.levels import WithExpert
from games.messages import Message, say

from . import boxes, computer, log, rules
from .lesson import FirstGame
from .rules import State
from .view import state_in, view_of


class Yatzy(BaseGame[State], WithExpert):
    about = About(
        key="yatzy",
        name="Yatzy",
        players=range(1, 9),
        usual_players=2,
        minutes=10,
        minutes_a_player=5,
        summary=say("Throw five dice, keep the ones you like, and fill your score sheet."),
        credits=say("A traditional game, in the public domain."),
        score_label=say("Points"),
        has_secrets=False,
        list_order=70,
        has_daily_challenge=True,
        kinds_of_move=(
            ("throw", say("Choosing the dice to keep")),
            ("score", say("Choosing a box")),
        ),
    )
    lesson = FirstGame()
    needs_numba = False

    def setup(self, players: int, seed: str) -> State:
        return rules.opening(players, seed)

    def to_move(self, state: State) -> Sequence[Seat]:
        return () if state.is_over else (state.mover,)

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        return rules.moves(state)

    def play(self, state: State, seat: Seat, move: Move) -> State:
        return rules.play(state, move)

    def apply(self, state: State, seat: Seat, move: Move) -> Step[State]:
        step = super().apply(state, seat, move)
        return replace(step, completes=Completes.NOTHING) if step.state.throw else step

    def refusal(self, state: State, seat: Seat, move: Move) -> Message:
        return rules.why_not(state, move)

    def narrate(self, before: State, seat: Seat, move: Move, after: State) -> Sequence[Message]:
        return log.lines(before, move, after)

    def disguise(self, state: State, seat: Seat | None, rng: Random) -> State:
        return state._replace(seed=str(rng.random()))

    def scores(self, state: State) -> Sequence[int]:
        return [*map(boxes.total, state.sheets)]

    def progress(self, state: State) -> int:
        return 100 * state.turn // state.turns

    def breakdown(self, state: State) -> Sequence[tuple[Message, Sequence[int]]]:
        rows = [
            (name, [sheet[box] or 0 for sheet in state.sheets])
            for box, name in enumerate(boxes.NAMES.values())
        ]
        rows.insert(boxes.UPPER, (say("Bonus"), [*map(boxes.bonus, state.sheets)]))
        return rows

    def neutral_move(self, state: State, seat: Seat) -> Move:
        return computer.highest_box(state)

    def computer_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        return computer.normal_move(state_in(view))

    def easy_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        return computer.easy_move(state_in(view), rng)

    def deal_fields(self, opening: State, last: State) -> Json:
        return {"seed": opening.seed, "dice": _dice(last)}

    def check_ending(self, state: State, record: Json) -> None:
        super().check_ending(state, record)
        check_dice(record, _dice(state))

    tidy = staticmethod(rules.tidy)
    view = show = staticmethod(view_of)  # `offers` and `throws_left` give the legal moves


def _dice(state: State) -> dict[str, list[int]]:
    """Every throw that the turns so far could have had, and none that is still to come."""
    throws = [(turn, throw) for turn in range(state.turn) for throw in range(rules.THROWS)]
    throws += [(state.turn, throw) for throw in range(state.throw + 1) if not state.is_over]
    return {f"{turn}:{throw}": list(state.dice_of(turn, throw)) for turn, throw in throws}
