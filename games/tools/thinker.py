"""The child process in which the site thinks: a line of JSON comes in, and one goes out.

It ends with its input, which is also when the site is killed. While a game's search is being
compiled, in a thread, moves come from `Expert.quick_move` and reviews are told to ask again.
"""

import json
import os
import signal
import sys
import threading
from contextlib import nullcontext
from math import inf
from random import Random
from time import monotonic, time
from typing import Any

from games import messages
from games.contract import AnyGame, Json
from games.levels import Effort, Expert, can_search, expert_of, needs_numba
from games.search import cache as compiled
from games.tools import points, registry
from games.tools.review import Reviewer, positions
from games.tools.second_look import second_look

NICENESS = 10
LOADING_SECONDS = 2  # how long a first move waits for compiled code to load from the disk
LEAST_SECONDS = 0.02
REVIEW_SLICE_SECONDS = 0.3  # after this, a move that is waiting gets its turn


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the site, which then ends this
    answers, sys.stdout = sys.stdout, sys.stderr  # a game's own prints must not be taken for one
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    try:
        for line in sys.stdin:
            print(json.dumps(answer(json.loads(line))), file=answers, flush=True)
    except BrokenPipeError:
        pass
    os._exit(0)  # without waiting for a compiler


def answer(task: Json) -> Json:
    if task["kind"] == "busy":
        return {"compiling": any(each.is_alive() for each in _preparations.values())}
    game = registry.rules(task["game"], task["rules_version"])
    has_just_started = task["game"] not in _preparations
    expert = expert_of(game)
    must_search = task["kind"] in ("review", "judge")
    if must_search and not can_search(game):
        raise RuntimeError("A review needs Numba, which cannot be imported.")
    patience = REVIEW_SLICE_SECONDS if must_search else 0
    is_ready = can_search(game) and _preparation(task["game"], game).is_ready_within(patience)
    if task["kind"] == "prepare" or (must_search and not is_ready):
        return {"ready": is_ready}
    states = positions(game, game.from_record(task["opening"]), task["moves"])
    if task["kind"] == "review":
        return _review(game, expert, states, task)
    if task["kind"] == "judge":
        verdict = second_look(expert, states, task["seat"], task["move"], task["seconds"])
        return {"ready": True, **verdict}
    seat, rng = task["seat"], Random()
    if is_ready:
        # Loading is no thinking time, or each move after a minute's pause would be a weak one.
        left = inf if has_just_started else task["answer_by"] - time()
        seconds = max(LEAST_SECONDS, min(task["seconds"], left))
        move = expert.search(states, seat, Effort.within(seconds), rng)
    else:
        move = expert.quick_move(states, seat, rng)
    return {"move": move, "words": messages.to_json(expert.describe(states[-1], seat, move)[0])}


def _review(game: AnyGame, expert: Expert, states: list[Any], task: Json) -> Json:
    reviewer = Reviewer(game, expert, states, task["moves"], set(task["judged"]))
    chances, mistakes, counted, stop_at = [], [], [], monotonic() + REVIEW_SLICE_SECONDS
    for version in range(task["first"], len(states)):
        chances.append(reviewer.chances(version))
        if mistake := reviewer.mistake(version):
            mistakes.append(mistake)
        if entry := points.entry(expert, states, task["moves"], version):
            counted.append(entry)
        if monotonic() > stop_at:
            break
    return {"ready": True, "chances": chances, "mistakes": mistakes, "points": counted}


class _Preparation(threading.Thread):
    def __init__(self, key: str, game: AnyGame) -> None:
        super().__init__(daemon=True)
        self._key, self._expert, self._needs_numba = key, expert_of(game), needs_numba(game)
        self._succeeded = False
        self._patient_until = monotonic() + LOADING_SECONDS
        self.start()

    def run(self) -> None:
        with compiled.compiling(self._key) if self._needs_numba else nullcontext():
            self._expert.prepare()
        self._succeeded = True

    def is_ready_within(self, seconds: float) -> bool:
        self.join(max(seconds, self._patient_until - monotonic()))
        if not self.is_alive() and not self._succeeded:
            raise RuntimeError(f"The search of {self._key} could not be prepared.")
        return self._succeeded


_preparations: dict[str, _Preparation] = {}


def _preparation(key: str, game: AnyGame) -> _Preparation:
    if key not in _preparations:
        _preparations[key] = _Preparation(key, game)
    return _preparations[key]


if __name__ == "__main__":
    main()
