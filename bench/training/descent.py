"""Gradients of the networks in `games.search.network`, and Adam to follow them."""

from collections.abc import Callable
from pathlib import Path
from time import process_time

import numpy as np

from games.search import network
from games.search.compiling import Array, Record, inner, records
from games.search.network import FEATURES, HIDDEN, OUTPUT


@inner
def add_gradient(policy: Record, row: int, factor: float, gradient: Array, signals: Array) -> None:
    """Of one row's score, times the factor. `signals` is room for the hidden layer."""
    weights, features, scale = policy.weights[policy.kind], policy.features[row], np.float32(factor)
    for unit in range(HIDDEN):
        signal = np.float32(0)
        for feature in range(FEATURES):
            signal += features[feature] * weights[feature, unit]
        signals[unit] = signal
    for unit in range(len(signals)):
        gradient[OUTPUT, unit] += scale * max(signals[unit], np.float32(0))
        signals[unit] = scale * weights[OUTPUT, unit] * np.float32(signals[unit] > 0)
    for feature in range(FEATURES):
        value = features[feature]
        if value:
            for unit in range(len(signals)):
                gradient[feature, unit] += value * signals[unit]


def ascend(
    play_batch: Callable[[Record, int, Array], str],
    kinds: int,
    seed: int,
    updates: int,
    rate: float,
    path: Path,
) -> None:
    """`play_batch(policy, seed, gradient)` adds up a gradient, and says how the batch went.

    The rate of learning falls to nothing by the last update.
    """
    rng, policy = np.random.default_rng(seed), records(network.POLICY, 1)[0]
    weights = policy.weights[:kinds]
    weights[:] = rng.normal(0, 0.25, weights.shape)
    weights[:, OUTPUT] *= 0.1
    momentum, spread = np.zeros(weights.shape), np.zeros(weights.shape)
    for update in range(1, updates + 1):
        gradient = np.zeros(weights.shape, np.float32)
        news = play_batch(policy, rng.integers(2**31), gradient)
        momentum += 0.1 * (gradient - momentum)
        spread += 0.01 * (gradient**2 - spread)
        change = momentum / (np.sqrt(spread / (1 - 0.99**update)) + 1e-6)
        weights += rate * (1 - update / updates) * change
        if update % (updates // 20) == 0:
            print(f"{update} of {updates}: {news}, {process_time():.0f} s", flush=True)
    np.save(path, weights.astype(np.float16))
