import argparse
import asyncio
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import takewhile
from math import ceil, inf
from pathlib import Path
from random import Random
from typing import Any

import django
import httpx

from bench import services
from bench.drill import breaking, night
from bench.drill.club import LIVE, TURN_BASED, Club
from bench.drill.errands import Errands
from bench.drill.evidence import Evidence
from bench.drill.faults import Fault, Saboteur
from bench.drill.site import Site
from games.levels import expert_of
from games.search import cache
from games.tools.registry import GAMES

SEATS = 3
LIVE_TABLES_TO_A_SLOW_ONE = 10
ENTRANTS = [f"entrant{number}" for number in range(4)]
WRITERS = [f"writer{number}" for number in range(4)]
SOLOIST, HOST = "soloist", "inviter"
FAULTS_TO_ONE_ASLEEP = 60
LONGEST_ENDGAME_SECONDS = 300
# An alert that fails waits a minute for its next try, and that may happen again.
ALERT_SECONDS, ALERT_SECONDS_IF_BROKEN = 240, 10


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.drill")
    add = parser.add_argument
    add("--database", choices=["postgresql", "sqlite"], default="postgresql")
    add("--tables", type=int, default=50, help="of live Acquire")
    add("--faults", type=int, default=200)
    add("--minutes", type=float, default=inf, help="after which no more faults come")
    add("--only", nargs="+", metavar="FAULT", default=[], help="such as web_frozen")
    add("--asleep", type=int, help=f"faults at night first (one for {FAULTS_TO_ONE_ASLEEP})")
    add("--seed", type=int, default=secrets.randbelow(10**6))
    add("--think", type=float, default=1, help="mean seconds before each move")
    add("--patience", type=float, default=1, help="multiplies time limits, for a busy machine")
    add("--upgrade-from", type=Path, metavar="CHECKOUT", help="begin the games on that release")
    add("--broken", action="store_true", help="put bugs into the site, and expect to find them")
    add("--logs", type=Path, help="a folder in which to keep the servers' logs")
    options = parser.parse_args()
    if options.broken:
        options.database, options.only = "sqlite", breaking.FAULTS
        options.faults = len(breaking.FAULTS)
    if options.asleep is None:
        options.asleep = 0 if options.only else ceil(options.faults / FAULTS_TO_ONE_ASLEEP)
    return options


def main() -> int:
    options = read_options()
    print(f"{options.tables} tables, {options.faults} faults, seed {options.seed}", flush=True)
    compile_searches()
    evidence = Evidence(began=time.time(), patience=options.patience)
    with ExitStack() as stack:
        folder = stack.enter_context(services.scratch_folder())
        if options.logs:
            stack.callback(keep_logs, folder, options.logs)
        site = Site(stack, folder, options.database, is_broken=options.broken)
        site.use_checkout(options.upgrade_from)
        site.launch()
        try:
            for process in site.processes:
                process.wait_until_ready()
            asyncio.run(drill(site, options, evidence))
        finally:
            site.stop()
            evidence.children_left = site.end_children_left()
        evidence.not_done_again = site.traps.jobs_not_done_again()
        evidence.backups = site.bucket.files
        for process in site.processes:
            lines = process.log.read_text().splitlines()
            evidence.tracebacks += filter(is_unexpected_traceback, lines)
        failed = judge(evidence, site.settings)
    if options.broken:
        missed = sorted(breaking.MUST_FAIL - failed)
        print(f"\nChecks that should have failed, and did not: {', '.join(missed) or 'none'}")
        return 1 if missed else 0
    return 1 if failed else 0


def compile_searches() -> None:
    """Or each new process would begin to, and be killed before it had finished."""
    for key in (LIVE["game"], TURN_BASED["game"]):
        if not cache.is_compiled(key):
            with cache.compiling(key):
                expert_of(GAMES[key]).prepare()


async def drill(site: Site, options: argparse.Namespace, evidence: Evidence) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(8))
    live = [f"player{n:04}" for n in range(options.tables * (SEATS - 1) + 1)]
    slow = [f"slow{n:03}" for n in range(2 * (1 + options.tables // LIVE_TABLES_TO_A_SLOW_ONE))]
    names = [*live, *ENTRANTS, *WRITERS, SOLOIST, HOST]
    tokens = services.add_members(site.settings, names, site.fairtable)
    async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
        alert_seconds = ALERT_SECONDS_IF_BROKEN if options.broken else ALERT_SECONDS
        chance = Random(f"club {options.seed}")
        club = Club(http, site, tokens, chance, options.think, alert_seconds, evidence)
        saboteur = Saboteur(site, club, Errands(club), Random(options.seed))
        plan = saboteur.plan(options.faults, options.only)
        if not options.upgrade_from:
            await club.set_up()
            await night.hit_the_sleeping_site(saboteur, options.asleep)
        # Neighbouring tables share a member, so that games which end together race for a rating.
        groups = [live[first : first + SEATS] for first in range(0, len(live) - 1, SEATS - 1)]
        playing = [asyncio.create_task(club.keep_playing_live(group)) for group in groups]
        await until_each_table_has_moved(len(groups), evidence, playing)
        if options.upgrade_from:
            await inject(saboteur, [saboteur.upgraded], playing)
            await club.set_up()
        others = [
            *(club.keep_playing_by_turns(slow[n : n + 2]) for n in range(0, len(slow), 2)),
            club.keep_playing_with_a_guest(HOST),
            club.keep_holding_tournaments(ENTRANTS),
        ]
        playing += map(asyncio.create_task, others)
        await until_each_table_has_moved(len(playing), evidence, playing)
        others = [
            club.keep_playing_against_time(WRITERS),
            club.keep_playing_a_strong_computer(SOLOIST),
            club.keep_backing_up(),
        ]
        playing += map(asyncio.create_task, others)
        began = time.monotonic()
        stop_at = began + 60 * options.minutes
        await inject(saboteur, takewhile(lambda _: time.monotonic() < stop_at, plan), playing)
        print(f"The faults took {time.monotonic() - began:.0f} s", flush=True)
        try:
            async with asyncio.timeout(LONGEST_ENDGAME_SECONDS * options.patience):
                await close(club, [*playing, *saboteur.errands_under_way])
        except TimeoutError:
            evidence.never_came.append("The end of every game and job")


async def close(club: Club, under_way: list[asyncio.Future[Any]]) -> None:
    """Games are played out at once, jobs end, and a last backup goes to the bucket."""

    async def until_work_is_done() -> None:
        while await club.do("has_work"):
            await asyncio.sleep(0.5)

    club.think_seconds, club.evidence.closed_at = 0, time.time()
    club.closing.set()
    await asyncio.gather(*under_way)
    await until_work_is_done()
    await asyncio.sleep(1)  # a backup's name has only its second
    await club.back_up()
    await until_work_is_done()


async def until_each_table_has_moved(
    tables: int, evidence: Evidence, playing: list[asyncio.Task[None]]
) -> None:
    async with asyncio.timeout(LONGEST_ENDGAME_SECONDS):
        while len(evidence.accepted) < tables:
            raise_any_error_of(playing)
            await asyncio.sleep(0.1)


async def inject(
    saboteur: Saboteur, plan: Iterable[Fault], playing: list[asyncio.Task[None]]
) -> None:
    for fault in plan:
        raise_any_error_of([*playing, *saboteur.errands_under_way])
        await saboteur.inject(fault)


def raise_any_error_of(tasks: list[asyncio.Future[Any]]) -> None:
    for task in tasks:
        if task.done():
            task.result()


def is_unexpected_traceback(line: str) -> bool:
    """PostgreSQL reports the drill's limit on files as an internal error, unlike a full disk."""
    return "Traceback" in line and not re.search(r"InternalError: [^\\]*File too large", line)


def judge(evidence: Evidence, settings: dict[str, str]) -> set[str]:
    os.environ.clear()
    os.environ.update(settings, DJANGO_SETTINGS_MODULE="fairtable.settings")
    django.setup()
    from bench.drill.report import report

    return report(evidence)


def keep_logs(folder: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for log in folder.glob("*.log"):
        shutil.copy(log, target)


if __name__ == "__main__":
    sys.exit(main())
