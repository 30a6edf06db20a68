"""REINFORCE with Adam: play each deal several times, and favour the choices that did best on it."""

from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

import numba
import numpy as np

from games.search import network
from games.search.compiling import Array, Record, inner, records
from games.search.network import FEATURES, HIDDEN, OUTPUT

REPLAYS = 4  # of each deal
MOST_SEATS = 6


class SelfPlay(NamedTuple):
    """What training needs of a game. The functions are marked `@inner`."""

    position: np.dtype[Any]
    kinds: int  # of decision
    over: int  # the last phase
    deal: Callable[[Record], None]  # fills an empty position
    offer_options: Callable[[Record, Record], None]
    take_step: Callable[[Record, int], None]
    reward: Callable[[Record, Array], None]  # by seat


@inner
def _add_gradient(policy: Record, chosen: int, gradient: Array, signals: Array) -> None:
    """Of the logarithm of the probability of the option that was chosen."""
    weights = policy.weights[policy.kind]
    for index in range(policy.offered):
        surprise = np.float32((index == chosen) - policy.odds[index])
        features = policy.features[index]
        if abs(surprise) < 0.003 or not features[0]:
            continue
        for unit in range(HIDDEN):
            signal = np.float32(0)
            for feature in range(FEATURES):
                signal += features[feature] * weights[feature, unit]
            signals[unit] = signal
        for unit in range(len(signals)):
            gradient[OUTPUT, unit] += surprise * max(signals[unit], np.float32(0))
            signals[unit] = surprise * weights[OUTPUT, unit] * np.float32(signals[unit] > 0)
        for feature in range(FEATURES):
            value = features[feature]
            if value:
                for unit in range(len(signals)):
                    gradient[feature, unit] += value * signals[unit]


def _batch_player(game: SelfPlay) -> Any:
    _, _, over, deal, offer_options, take_step, reward = game

    @numba.njit(fastmath=True, error_model="numpy", _nrt=False)
    def play(positions, policy, deals, seed, gradients, rewards, signals, total):
        np.random.seed(seed)
        decisions, certainty = 0, 0.0
        for _ in range(deals):
            positions[1] = positions[0]
            deal(positions[1])
            for replay in range(REPLAYS):
                positions[2] = positions[1]
                position = positions[2]
                while position.phase != over:
                    offer_options(position, policy)
                    chosen = 0
                    if policy.offered > 1:
                        chosen = network.draw(policy, 1.0)
                        gradient = gradients[replay, position.actor, policy.kind]
                        _add_gradient(policy, chosen, gradient, signals)
                        decisions, certainty = decisions + 1, certainty + policy.odds[chosen]
                    take_step(position, policy.options[chosen])
                reward(position, rewards[replay])
            for seat in range(positions[1].players):
                usual = 0.0
                for replay in range(REPLAYS):
                    usual += rewards[replay, seat] / REPLAYS
                for replay in range(REPLAYS):
                    advantage = np.float32(rewards[replay, seat] - usual)
                    flat = gradients[replay, seat].flat
                    for index in range(len(total)):
                        total[index] += advantage * flat[index]
                        flat[index] = 0
        return certainty / decisions

    return play


def learn(game: SelfPlay, seed: int, updates: int, deals: int, rate: float, path: Path) -> None:
    """Each update plays this many deals. The rate of learning falls to nothing by the last."""
    rng, play = np.random.default_rng(seed), _batch_player(game)
    policy, positions = records(network.POLICY, 1)[0], records(game.position, 3)
    weights = policy.weights[: game.kinds]
    weights[:] = rng.normal(0, 0.25, weights.shape)
    weights[:, OUTPUT] *= 0.1
    gradients = np.zeros((REPLAYS, MOST_SEATS, *weights.shape), np.float32)
    rewards, signals = np.zeros((REPLAYS, MOST_SEATS)), np.zeros(HIDDEN, np.float32)
    momentum, spread = np.zeros(weights.size), np.zeros(weights.size)
    for update in range(1, updates + 1):
        total = np.zeros(weights.size, np.float32)
        batch = rng.integers(2**31)
        certainty = play(positions, policy, deals, batch, gradients, rewards, signals, total)
        momentum += 0.1 * (total - momentum)
        spread += 0.01 * (total**2 - spread)
        change = momentum / (np.sqrt(spread / (1 - 0.99**update)) + 1e-6)
        weights += rate * (1 - update / updates) * change.reshape(weights.shape)
        if update % (updates // 20) == 0:
            print(f"{update}: certainty {certainty:.2f}, {process_time():.0f} s", flush=True)
            np.save(path, weights.astype(np.float16))
