"""A small neural network that judges a position. `bench/training` makes its weights."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .board import CHECKERS, OFF, PLACES, Board

Floats: TypeAlias = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("weights.npz")
# The inputs for a place, by the number of checkers on it: one, two, three, and how many more.
INPUTS_BY_COUNT = np.array(
    [[n >= 1, n >= 2, n >= 3, max(0, n - 3) / 2] for n in range(CHECKERS + 1)], dtype=np.float32
)
INPUTS = 2 * PLACES * INPUTS_BY_COUNT.shape[1]
WIN, WIN_GAMMON, LOSE_GAMMON = range(3)  # the outputs; a backgammon counts as a gammon


@cache
def _layers() -> tuple[Floats, ...]:
    with np.load(WEIGHTS) as stored:
        names = ("hidden", "hidden_bias", "output", "output_bias")
        return tuple(stored[name].astype(np.float32) for name in names)


def chances_after(boards: Sequence[Board]) -> Floats:
    """For each board, the chances of the player who has just moved, whose checkers are first."""
    counts = np.array(boards, dtype=np.int8)
    hidden, hidden_bias, output, output_bias = _layers()
    inputs = INPUTS_BY_COUNT[counts].reshape(len(boards), INPUTS)
    # einsum stays on one core, where a matrix product would start a thread on each.
    signals = np.maximum(0, np.einsum("bi,ih->bh", inputs, hidden) + hidden_bias)
    chances: Floats = 1 / (1 + np.exp(-np.einsum("bh,oh->bo", signals, output) - output_bias))
    own_off, other_off = counts[:, 0, OFF], counts[:, 1, OFF]
    chances[own_off == CHECKERS] = (1, 1, 0)
    chances[other_off > 0, WIN_GAMMON] = 0
    chances[own_off > 0, LOSE_GAMMON] = 0
    return chances
