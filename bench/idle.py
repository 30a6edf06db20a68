"""What a new site costs a small machine: python -m bench.idle [idle|tab|evening|reviews].

Each run starts on an empty data folder, with nothing compiled. It needs Linux.
"""

import json
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

import httpx
import psutil
from websockets.sync.client import connect

from bench import services
from bench.computers import load

SETTLING_SECONDS, IDLE_SECONDS = 20, 60  # a whole round of all that is done each minute
EVENING_SECONDS = 50
EVENING_GAMES = ["acquire", "hearts", "reversi", "oh-hell", "yatzy"]
REVIEWS_AHEAD, REVIEWED_MOVES = 50, 16
MB = 2**20


class Site:
    def __init__(self, stack: ExitStack, *, with_services: bool) -> None:
        folder = stack.enter_context(services.scratch_folder())
        settings = {"NUMBA_CACHE_DIR": str(folder / "compiled")}
        if with_services:
            settings["DATABASE_URL"] = stack.enter_context(services.Postgres(folder)).url
            settings["REDIS_URL"] = stack.enter_context(services.Redis(folder)).url
        environment = services.site_environment(folder, **settings)
        names = [f"player_{letter}" for letter in "abcde"]
        self.tokens = list(services.add_members(environment, names).values())
        web = stack.enter_context(services.Web(folder, environment))
        self.url, self.parts = web.url, list[services.Service]([web])
        if with_services:
            self.parts.append(stack.enter_context(services.Worker(folder, environment)))

    def used(self) -> tuple[float, int]:
        """Seconds of CPU and bytes written so far, with no children."""
        own = [psutil.Process(part.process.pid) for part in self.parts]
        cpu = sum(sum(each.cpu_times()[:2]) for each in own)
        return cpu, sum(each.io_counters().write_bytes for each in own)

    def memory(self) -> int:
        """Resident, with children. What they share is counted for each."""
        total = 0
        for process in (each for part in self.parts for each in part.family()):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total


@contextmanager
def printing_peak_memory(site: Site) -> Iterator[None]:
    samples, done = [site.memory()], Event()

    def sample() -> None:
        while not done.wait(0.25):
            samples.append(site.memory())

    Thread(target=sample, daemon=True).start()
    yield
    done.set()
    print(f"Memory: {max(samples) / MB:.0f} MB at most, {samples[-1] / MB:.0f} MB at the end")


def idle(site: Site) -> None:
    time.sleep(SETTLING_SECONDS)
    cpu_before, written_before = site.used()
    time.sleep(IDLE_SECONDS)
    cpu, written = site.used()
    print(f"CPU: {100 * (cpu - cpu_before) / IDLE_SECONDS:.2f}% of a core")
    print(f"Written: {(written - written_before) * 86_400 / IDLE_SECONDS / MB:.0f} MB a day")


def tab(site: Site) -> None:
    """Idle, but for a page that someone has left open."""
    address = f"{site.url.replace('http', 'ws', 1)}/ws/site/"
    with connect(address, additional_headers={"Authorization": f"Bearer {site.tokens[0]}"}):
        idle(site)


def evening(site: Site) -> None:
    """Five people each play another game against strong computers, while a game is reviewed."""
    table, end = _finished_game(site, site.tokens[0]), time.monotonic() + EVENING_SECONDS
    with ThreadPoolExecutor(len(EVENING_GAMES)) as threads:
        games = [
            threads.submit(load.play, site.url, token, key, "strong", 0, end)
            for token, key in zip(site.tokens, EVENING_GAMES, strict=True)
        ]
        _wait_for_review(site, site.tokens[0], table)
        print(f"Moves of computers: {sum(len(game.result()[1]) for game in games)}")


def reviews(site: Site) -> None:
    keen, other, *_ = site.tokens
    first, alone, behind = (_finished_game(site, other) for _ in range(3))
    ahead = [_finished_game(site, keen) for _ in range(REVIEWS_AHEAD)]
    _wait_for_review(site, other, first)  # it waits for the compiler
    print(f"A review alone: {_wait_for_review(site, other, alone):.1f} s")
    for table in ahead:
        _is_reviewed(site, keen, table)
    print(f"Behind {REVIEWS_AHEAD} of another's: {_wait_for_review(site, other, behind):.1f} s")


def _finished_game(site: Site, token: str) -> str:
    headers = {"Authorization": f"Bearer {token}"}
    table = load.begin(site.url, headers, "reversi", "easy")
    address = f"{site.url.replace('http', 'ws', 1)}/ws/tables/{table}/?moves=1"
    with connect(address, additional_headers=headers) as socket:
        for view in map(json.loads, socket):
            if view["type"] == "view" and view["version"] >= REVIEWED_MOVES:
                break
            if view["type"] == "view" and view["moves"]:
                move = {"type": "move", "version": view["version"], "move": view["moves"][0]}
                socket.send(json.dumps(move))
    _call(site, token, "POST", f"/tables/{table}/leave")
    return table


def _wait_for_review(site: Site, token: str, table: str) -> float:
    began = time.monotonic()
    while not _is_reviewed(site, token, table):
        time.sleep(0.2)
    return time.monotonic() - began


def _is_reviewed(site: Site, token: str, table: str) -> bool:
    return _call(site, token, "GET", f"/tables/{table}/review").status_code == 200


def _call(site: Site, token: str, method: str, path: str) -> httpx.Response:
    headers = {"Authorization": f"Bearer {token}"}
    return _http.request(method, f"{site.url}/api{path}", headers=headers).raise_for_status()


_http = httpx.Client(timeout=60)
PARTS = {"idle": idle, "tab": tab, "evening": evening, "reviews": reviews}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", default="idle", choices=PARTS)
    parser.add_argument("--checkout", type=Path, help="another release, with its own .venv")
    parser.add_argument(
        "--services",
        action="store_true",
        help="with PostgreSQL, Redis and a worker. Only Fairtable's own processes are counted.",
    )
    options = parser.parse_args()
    if checkout := options.checkout:
        services.FAIRTABLE[:] = [str(checkout / ".venv/bin/python"), str(checkout / "manage.py")]
    with ExitStack() as running:
        measured = Site(running, with_services=options.services)
        with printing_peak_memory(measured):
            PARTS[options.part](measured)
