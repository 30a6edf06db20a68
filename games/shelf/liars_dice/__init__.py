"""Liar's Dice: bid on everyone's hidden dice, and call the bluff."""

from collections.abc import Sequence
from random import Random

from games.base import BaseGame
from games.contract import About, Json, Move, Result, Seat, ranks_of
from games.dice import FACES, check_dice
from games.levels import WithExpert
from games.messages import GameName, Message, say
from games.options import Options, complete, without_defaults

from . import computer, log, rules
from .bids import CHALLENGE
from .lesson import FirstGame
from .rules import OPTIONS, State
from .view import view_of


class LiarsDice(BaseGame[State], WithExpert):
    about = About(
        key="liars-dice",
        name=GameName("Liar's Dice"),
        players=range(2, 13),
        usual_players=4,
        minutes=10,
        minutes_a_player=2,
        summary=say("Guess what everyone's hidden dice show, bluff a little, and catch the liar."),
        credits=say("A traditional game, in the public domain."),
        score_label=say("Dice left"),
        options=OPTIONS,
        list_order=80,
        margin_matters=False,
        kinds_of_move=(
            ("bid", say("Bidding")),
            ("challenge", say("Challenging a bid")),
        ),
    )
    lesson = FirstGame()
    needs_numba = False

    def setup(self, players: int, seed: str, options: Options | None = None) -> State:
        chosen = complete(OPTIONS, options)
        return rules.opening(players, seed, int(chosen["dice"]), bool(chosen["wild_ones"]))

    def to_move(self, state: State) -> Sequence[Seat]:
        return () if state.is_over else (state.round.mover,)

    def seats_out(self, state: State) -> Sequence[Seat]:
        return state.out

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        return rules.moves(state.round)

    def play(self, state: State, seat: Seat, move: Move) -> State:
        return rules.play(state, move)

    def legal_form(self, state: State, seat: Seat, move: Move) -> Move | None:
        return move if rules.allows(state.round, move) else None

    def refusal(self, state: State, seat: Seat, move: Move) -> Message:
        return rules.why_not(state.round, move)

    def narrate(self, before: State, seat: Seat, move: Move, after: State) -> Sequence[Message]:
        return log.lines(before, after)

    def disguise(self, state: State, seat: Seat | None, rng: Random) -> State:
        hands = tuple(
            hand if owner == seat else tuple(rng.choices(FACES, k=len(hand)))
            for owner, hand in enumerate(state.round.hands)
        )
        return state._replace(seed=str(rng.random()), round=state.round._replace(hands=hands))

    def reveals(self, before: State, after: State) -> bool:
        return len(after.shown) != len(before.shown)

    def forced_move(self, state: State, seat: Seat) -> Move | None:
        return None if state.round.pool.raises(state.round.bid) else CHALLENGE

    def scores(self, state: State) -> Sequence[int]:
        return [len(hand) for hand in state.round.hands]

    def result(self, state: State) -> Result:
        """Those who are out rank by how long they lasted."""
        dice, lasted = self.scores(state), {seat: n for n, seat in enumerate(state.out)}
        merits = [(left, lasted.get(seat, 0)) for seat, left in enumerate(dice)]
        return Result(ranks_of(merits), tuple(dice))

    def progress(self, state: State) -> int:
        most_rounds = state.dice_each * len(state.round.hands) - 1
        return 100 if state.is_over else 100 * len(state.shown) // most_rounds

    def neutral_move(self, state: State, seat: Seat) -> Move:
        """It goes by the odds, since a careless seat would hand dice to its neighbours."""
        return computer.normal_move(self.view(state, seat), Random(0))

    def computer_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        return computer.normal_move(view, rng)

    def easy_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        return computer.easy_move(view, rng)

    def deal_fields(self, opening: State, last: State) -> Json:
        chosen: Options = {"dice": opening.dice_each, "wild_ones": opening.round.wild_ones}
        options = without_defaults(OPTIONS, chosen)
        return {"seed": opening.seed, "options": options, "dice": _dice(last)}

    def check_ending(self, state: State, record: Json) -> None:
        super().check_ending(state, record)
        check_dice(record, _dice(state))

    tidy = staticmethod(rules.tidy)
    view = show = staticmethod(view_of)  # without the legal moves: a large table has hundreds


def _dice(state: State) -> dict[str, list[int]]:
    rounds = state.shown if state.is_over else (*state.shown, state.round)
    return {
        f"{number}:{seat}": list(played.hands[seat])
        for number, played in enumerate(rounds)
        for seat in played.seats_in
    }
