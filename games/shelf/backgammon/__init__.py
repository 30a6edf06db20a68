"""Backgammon: race your checkers home and off the board, in a match with the doubling cube."""

from collections.abc import Sequence
from random import Random

from games.base import BaseGame
from games.claims import check_claim
from games.contract import About, BadRecord, Json, Move, Result, Seat, ranks_of
from games.levels import WithExpert
from games.messages import Message, say
from games.options import Options, complete, without_defaults

from . import moves as rules
from . import turns
from .house_rules import OPTIONS
from .lesson import FirstGame
from .state import State
from .view import state_in, view_of

CLEARLY_AHEAD = 0.55  # in the chance of winning the match


class Backgammon(BaseGame[State], WithExpert):
    about = About(
        key="backgammon",
        name="Backgammon",
        players=range(2, 3),
        usual_players=2,
        minutes=20,
        summary=say("Race your checkers home, hit those in your way, and know when to double."),
        credits=say("A traditional game, in the public domain."),
        score_label=say("Points"),
        options=OPTIONS,
        has_secrets=False,
        list_order=40,
        margin_matters=False,
        kinds_of_move=(
            ("roll", say("Not doubling")),
            ("double", say("Doubling")),
            ("take", say("Taking a double")),
            ("drop", say("Dropping a double")),
        ),
    )
    lesson = FirstGame()
    needs_numba = False

    def setup(self, players: int, seed: str, options: Options | None = None) -> State:
        chosen = complete(OPTIONS, options)
        return turns.begin_game(State(seed, int(chosen["match_to"]), bool(chosen["cube"])), [])

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        return rules.moves(state)

    def play(self, state: State, seat: Seat, move: Move) -> State:
        return rules.apply(state, seat, move).state

    def disguise(self, state: State, seat: Seat | None, rng: Random) -> State:
        return state._replace(seed=str(rng.random()))

    def reveals(self, before: State, after: State) -> bool:
        return after.rolls != before.rolls

    def scores(self, state: State) -> Sequence[int]:
        return state.scores

    def result(self, state: State) -> Result:
        """An unfinished match goes to whoever is the likelier to win it, whatever the score."""
        if state.phase == "over" or not (state.games or state.last_turn):
            return super().result(state)
        from .computer import chances_in_the_match

        ahead = [chance >= CLEARLY_AHEAD for chance in chances_in_the_match(state)]
        return Result(ranks_of(ahead), state.scores)

    def progress(self, state: State) -> int:
        return state.progress

    def breakdown(self, state: State) -> Sequence[tuple[Message, Sequence[int]]]:
        points = [[won.points * (won.winner == seat) for seat in (0, 1)] for won in state.games]
        return [(say("Game %(n)s", n=n), row) for n, row in enumerate(points or [[0, 0]], start=1)]

    def neutral_move(self, state: State, seat: Seat) -> Move:
        if state.dice is None:
            return {"type": "roll" if state.phase == "roll" else "take"}
        return super().neutral_move(state, seat)

    # The computer players need NumPy, so they are loaded when they are first needed.

    def computer_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        from .computer import normal_move

        return normal_move(state_in(view))

    def easy_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        from .computer import easy_move

        return easy_move(state_in(view), rng)

    def deal_fields(self, opening: State, last: State) -> Json:
        chosen: Options = {"match_to": opening.match_to, "cube": opening.uses_cube}
        options = without_defaults(OPTIONS, chosen)
        return {"seed": opening.seed, "options": options, "rolls": _rolls(last)}

    def check_ending(self, state: State, record: Json) -> None:
        super().check_ending(state, record)
        rolls = record.get("rolls")
        if rolls is not None:
            _check_rolls(rolls, state)

    to_move = staticmethod(rules.to_move)
    apply = staticmethod(rules.apply)
    tidy = staticmethod(rules.tidy)
    view = show = staticmethod(view_of)  # `stages` gives the legal moves in less room


def _rolls(state: State) -> list[str]:
    return ["{}-{}".format(*state.dice_of(number)) for number in range(state.rolls)]


def _check_rolls(claimed: object, state: State) -> None:
    """A record that was cut short may list more rolls than its actions reach."""
    if not isinstance(claimed, list) or len(claimed) < state.rolls:
        raise BadRecord(f"`rolls` must list all {state.rolls} rolls of the match.")
    for number, actual in enumerate(_rolls(state)):
        check_claim(f"rolls[{number}]", claimed[number], actual)
