"""The CPU that `serve` uses until it answers, with live games in progress."""

import time

import psutil

from bench import services
from bench.speed import report
from bench.speed.inside import run_inside

GAMES = (100, 1000)
OUTAGE_SECONDS = 3  # long enough that every game has time to be given back


def starts(repeats: int) -> report.Runs:
    return {f"{games:,} games": _starts(games, repeats) for games in GAMES}


def _starts(games: int, repeats: int) -> list[dict[str, float]]:
    runs = []
    with services.scratch_folder() as folder:
        environment = services.site_environment(folder)
        run_inside(environment, "seed_games", games)
        for _repeat in range(repeats + 1):
            with services.Web(folder, environment) as web:
                runs.append({"CPU s": sum(psutil.Process(web.process.pid).cpu_times()[:2])})
            time.sleep(OUTAGE_SECONDS)
    return runs[1:]  # the first start also collects the static files
