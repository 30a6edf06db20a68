"""The strong player, hints and reviews.

This module fits `games.levels.Expert`, and for a game alone `games.tools.points.CountsPoints`.
A look ahead takes milliseconds, so it needs no `Effort`. Chances are estimates: each seat's final
score is taken to be normally distributed around what its plot is worth.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from math import sqrt
from random import Random
from typing import cast

from games.contract import Move, Seat
from games.levels import Effort, Fact, Judgement
from games.messages import Message, say, say_count
from games.search.estimates import chances_of, judgement_of

from . import rules
from .computer import likely_prices, rated_sales
from .foresight import rated_closely, strong_choice
from .moves import choice_in, move_of
from .prizes import winnings
from .rules import SEASONS, WEEKS, WEEKS_A_SEASON, Choice, Sale, State
from .words import CROP_NAMES, instruction

SPREAD = 5.8  # coins: the standard deviation that each week or market to come adds to a score
DOUBT = 4.0  # coins: a look ahead may be wrong by this much, unless the game ends with the move
TRUST = 0.75  # the share of an estimated loss that shows in the final score
# Before each week and market: what the strong player, alone, still earns beyond its plot's worth.
# `bench.allotments --only estimates` measures it.
STILL_TO_EARN = (
    (288, 265, 247, 232, 219, 204, 183),
    (156, 143, 129, 114, 103, 93, 81),
    (72, 59, 45, 30, 18, 10, 0),
)


def prepare() -> None:
    """Nothing is compiled or loaded."""


def search(states: Sequence[State], seat: Seat, effort: Effort, rng: Random) -> Move:
    return quick_move(states, seat, rng)


def quick_move(states: Sequence[State], seat: Seat, rng: Random) -> Move:
    return move_of(strong_choice(states[-1], seat, rng))


def chances(state: State, effort: Effort, rng: Random) -> Sequence[float]:
    return _chances(state, expected_scores(state))


def judge(
    states: Sequence[State], seat: Seat, played: Move, effort: Effort, rng: Random
) -> Judgement:
    state = states[-1]
    lost, better = points_lost(state, seat, played)
    if not lost:
        return Judgement(played)
    return judgement_of(lost, better, seat, expected_scores(state), partial(_chances, state))


def is_in_points(state: State) -> bool:
    """Alone, the chance of winning says nothing."""
    return len(state.plots) == 1


def average_score() -> float:
    return STILL_TO_EARN[0][0]


def expected_scores(state: State) -> list[float]:
    if state.is_over:
        return [*map(state.coins, range(len(state.plots)))]
    at = likely_prices(state.supply, state.weeks_to_market * len(state.plots))
    later = STILL_TO_EARN[len(state.seasons)][WEEKS_A_SEASON - state.weeks_to_market]
    return [
        state.coins(seat) + max(value for value, _ in rated_sales(state, plot, at)) + later
        for seat, plot in enumerate(state.plots)
    ]


def points_lost(state: State, seat: Seat, played: Move) -> tuple[float, Move]:
    """Nothing, unless the difference is more than the look ahead could be wrong by."""
    choice = cast(Choice, choice_in(played))
    worth = {each: value for value, each in rated_closely(state, seat, also=choice)}
    better = max(worth, key=worth.__getitem__)
    lost, is_exact = worth[better] - worth[choice], state.week == WEEKS
    if lost <= (0 if is_exact else DOUBT):
        return 0, played
    return lost if is_exact else TRUST * lost, move_of(better)


def describe(state: State, seat: Seat, move: Move) -> Sequence[Message]:
    return [instruction(state, cast(Choice, choice_in(move)))]


def facts(state: State, seat: Seat, move: Move) -> Iterator[Fact]:
    choice, land = cast(Choice, choice_in(move)), state.land
    plot, at = rules.plot_after(state, seat, choice), rules.prices(state.supply)
    show = sum(winnings(state.prizes, plot, land))
    yield Fact("show", show, say("The show would then pay %(coins)s.", coins=show))
    if isinstance(choice, Sale):
        coins = rules.takings(state, state.plots[seat], choice, at).market
        yield Fact("market", coins, say("The market pays %(coins)s for it.", coins=coins))
        if state.week < WEEKS:
            free = land.free(plot).bit_count()
            words = say_count(
                "It leaves %(count)s square free.", "It leaves %(count)s squares free.", free
            )
            yield Fact("room", free, words)
    elif choice.packet is not None:
        crop, plants = state.offer[choice.packet].crop, land.plants(choice.squares)
        words = say_count("It grows %(count)s plant.", "It grows %(count)s plants.", plants)
        yield Fact("plants", plants, words)
        supply = state.supply
        supply[crop] += plants
        price = rules.prices(supply)[crop]
        words = say("It leaves %(crop)s at %(price)s a plant.", crop=CROP_NAMES[crop], price=price)
        yield Fact("price", price, words)


def _chances(state: State, expected: Sequence[float]) -> list[float]:
    to_come = WEEKS - state.week + SEASONS - 1 - len(state.seasons)
    return chances_of(expected, SPREAD * sqrt(to_come) + 0.5)
