"""Whether one player's mistakes keep going to one opponent. Nothing here touches the database."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

LEAST_GAMES, LATEST_GAMES = 6, 10
LEAST_FOR_ONE_MOVE = 0.07  # smaller mistakes tend to help the strongest opponent, honestly
MOST_FOR_ONE_GAME = 0.2  # so that a single blunder never makes a pattern
SUSPICIOUS = 0.35  # for the sum over the games, divided by the square root of their number


class Mistake(NamedTuple):
    """In chances of winning. The lists are by seat."""

    loss: float
    gains: Sequence[float]
    chances: Sequence[float]  # before the move


def favour(mistakes: Iterable[Mistake], giver: int, receiver: int) -> float:
    """What the receiver gained in one game, beyond their share of what the giver lost.

    An honest mistake helps each opponent in proportion to their chance of winning. So a child who
    always plays a stronger parent favours nobody, though the parent gains the most.
    """
    total = 0.0
    for loss, gains, chances in mistakes:
        of_opponents = sum(chances) - chances[giver]
        share = chances[receiver] / of_opponents if of_opponents > 0 else 1 / (len(chances) - 1)
        beyond_share = gains[receiver] - loss * share
        if abs(beyond_share) > LEAST_FOR_ONE_MOVE:
            total += beyond_share
    return max(-MOST_FOR_ONE_GAME, min(MOST_FOR_ONE_GAME, total))


def is_a_pattern(favours: Sequence[float]) -> bool:
    return len(favours) >= LEAST_GAMES and sum(favours) >= SUSPICIOUS * sqrt(len(favours))
