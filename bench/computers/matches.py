"""One level against `normal` in every rival seat, or against GRhino. A tie shares the win."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from random import Random
from statistics import mean, quantiles
from time import process_time
from typing import Any

from bench.computers.grhino import grhino
from bench.computers.intervals import rate
from bench.computers.playing import Player, computer, play
from games.contract import Move, Seat
from games.levels import Level, expert_of, shares_of_the_win
from games.optional import set_up
from games.tools.registry import GAMES

REPORT_EVERY = 20  # games


def report(
    key: str, level: Level, seconds: float, games: int, seeds: str, grhino_level: int | None
) -> str:
    game, thinking, wins, leads = GAMES[key], [], [], []
    size = game.about.usual_players
    if level == Level.STRONG and seconds:
        expert_of(game).prepare()
    for number in range(games):
        seat, rng = number % size, Random(f"{seeds} {number}")
        if game.about.sides:  # each series of deals is played from every side
            opening = set_up(game, size, f"{seeds} {number // game.about.sides}")
        elif game.about.has_chance:
            opening = set_up(game, size, f"{seeds} {number}")
        else:  # each random opening is played from both sides
            opening = set_up(game, size, f"{seeds} {number // size}", {"opening": "random"})
        normal = nullcontext(computer(game, Level.NORMAL, 0, rng))
        with grhino(grhino_level) if grhino_level else normal as rival:
            players = [rival] * size
            sides = game.about.sides or size
            own = range(seat % sides, size, sides)
            for each in own:
                players[each] = timed(computer(game, level, seconds, rng), thinking)
            result = game.result(play(game, opening, players).states[-1])
        wins.append(shares_of_the_win(result.ranks)[seat] * len(own))
        rivals = [score for each, score in enumerate(result.scores) if each not in own]
        leads.append(result.scores[seat] - mean(rivals))
        if len(wins) % REPORT_EVERY == 0 and len(wins) < games:
            print(_summary(key, level, wins, leads, thinking), file=sys.stderr, flush=True)
    return _summary(key, level, wins, leads, thinking)


def _summary(
    key: str, level: Level, wins: list[float], leads: list[float], thinking: list[float]
) -> str:
    return (
        f"{key}, {level}: {rate(wins)} games, "
        f"score {mean(leads):+.1f} against the average rival's. A decision took "
        f"{mean(thinking):.3f} s of CPU, and {quantiles(thinking, n=20)[-1]:.3f} s at the 95th "
        "percentile."
    )


def timed(player: Player, times: list[float]) -> Player:
    def choose(states: Sequence[Any], seat: Seat) -> Move:
        start = process_time()
        move = player(states, seat)
        times.append(process_time() - start)
        return move

    return choose
