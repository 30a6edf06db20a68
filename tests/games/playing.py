"""Seeded games for the tests to look at."""

from functools import cache
from random import Random
from typing import NamedTuple

from games.conformance.trial import Trial, at_random, computer, zombie
from games.tools.registry import GAMES

LONGEST_GAME = 2000  # moves


class Played(NamedTuple):
    states: list
    moves: list  # of (seat, move)

    @property
    def steps(self):
        return [(state, *move) for state, move in zip(self.states, self.moves, strict=False)]


def play(game, seed, players):
    """A whole game between these players, each a function like `at_random`."""
    rng, played = Random(seed), Played([game.setup(len(players), str(seed))], [])
    while due := game.to_move(state := played.states[-1]):
        seat = rng.choice(due)
        move = players[seat](game, state, seat, rng)
        played.moves.append((seat, move))
        played.states.append(game.apply(state, seat, move).state)
        assert len(played.moves) < LONGEST_GAME
    return played


@cache
def sample_games(key):
    """From the smallest table to the largest, and the usual one last, with players of all kinds."""
    game, players = GAMES[key], [at_random, computer, at_random, computer, at_random, zombie] * 4
    return [play(game, seed, players[:size]) for seed, size in enumerate(Trial(game, {}).sizes)]
