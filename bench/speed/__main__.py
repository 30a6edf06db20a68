"""Measure Fairtable's speed, beside boardgame.io's. See docs/performance.md."""

import argparse
import resource
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from bench import services
from bench.speed import pages, phone, report, starting, trials
from bench.speed.contenders import (
    NODE_FOLDER,
    OTHERS_IN_THE_RACE,
    PROCESSES,
    Contender,
    Entry,
    on_each_database,
)
from bench.speed.inside import python_of

PARTS = ["race", "crowd", "pages", "phone", "processes", "start"]

Trial = Callable[[Contender], dict[str, float]]


def compare(entries: dict[str, Entry], trial: Trial, sockets: int, repeats: int) -> report.Runs:
    """The servers take turns, so that a slow spell of the machine hits them all."""
    runs: report.Runs = {name: [] for name in entries}
    contenders: dict[str, Contender] = {}
    with ExitStack() as folders:
        for name in [*entries] * repeats:
            if name not in contenders:
                folder = folders.enter_context(services.scratch_folder())
                contenders[name] = entries[name](folder, sockets)
            runs[name].append(trial(contenders[name]))
            print(f"Measured {name}.", file=sys.stderr)
    return runs


def _prepare_load() -> None:
    _soft, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    if not (NODE_FOLDER / "node_modules").is_dir():
        install = [services.program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(install, cwd=NODE_FOLDER, stdout=sys.stderr, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("part", nargs="?", default="race", choices=PARTS)
    parser.add_argument("--repeats", type=int, default=3, choices=range(1, 4))
    parser.add_argument(
        "--only", nargs="+", default=[""], help="servers or games whose name has one of these"
    )
    parser.add_argument(
        "--against", type=Path, metavar="CHECKOUT", help="an earlier release, with its own .venv"
    )
    options = parser.parse_args()
    earlier = options.against and options.against.resolve()
    if earlier and not Path(python_of(earlier)).exists():
        parser.error(f"{options.against} has no .venv. Run `uv sync` there.")
    if options.part == "pages":
        return pages.measure(earlier, on_postgresql="postgres" in " ".join(options.only).lower())
    if options.part == "start":
        return print(report.table(starting.starts(options.repeats)))
    if options.part == "phone":
        return print(report.table(phone.visits(options.repeats, options.only, earlier)))
    entries = on_each_database("Fairtable")
    if earlier:
        entries |= on_each_database("Earlier release", earlier)
    by_part = {"crowd": entries, "race": entries | OTHERS_IN_THE_RACE, "processes": PROCESSES}
    entries = {
        name: entry
        for name, entry in by_part[options.part].items()
        if any(part.lower() in name.lower() for part in options.only)
    }
    if not entries:
        parser.error("--only must match a server")
    _prepare_load()
    if options.part == "crowd":
        return print(report.table(compare(entries, trials.crowd, trials.CROWD, repeats=1)))
    return print(report.table(compare(entries, trials.race, trials.SOCKETS, options.repeats)))


main()
