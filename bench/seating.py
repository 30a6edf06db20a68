"""How good and how quick a tournament's seating is: `python -m bench.seating`."""

import time
from collections import Counter
from random import Random

from fairtable.tournaments.seating.league import schedule
from fairtable.tournaments.seating.rounds import seat_round
from fairtable.tournaments.seating.values import Seating, TableSizes, meetings

LEAGUES = [(16, 4, 5), (9, 3, 4), (14, 4, 5), (25, 5, 6), (60, 4, 10), (200, 4, 10)]
LEAGUE_SEEDS = 20
SWISS_PLAYERS, SWISS_ROUNDS = 200, 8


def repeats(rounds: list[Seating]) -> int:
    return sum(times - 1 for times in meetings(rounds).values())


def league(players: int, size: int, rounds: int) -> str:
    counts, seconds = [], []
    for seed in range(LEAGUE_SEEDS):
        began = time.process_time()
        counts.append(repeats(schedule(range(players), TableSizes(2, size), rounds, str(seed))))
        seconds.append(time.process_time() - began)
    name = f"League of {players} at tables of {size}, {rounds} rounds"
    return f"| {name} | {min(counts)} to {max(counts)} | {max(seconds):.2f} s |"


def swiss(size: int) -> str:
    chance, behind = Random(size), Counter(dict.fromkeys(range(SWISS_PLAYERS), 0))
    played: list[Seating] = []
    seconds = []
    for number in range(SWISS_ROUNDS):
        began = time.process_time()
        played.append(seat_round(behind, TableSizes(2, size), played, str(number), levels=behind))
        seconds.append(time.process_time() - began)
        for table in played[-1].tables:
            behind.update(dict(zip(table, chance.sample(range(size), len(table)), strict=True)))
    name = f"Swiss of {SWISS_PLAYERS} at tables of {size}, {SWISS_ROUNDS} rounds"
    return f"| {name} | {repeats(played)} | {max(seconds):.2f} s |"


if __name__ == "__main__":
    print("| Tournament | Repeat meetings | Slowest draw |\n|---|---|---|")
    for figures in LEAGUES:
        print(league(*figures), flush=True)
    for table_size in range(2, 7):
        print(swiss(table_size), flush=True)
