import argparse
import asyncio
import os
import secrets
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random

import django
import httpx

from bench import services
from bench.drill.faults import Saboteur
from bench.drill.players import Club

SEATS = 3
LONGEST_ENDGAME_SECONDS = 300


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.drill")
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--think", type=float, default=1, help="mean seconds before each move")
    parser.add_argument("--logs", type=Path, help="a folder in which to keep the servers' logs")
    options = parser.parse_args()
    print(f"{options.tables} tables, {options.faults} faults, seed {options.seed}", flush=True)
    with ExitStack() as stack:
        folder = stack.enter_context(services.scratch_folder())
        if options.logs:
            stack.callback(keep_logs, folder, options.logs)
        postgres = stack.enter_context(services.Postgres(folder))
        redis = stack.enter_context(services.Redis(folder))
        settings = services.site_environment(folder, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
        webs = [services.Web(folder, settings) for _ in range(2)]
        workers = [services.Worker(folder, settings, f"worker-{n}") for n in range(2)]
        for service in (*webs, *workers):  # all at once, on a database with no tables yet
            service.launch()
            stack.callback(service.stop)
        for service in (*webs, *workers):
            service.wait_until_ready()
        names = [f"player{n:04}" for n in range(options.tables * (SEATS - 1) + 1)]
        tokens = list(services.add_members(settings, names).values())
        club = Club([web.port for web in webs], Random(f"club {options.seed}"), options.think)
        saboteur = Saboteur(postgres, redis, webs, workers, club, Random(options.seed))
        began = time.monotonic()
        asyncio.run(drill(saboteur, tokens, options.faults))
        print(f"Played for {time.monotonic() - began:.0f} s")
        for service in (*webs, *workers):
            lines = service.log.read_text().splitlines()
            club.evidence.tracebacks += [line for line in lines if "Traceback" in line]
        return 0 if judge(club, settings) else 1


async def drill(saboteur: Saboteur, tokens: list[str], faults: int) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(8))
    club = saboteur.club
    # Neighbouring tables share a member, so that games which end together race for a rating.
    groups = [tokens[first : first + SEATS] for first in range(0, len(tokens) - 1, SEATS - 1)]
    async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
        tables = asyncio.gather(*(club.keep_playing(http, group) for group in groups))
        while len(club.players) < SEATS * len(groups) and not tables.done():
            await asyncio.sleep(0.1)
        for number, fault in enumerate(saboteur.plan(faults), start=1):
            if tables.done():
                tables.result()
            recovery = await saboteur.inject(fault)
            print(f"{number}. {recovery.fault}: caught up in {recovery.seconds:.2f} s", flush=True)
        club.is_closing, club.think_seconds = True, 0
        try:
            await asyncio.wait_for(tables, LONGEST_ENDGAME_SECONDS)
        except TimeoutError:
            print("Some games did not end.")


def judge(club: Club, settings: dict[str, str]) -> bool:
    os.environ.clear()
    os.environ.update(settings, DJANGO_SETTINGS_MODULE="fairtable.settings")
    django.setup()
    from bench.drill.report import report

    return report(club.evidence)


def keep_logs(folder: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for log in folder.glob("*.log"):
        shutil.copy(log, target)


if __name__ == "__main__":
    sys.exit(main())
