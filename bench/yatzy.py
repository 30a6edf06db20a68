"""What each level of Yatzy's computer player scores alone.

A game's score is mostly luck. So the figure to trust is the perfect average less what the level's
choices lose, which has the same mean and far less noise.
"""

import argparse
from random import Random

from bench.computers.intervals import average
from bench.computers.playing import computer, play
from games.levels import Level
from games.shelf.yatzy import Yatzy, expert

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--games", type=int, default=500)
games, game = parser.parse_args().games, Yatzy()

for level in Level:
    scores, without_luck = [], []
    for seed in range(games):
        player = computer(game, level, 0, Random(seed))
        states, moves = play(game, game.setup(1, str(seed)), [player])
        steps = zip(states, moves, strict=False)
        lost = sum(expert.points_lost(state, *move)[0] for state, move in steps)
        scores.append(game.scores(states[-1])[0])
        without_luck.append(expert.average_score() - lost)
    print(f"{level}: {average(scores)} in {games} games, and {average(without_luck)} without luck.")
