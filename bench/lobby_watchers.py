"""What a change in the lobby costs the server when many members are watching it.

Run it with `uv run python -m bench.lobby_watchers [--watchers 2000]`. See docs/performance.md.
"""

import argparse
import asyncio
import json
import resource
from statistics import median

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from bench.services import Web, add_members, open_to_all, scratch_folder, site_environment

CHANGES = 7
LISTED = 30
SOCKETS_A_MEMBER = 10
FETCHES = 50


def cpu_seconds(web: Web) -> float:
    times = psutil.Process(web.process.pid).cpu_times()
    return times.user + times.system


async def watch(web: Web, token: str, language: str) -> ClientConnection:
    headers = {"Authorization": f"Bearer {token}", "Accept-Language": language}
    socket = await connect(
        f"ws://127.0.0.1:{web.port}/ws/site/",
        additional_headers=headers,
        proxy=None,
        open_timeout=120,
        ping_interval=None,
    )
    await socket.send(json.dumps({"type": "watch", "topics": ["drawn:lobby:1"]}))
    await socket.recv()  # the lists as they stand
    return socket


async def measure(web: Web, hosts: list[str], watching: list[str], watchers: int) -> None:
    async with httpx.AsyncClient(base_url=web.url, trust_env=False, timeout=120) as http:

        async def open_table(token: str) -> None:
            headers, table = {"Authorization": f"Bearer {token}"}, {"game": "acquire", "seats": 4}
            (await http.post("/api/tables", json=table, headers=headers)).raise_for_status()

        for token in hosts[:LISTED]:
            await open_table(token)
        sockets: list[ClientConnection] = []
        for first in range(0, watchers, 100):
            some = range(first, min(watchers, first + 100))
            sockets += await asyncio.gather(
                *(watch(web, watching[n // SOCKETS_A_MEMBER], ("en", "fr")[n % 2]) for n in some)
            )
        costs = []
        for token in hosts[LISTED:]:
            before = cpu_seconds(web)
            await open_table(token)
            heard = await asyncio.wait_for(asyncio.gather(*(s.recv() for s in sockets)), 120)
            costs.append(cpu_seconds(web) - before)
            if any(json.loads(message)["type"] != "drawn" for message in heard):
                raise SystemExit("A watcher was not sent the new table.")
        print(f"{watchers} watchers, {len(set(heard))} different texts for a change")
        print(f"CPU for a change: median {median(costs):.2f} s, most {max(costs):.2f} s")

        await http.get("/lobby/tables/")
        before = cpu_seconds(web)
        for _ in range(FETCHES):
            (await http.get("/lobby/tables/")).raise_for_status()
        print(
            f"CPU for one fetch of the lists: {(cpu_seconds(web) - before) / FETCHES * 1000:.1f} ms"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--watchers", type=int, default=2000)
    watchers = parser.parse_args().watchers
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    hosts = LISTED + CHANGES
    names = [f"p_{number}" for number in range(hosts + 1 + watchers // SOCKETS_A_MEMBER)]
    with scratch_folder() as folder:
        environment = site_environment(folder)
        tokens = list(add_members(environment, names).values())
        open_to_all(environment)
        with Web(folder, environment) as web:
            asyncio.run(measure(web, tokens[:hosts], tokens[hosts:], watchers))


if __name__ == "__main__":
    main()
