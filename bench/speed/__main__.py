"""Measure Fairtable's speed, beside boardgame.io's. See docs/performance.md."""

import argparse
import resource
import subprocess
import sys
from contextlib import ExitStack

from bench import services
from bench.speed import phone, report, starting, trials
from bench.speed.contenders import CONTENDERS, NODE_FOLDER, PROCESSES
from bench.speed.inside import run_inside

PARTS = ["race", "crowd", "pages", "phone", "processes", "start"]
FULL_SIZE = 100_000  # members, with twice as many games


def race(names: list[str], repeats: int, seconds: int) -> None:
    runs: report.Runs = {name: [] for name in names}
    for _repeat in range(repeats):  # in turns, so that a slow spell of the machine hits them all
        for name in names:
            with (CONTENDERS | PROCESSES)[name](trials.TABLES) as contender:
                runs[name].append(trials.race(contender, seconds))
            print(f"Measured {name}.", file=sys.stderr)
    print(
        report.table(runs), report.chart(runs, "moves/s"), report.chart(runs, "p99 ms"), sep="\n\n"
    )


def crowd(names: list[str], seconds: int) -> None:
    runs: report.Runs = {}
    for name in names:
        if name.startswith("Fairtable"):
            with CONTENDERS[name](trials.CROWD_TABLES) as contender:
                runs[name] = [trials.crowd(contender, seconds)]
    print(report.table(runs))


def pages() -> None:
    for database in ("SQLite", "PostgreSQL"):
        small, full = (_time_pages(database, size) for size in (FULL_SIZE // 10, FULL_SIZE))
        runs = {
            f"{page}, {database}": [
                full[page]
                | {
                    "queries at a tenth": small[page]["queries"],
                    "p50 against a tenth": full[page]["p50 ms"] / small[page]["p50 ms"],
                }
            ]
            for page in full
        }
        print(report.table(runs), end="\n\n")


def _time_pages(database: str, members: int) -> dict[str, dict[str, float]]:
    with services.scratch_folder() as folder, ExitStack() as running:
        environment = services.site_environment(folder)
        if database == "PostgreSQL":
            environment["DATABASE_URL"] = running.enter_context(services.Postgres(folder)).url
        run_inside(environment, "seed_history", members)
        return dict(run_inside(environment, "time_pages"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("part", nargs="?", default="race", choices=PARTS)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=8, help="the length of each load")
    parser.add_argument("--only", default="", help="the servers whose name holds this")
    options = parser.parse_args()
    servers = PROCESSES if options.part == "processes" else CONTENDERS
    names = [name for name in servers if options.only.lower() in name.lower()]
    if not names or options.repeats not in range(1, 21) or options.seconds not in range(1, 61):
        parser.error("--only must match a server, --repeats is 1 to 20, and --seconds 1 to 60")
    if options.part == "pages":
        return pages()
    if options.part == "start":
        return print(report.table(starting.starts(options.repeats)))
    if options.part == "phone":
        return print(report.table(phone.visits(options.repeats)))
    _soft, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    if not (NODE_FOLDER / "node_modules").is_dir():
        install = [services.program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(install, cwd=NODE_FOLDER, stdout=sys.stderr, check=True)
    if options.part == "crowd":
        return crowd(names, options.seconds)
    return race(names, options.repeats, options.seconds)


main()
