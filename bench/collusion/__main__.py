"""uv run python -m bench.collusion FILE [--games 40] [--first-seed 1000]

Adds that many reviewed games of each kind of table to FILE, and scores the detector on all of it.
"""

import argparse
import json
from pathlib import Path
from random import Random

from bench.collusion.playing import TABLES, reviewed_game
from fairtable.moderation.detectors import giving

PAIRS = 10_000


def share_flagged(favours: list[float]) -> float:
    """A pair's ten games are drawn from the pool, and the detector looks after each one."""
    chance = Random(0)
    pairs = (chance.choices(favours, k=giving.LATEST_GAMES) for _pair in range(PAIRS))
    looks = range(giving.LEAST_GAMES, giving.LATEST_GAMES + 1)
    return sum(any(giving.is_a_pattern(games[:n]) for n in looks) for games in pairs) / PAIRS


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", type=Path)
parser.add_argument("--games", type=int, default=40)
parser.add_argument("--first-seed", type=int, default=1000)
asked = parser.parse_args()
with asked.file.open("a") as file:
    for seed in range(asked.first_seed, asked.first_seed + asked.games):
        for kind in TABLES:
            print(json.dumps(reviewed_game(kind, seed)), file=file, flush=True)
played = [json.loads(line) for line in asked.file.read_text().splitlines()]
for kind in TABLES:
    pool = [
        giving.favour([giving.Mistake(**each) for each in game["mistakes"]], giver=0, receiver=1)
        for game in played
        if game["kind"] == kind
    ]
    print(f"{kind}: {share_flagged(pool):.1%} of pairs flagged, from a pool of {len(pool)} games")
