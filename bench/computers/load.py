"""How long people's moves take while computer players think at ten tables of one site."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles

import httpx
from websockets.sync.client import connect

from bench import services
from games.levels import expert_of
from games.search import cache
from games.tools.registry import GAMES

TABLES = 10
WARM_UP_SECONDS = 5


def report(key: str, level: str, seconds: float) -> str:
    """Each table has one person, who answers at once, so the computers are always to move."""
    for compiled in GAMES:  # or the site would spend the run compiling
        if hasattr(GAMES[compiled], "expert"):
            with cache.compiling(compiled):
                expert_of(GAMES[compiled]).prepare()
    with services.scratch_folder() as folder:
        environment = services.site_environment(folder)
        tokens = services.add_members(environment, [f"player_{chr(97 + n)}" for n in range(TABLES)])
        with services.Web(folder, environment) as web, ThreadPoolExecutor(TABLES) as threads:
            start = time.monotonic() + WARM_UP_SECONDS
            runs = [
                threads.submit(play, web.url, token, key, level, start, start + seconds)
                for token in tokens.values()
            ]
            moves = [took for run in runs for took in run.result()[0]]
            waits = [took for run in runs for took in run.result()[1]]
            failures = web.output.count("A normal player moves")
    return (
        f"{key}, {level}: {len(moves)} moves of people, median {median(moves):.0f} ms, "
        f"p99 {quantiles(moves, n=100, method='inclusive')[-1]:.0f} ms. {len(waits)} moves of "
        f"computers, median {median(waits):.0f} ms, longest {max(waits):.0f} ms, "
        f"{failures} left to `normal`."
    )


def play(
    site: str, token: str, key: str, level: str, start: float, end: float
) -> tuple[list[float], list[float]]:
    """The milliseconds that the person's moves took, and those of the computers."""
    headers, rng, moves, waits = {"Authorization": f"Bearer {token}"}, Random(token), [], []
    while time.monotonic() < end:
        table = begin(site, headers, key, level)
        address = f"{site.replace('http', 'ws', 1)}/ws/tables/{table}/?moves=1"
        with connect(address, additional_headers=headers) as socket:
            version, since, awaited = -1, 0.0, waits
            for view in map(json.loads, socket):
                if view["type"] != "view" or view["version"] == version:
                    continue
                now, version = time.monotonic(), view["version"]
                if since > start:
                    awaited.append(1000 * (now - since))
                if now > end or view["state"] != "playing":
                    break
                since, awaited = now, moves if view["moves"] else waits
                if view["moves"]:
                    move = rng.choice(view["moves"])
                    socket.send(json.dumps({"type": "move", "version": version, "move": move}))
    return moves, waits


def begin(site: str, headers: dict[str, str], key: str, level: str) -> str:
    seats = GAMES[key].about.usual_players
    with httpx.Client(base_url=f"{site}/api", headers=headers, timeout=60) as api:
        wanted = {"game": key, "seats": seats}
        table = api.post("/tables", json=wanted).raise_for_status().json()["id"]
        for _ in range(seats - 1):
            api.post(f"/tables/{table}/bots", json={"level": level}).raise_for_status()
        api.post(f"/tables/{table}/start").raise_for_status()
    return table
