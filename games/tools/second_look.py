"""Judging one move with more work than a review can spare."""

from collections.abc import Sequence
from random import Random
from typing import Any

from games import messages
from games.contract import Json, Move, Seat
from games.levels import Effort, Expert
from games.tools.points import counts_points

SLOWEST = 3  # times its work, before a busy machine cuts it short


def second_look(
    expert: Expert, states: Sequence[Any], seat: Seat, move: Move, seconds: float
) -> Json:
    """`loss` is in points if the expert counts them, and else in the chance of winning."""
    state, counter = states[-1], expert
    if counts_points(counter, state):
        (loss, better), noise = counter.points_lost(state, seat, move), 0.0
    else:
        # Other deals than the review's, whose luck may have made the move look bad.
        rng = Random(f"second look {len(states)}")
        effort = Effort.within(seconds, SLOWEST)
        better, loss, noise, _gains = expert.judge(states, seat, move, effort, rng)
    return {
        "loss": round(loss, 4),
        "noise": round(noise, 4),
        "better": better,
        "better_words": messages.to_json(expert.describe(state, seat, better)[0]),
        "words": messages.to_json(expert.describe(state, seat, move)[0]),
    }
