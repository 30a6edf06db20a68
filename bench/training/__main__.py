"""Make a strong player's weights, and write them into the game's folder.

uv run python -m bench.training WHAT [--seed 1]
"""

import argparse
from importlib import import_module
from time import process_time

parser = argparse.ArgumentParser(description="Learn a strong player's weights from self-play.")
parser.add_argument(
    "what", choices=["acquire", "acquire_evaluation", "backgammon", "hearts", "oh_hell", "reversi"]
)
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()
import_module(f"bench.training.{args.what}").train(args.seed)
print(f"{process_time():.0f} s of CPU")
