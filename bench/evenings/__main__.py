"""What tournaments, meetings and the play log cost: `python -m bench.evenings [PART...]`.

With `--checkout FOLDER` it measures another release, which must have its own `.venv`.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median
from typing import Any

import httpx
from websockets.asyncio.client import connect

from bench.services import Web, scratch_folder, site_environment

HERE = Path(__file__).resolve().parent
PARTS = ("pages", "leagues", "watchers", "swiss")
RESULTS = 5


class Site:
    def __init__(self, web: Web, seeded: dict[str, Any], http: httpx.AsyncClient) -> None:
        self.web, self.seeded, self.http = web, seeded, http

    def cpu_seconds(self) -> float:
        return sum(self.web.family()[0].cpu_times()[:4])

    async def page(self, path: str, cookie: str) -> httpx.Response:
        return (await self.http.get(path, headers={"Cookie": cookie})).raise_for_status()

    async def api(self, token: str, path: str, body: object = None) -> Any:
        headers, method = {"Authorization": f"Bearer {token}"}, "GET" if "?" in path else "POST"
        answer = await self.http.request(method, f"/api/{path}", json=body, headers=headers)
        return answer.raise_for_status().json()


async def slowest_during(work: Awaitable[object], probe: Callable[[], Awaitable[float]]) -> float:
    """The probe times itself, and runs again and again until the work is done."""
    task, times = asyncio.ensure_future(work), [0.0]
    while not task.done():
        times.append(await probe())
        await asyncio.wait([task], timeout=0.2)
    task.result()
    return max(times)


async def watchers(site: Site) -> None:
    """Each of the 200 players has the page open, and does what its script would."""
    path, [organiser, *players] = site.seeded["night"], site.seeded["cookies"]
    first = await site.page(path, organiser)
    [topic] = re.findall('id="tournament"[^>]* data-live="([^"]+)"', first.text)
    token = first.cookies["csrftoken"]
    posting = {"Cookie": f"{organiser}; csrftoken={token}", "X-CSRFToken": token}
    address, sockets = f"ws://127.0.0.1:{site.web.port}/ws/site/", []
    for cookie in players:
        headers = {"Cookie": cookie, "Origin": site.web.url}
        sockets.append(await connect(address, additional_headers=headers, proxy=None))
        await sockets[-1].send(json.dumps({"type": "watch", "topics": [topic], "age_ms": 0}))

    async def follow(at: int) -> None:
        if json.loads(await sockets[at].recv())["type"] == "changed":
            await site.page(path, players[at])

    async def type_result(address: str, scores: dict[str, int]) -> None:
        if (await site.http.post(address, data=scores, headers=posting)).status_code != 302:
            raise SystemExit("A result was refused.")
        await asyncio.gather(*map(follow, range(len(players))))
        await asyncio.sleep(1.5)  # for any drawing that follows

    async def open_the_lobby() -> float:
        return (await site.page("/", organiser)).elapsed.total_seconds()

    await open_the_lobby()
    results, costs = iter(site.seeded["results"]), [0.0]
    waited = await slowest_during(type_result(*next(results)), open_the_lobby)
    while len(costs) <= RESULTS and sum(costs) < 10:
        before = site.cpu_seconds()
        await type_result(*next(results))
        costs.append(site.cpu_seconds() - before)
    print(f"| A result with 200 watchers, CPU | {median(costs[1:]):.2f} s |")
    print(f"| The slowest lobby page meanwhile | {waited:.2f} s |")
    await asyncio.gather(*(socket.close() for socket in sockets))


async def swiss(site: Site) -> None:
    """Two others play on while its 250 games start."""
    owner, *two = site.seeded["tokens"]
    table = "tables/" + (await site.api(two[0], "tables", {"game": "acquire", "seats": 2}))["id"]
    await site.api(two[1], f"{table}/join")
    await site.api(two[0], f"{table}/start")

    async def move() -> float:
        for token in two:
            if (view := await site.api(token, f"{table}?moves=1")).get("moves"):
                began, made = (
                    time.monotonic(),
                    {"version": view["version"], "move": view["moves"][0]},
                )
                await site.api(token, f"{table}/moves", made)
                return time.monotonic() - began
        raise SystemExit("The game has ended.")

    await move()
    began = time.monotonic()
    waited = await slowest_during(
        site.api(owner, f"tournaments/{site.seeded['swiss']}/start"), move
    )
    print(f"| Starting a Swiss of 500 | {time.monotonic() - began:.1f} s |")
    print(f"| The slowest move of another game meanwhile | {waited:.2f} s |")


async def on_a_server(web: Web, seeded: dict[str, Any], parts: list[str]) -> None:
    async with httpx.AsyncClient(base_url=web.url, trust_env=False, timeout=300) as http:
        for part in parts:
            await {"watchers": watchers, "swiss": swiss}[part](Site(web, seeded, http))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--checkout", type=Path)
    asked = parser.parse_args()
    if not set(parts := asked.parts or PARTS) <= set(PARTS):
        parser.error(f"A part is one of {', '.join(PARTS)}.")
    python = str(asked.checkout / ".venv/bin/python") if asked.checkout else sys.executable
    root = asked.checkout or HERE.parent.parent

    def inside(work: str, folder: Path) -> Any:
        command = [python, "-P", str(HERE / "inside.py"), work]
        return json.loads(subprocess.check_output(command, env=site_environment(folder), cwd=root))

    print("| What | As named | Ten times that |\n|---|---|---|")
    for part in (each for each in PARTS[:2] if each in parts):
        with scratch_folder() as folder:
            for name, figures in inside(part, folder).items():
                print(f"| {name} | {' | '.join(figures)} |", flush=True)
    if served := [each for each in PARTS[2:] if each in parts]:
        with scratch_folder() as folder:
            seeded, fairtable = inside("for_a_server", folder), [python, str(root / "manage.py")]
            with Web(folder, site_environment(folder), fairtable) as web:
                asyncio.run(on_a_server(web, seeded, served))


if __name__ == "__main__":
    main()
