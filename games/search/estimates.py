"""Chances of winning, for an expert that knows the final score to expect from each seat."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from games.contract import Move, Seat
from games.search.experts import Judgement

_ENDINGS = np.random.default_rng(0).standard_normal((20, 4000))  # by seat


def chances_of(expected: Sequence[float], spread: ArrayLike) -> list[float]:
    """Each final score is taken to be normally distributed. `spread` is one, or one for each."""
    finals = np.reshape(expected, (-1, 1)) + np.reshape(spread, (-1, 1)) * _ENDINGS[: len(expected)]
    wins = finals == finals.max(axis=0)
    return [float(share) for share in (wins / wins.sum(axis=0)).mean(axis=1)]


def judgement_of(
    lost: float,
    better: Move,
    seat: Seat,
    expected: Sequence[float],
    chances: Callable[[Sequence[float]], Sequence[float]],
) -> Judgement:
    """What it does to the chances that a seat has lost so many of its expected points."""
    after = [score - lost * (each == seat) for each, score in enumerate(expected)]
    gains = [now - was for was, now in zip(chances(expected), chances(after), strict=True)]
    return Judgement(better, -gains[seat], gains=gains)
