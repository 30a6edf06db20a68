"""How well the backgammon players move, as judged by GNU Backgammon (Debian's `gnubg`).

    python -m bench.backgammon --positions 600 --matches 200

The positions come from one-point matches between two normal players. A level's error is how much
of its chance of winning it gives up against GNU Backgammon's own move, both judged at 2 plies.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from random import Random
from time import process_time

from bench.computers.intervals import average, rate
from bench.computers.playing import computer, play
from games.levels import Effort, Level, choose
from games.shelf.backgammon import Backgammon
from games.shelf.backgammon.board import plays
from games.shelf.backgammon.notation import read_play

GAME = Backgammon()
# Runs inside gnubg, where a side is its 24 points and the bar, and the player to roll is second.
JUDGE = """
import json
cube = gnubg.cubeinfo(1, -1, 0, 1, (0, 0), 0)
def lost_chance(board, plies):
    own, other = (tuple(side[1:]) for side in board)
    return gnubg.evaluate((own, other), cube, gnubg.evalcontext(0, plies, 1, 1, 0.0))[0]
errors = []
for position in json.load(open({source!r})):
    likely = sorted(position["boards"], key=lambda board: lost_chance(board, 0))[:4]
    chances = {{repr(board): lost_chance(board, 2) for board in likely + position["chosen"]}}
    errors.append([chances[repr(board)] - min(chances.values()) for board in position["chosen"]])
json.dump(errors, open({target!r}, "w"))
"""


def match(seed, levels, options):
    rng, opening = Random(seed), GAME.setup(2, f"bench-{seed}", options)
    return play(GAME, opening, [computer(GAME, level, 1, rng) for level in levels]).states


def positions(count):
    found, seed = [], 0
    while len(found) < count:
        states = match(seed := seed + 1, [Level.NORMAL] * 2, {"match_to": 1})[:-1:3]
        found += [s for s in states if len({*plays(s.board, s.dice).values()}) > 1]
    return found[:count]


def errors(states):
    rng, asked, thought = Random(0), [], dict.fromkeys(Level, 0.0)
    for state in states:
        boards, chosen = plays(state.board, state.dice), []
        for level in Level:
            start = process_time()
            move = choose(GAME, level, [state], state.mover, Effort(1), rng)
            thought[level] += (process_time() - start) / len(states)
            chosen.append(boards[read_play(move["hops"])])
        asked.append({"boards": list({*boards.values()}), "chosen": chosen})
    with tempfile.TemporaryDirectory() as folder:
        source, target, script = (Path(folder, name) for name in ("in", "out", "judge.py"))
        source.write_text(json.dumps(asked))
        script.write_text(JUDGE.format(source=str(source), target=str(target)))
        gnubg = shutil.which("gnubg") or "/usr/games/gnubg"
        command = [gnubg, "--tty", "--quiet", "--no-rc", "-s", folder, "--python", script]
        subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        return zip(Level, zip(*json.loads(target.read_text()), strict=True), strict=True), thought


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=600)
    parser.add_argument("--matches", type=int, default=200)
    args = parser.parse_args()
    by_level, thought = errors(positions(args.positions))
    for level, lost in by_level:
        print(f"{level}: gives up {average(lost, '.2%')} a move, in {1000 * thought[level]:.0f} ms")
    wins = []
    for seed in range(args.matches):
        levels = [Level.NORMAL, Level.EASY][:: 1 if seed % 2 else -1]
        end = match(-seed, levels, {})[-1]
        wins.append(int(GAME.result(end).ranks[levels.index(Level.NORMAL)] == 1))
    print(f"normal wins {rate(wins)} matches to 3 against easy")


if __name__ == "__main__":
    main()
