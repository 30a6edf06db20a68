"""A learned policy: a small neural network scores each option, and the best score is played.

There is one network for each kind of decision, with one hidden layer. An option whose features
are all zero, such as "buy nothing more", scores zero. `bench/training` makes the weights.
"""

from pathlib import Path

import numpy as np

from games.search.compiling import Array, Record, inner, records

KINDS = 8
MOST_OPTIONS = 13
FEATURES = 36
HIDDEN = 32
OUTPUT = FEATURES  # the row of a network's weights that turns its hidden layer into a score

POLICY = np.dtype(
    [
        ("weights", "f4", (KINDS, FEATURES + 1, HIDDEN)),
        # The decision at hand.
        ("features", "f4", (MOST_OPTIONS, FEATURES)),
        ("odds", "f8", MOST_OPTIONS),
        ("options", "i8", MOST_OPTIONS),
        ("offered", "i8"),
        ("kind", "i8"),
    ],
    align=True,
)


def load(*paths: Path) -> Array:
    """An array, even for one file, because Numba is handed an array much faster than a record."""
    policies = records(POLICY, len(paths))
    for policy, weights in zip(policies, map(np.load, paths), strict=True):
        policy.weights[: len(weights)] = weights
    return policies


@inner
def begin(policy: Record, kind: int) -> None:
    policy.kind = kind
    policy.offered = 0


@inner
def offer(policy: Record, option: int) -> int:
    """Adds an option, and returns the row of `features` for the caller to fill in."""
    features = policy.features[policy.offered]
    for feature in range(FEATURES):
        features[feature] = 0
    policy.options[policy.offered] = option
    policy.offered += 1
    return int(policy.offered - 1)


@inner
def score(policy: Record, index: int) -> float:
    weights, features = policy.weights[policy.kind], policy.features[index]
    total = np.float32(0)
    for unit in range(HIDDEN):
        signal = np.float32(0)
        for feature in range(FEATURES):
            signal += features[feature] * weights[feature, unit]
        total += max(signal, np.float32(0)) * weights[OUTPUT, unit]
    return total  # type: ignore[return-value]


@inner
def best(policy: Record) -> int:
    """The option with the highest score."""
    chosen, highest = 0, -1e30
    if policy.offered > 1:
        for index in range(policy.offered):
            value = score(policy, index)
            if value > highest:
                chosen, highest = index, value
    option: int = policy.options[chosen]
    return option


@inner
def draw(policy: Record, temperature: float) -> int:
    """The index of a random option. Leaves the probability of each in `odds`."""
    highest, total = -1e30, 0.0
    for index in range(policy.offered):
        policy.odds[index] = score(policy, index) / temperature
        highest = max(highest, policy.odds[index])
    for index in range(policy.offered):
        policy.odds[index] = np.exp(policy.odds[index] - highest)
        total += policy.odds[index]
    chosen, left = 0, np.random.random()
    for index in range(policy.offered):
        policy.odds[index] /= total
        if left >= 0:
            chosen = index
        left -= policy.odds[index]
    return chosen
