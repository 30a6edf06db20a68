"""Oh Hell: bid how many tricks you will take, and take exactly that many."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from games.cards.game import TrickGame
from games.cards.state import State
from games.cards.tactics import EVERY_TRICK
from games.contract import About, Seat
from games.levels import Expert
from games.messages import GameName, Message, Player, say
from games.options import Choice, Option, Options

from .lesson import FirstRound

LARGEST_HAND = 7
EXACT_BONUS = 10
DOWN = tuple(range(LARGEST_HAND, 0, -1))
HAND_SIZES = {"down": DOWN, "down_and_up": DOWN + DOWN[-2::-1]}

HEED = 0.16  # tricks that the computer bids less, for each that the others bid above their share

ROUNDS = Option(
    "rounds",
    say("Length of the game"),
    say("Hands shrink from seven cards to one. They can then grow back to seven."),
    (
        Choice("down", say("Seven rounds, down")),
        Choice("down_and_up", say("13 rounds, down and up")),
    ),
)


class OhHell(TrickGame):
    about = About(
        key="oh-hell",
        name=GameName("Oh Hell"),
        players=range(3, 8),
        usual_players=4,
        minutes=15,
        summary=say("Say how many tricks you will take, then take exactly that many."),
        credits=say("A traditional card game, in the public domain."),
        score_label=say("Points"),
        options=(ROUNDS,),
        list_order=55,
        kinds_of_move=(("bid", say("Bidding")),),
    )
    turns_up_trumps = True
    swing = 5
    lesson = FirstRound()

    def expert(self) -> Expert:
        return self._expert

    @cached_property
    def _expert(self) -> Expert:
        from games.cards.expert import TrickExpert  # which loads Numba

        weights = Path(__file__).with_name("weights.npy")
        return TrickExpert(self, weights, _points, bars_even_bids=True)

    def hand_sizes(self, options: Options) -> Sequence[int]:
        return HAND_SIZES[str(options["rounds"])]

    def bids(self, state: State, seat: Seat) -> Sequence[int]:
        size, is_last = len(state.hands[seat]), state.bids.count(None) == 1
        barred = size - sum(filter(None, state.bids)) if is_last else None
        return [bid for bid in range(size + 1) if bid != barred]

    def why_not_bid(self, state: State, seat: Seat, bid: int) -> Message:
        return say(
            "The last bidder may not make the bids add up to %(size)s.", size=state.hand_size
        )

    def points(self, state: State) -> Sequence[int]:
        return [*map(_points, state.bids, state.taken)]

    def round_lines(self, state: State) -> Sequence[Message]:
        bids, tricks, _ = state.rounds[-1]
        exact = [Player(seat) for seat, bid in enumerate(bids) if bid == tricks[seat]]
        verdict = say("Exactly right: %(players)s.", players=exact)
        return [verdict if exact else say("Nobody made their bid."), *super().round_lines(state)]

    def quick_bid(self, state: State, seat: Seat) -> float:
        made = [bid for bid in state.bids if bid is not None]
        excess = sum(made) - len(made) * len(state.hands[seat]) / state.players
        return max(0, super().quick_bid(state, seat) - HEED * excess)

    def need(self, state: State, seat: Seat) -> float:
        """Once the bid is out of reach, every trick is still a point."""
        need = (state.bids[seat] or 0) - state.taken[seat]
        return need if 0 <= need < len(state.hands[seat]) else EVERY_TRICK


def _points(bid: Any, taken: Any) -> Any:
    """Of numbers, or for the search of whole arrays of them."""
    return taken + EXACT_BONUS * (taken == bid)
