"""How long a slow phone takes from asking for a table's page to being able to move."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import httpx
from playwright.sync_api import BrowserContext, BrowserType, Page, sync_playwright

from bench import services
from bench.speed import report, slow_network
from bench.speed.inside import python_of
from games.tools.registry import GAMES

CPU_SLOWED = 4
MOVES_MADE = 12
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# A move can be made once its control has been painted and the page knows that its socket is open.
NOTE_TIMES = """
    window.times = {};
    const CONTROL = ".is-your-move #game :is(input, button:not([aria-disabled=true]))";
    const afterPaint = (then) =>
      requestAnimationFrame(() => scheduler.postTask(then, { priority: "user-blocking" }));
    new MutationObserver(() => {
      if (document.querySelector("[data-connection=open]")) times.socket ??= performance.now();
      if (document.querySelector(CONTROL)) afterPaint(() => (times.drawn ??= performance.now()));
    }).observe(document, { subtree: true, attributeFilter: ["data-connection", "data-version"] });
"""
SIZES = """(until) => performance.getEntries()
    .filter((each) => each.transferSize && each.responseEnd < until)
    .map((each) => each.transferSize)"""


@dataclass(frozen=True)
class Site:
    api: httpx.Client
    slow_url: str
    tokens: dict[str, str]
    sessions: dict[str, str]

    def ask(self, name: str, path: str, **body: Any) -> Any:
        method = "GET" if "?" in path else "POST"
        headers = {"Authorization": f"Bearer {self.tokens[name]}"}
        answer = self.api.request(method, path, headers=headers, json=body or None)
        return answer.raise_for_status().json()


def visits(repeats: int, only: Sequence[str] = ("",), earlier: Path | None = None) -> report.Runs:
    keys = [key for key in GAMES if any(part in key for part in only)]
    if not keys:
        sys.exit(f"--only must match a game: {', '.join(GAMES)}")
    programs = {"": services.FAIRTABLE}
    if earlier:
        programs[f", {earlier.name}"] = [python_of(earlier), f"{earlier}/manage.py"]
    runs: report.Runs = {}
    with sync_playwright() as playwright:
        for label, program in programs.items():
            with _site(program, sum(GAMES[key].about.usual_players for key in keys)) as site:
                names = iter(site.tokens)
                installed = {game["key"] for game in site.ask("player_0", "/games?")}
                for key in filter(installed.__contains__, keys):
                    players = list(islice(names, GAMES[key].about.usual_players))
                    table, mover = _begin(site, key, players)
                    runs[key + label] = [
                        _three_visits(playwright.chromium, site, table, mover)
                        for _repeat in range(repeats)
                    ]
    return runs


@contextmanager
def _site(program: list[str], members: int) -> Iterator[Site]:
    with services.scratch_folder() as folder:
        port = services.free_port()
        slow_url = f"http://127.0.0.1:{port}"
        environment = services.site_environment(folder, FAIRTABLE_URL=slow_url)
        tokens = services.add_members(environment, [f"player_{n}" for n in range(members)], program)
        seed = Path(__file__).with_name("seed_visit.py").read_text()
        seeding = [*program, "shell", "-v0", "-c", seed]
        sessions = json.loads(subprocess.check_output(seeding, env=environment))
        web = services.Web(folder, environment, program)
        with web, httpx.Client(base_url=f"{web.url}/api", trust_env=False) as api:
            slow_network.relay(port, web.port)
            yield Site(api, slow_url, tokens, sessions)


def _begin(site: Site, key: str, players: list[str]) -> tuple[str, str]:
    """A game that is under way, and the player who must move in it."""
    host, chance = players[0], Random(0)
    table = site.ask(host, "/tables", game=key, seats=len(players), speed="slow")["id"]
    for guest in players[1:]:
        site.ask(guest, f"/tables/{table}/join")
    site.ask(host, f"/tables/{table}/start")
    view = site.ask(host, f"/tables/{table}?moves=1")
    while True:
        mover = next(seat["name"] for seat in view["seats"] if seat["status"] == "to_move")
        view = site.ask(mover, f"/tables/{table}?moves=1")
        # The page would make a forced move by itself. Phases that all play at once are few.
        has_begun = view["version"] >= MOVES_MADE and len(view["moves"]) > 1
        if has_begun or view.get("phase_ms"):
            break
        move = chance.choice(view["moves"])
        view = site.ask(mover, f"/tables/{table}/moves", version=view["version"], move=move)
    # A server that has been up for a while has its templates in memory.
    cookie = {"Cookie": f"sessionid={site.sessions[mover]}"}
    site.api.get(site.api.base_url.join(f"/tables/{table}/"), headers=cookie).raise_for_status()
    return table, mover


def _three_visits(chromium: BrowserType, site: Site, table: str, mover: str) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as profile,
        chromium.launch_persistent_context(
            profile,
            executable_path=services.program("chromium"),
            args=FLAGS,
            viewport={"width": 390, "height": 844},
            has_touch=True,
        ) as phone,
    ):
        cookie = site.sessions[mover]
        phone.add_cookies([{"name": "sessionid", "value": cookie, "url": site.slow_url}])
        address = f"{site.slow_url}/tables/{table}/"
        with _new_tab(phone) as tab:
            first = _visit(tab, address)
            sizes = tab.evaluate(SIZES, 1000 * first)
        with _new_tab(phone) as tab:
            second, same_tab = _visit(tab, address), _visit(tab, f"{address}?again")
    seconds = {"first s": first, "second s": second, "same tab s": same_tab}
    return seconds | {"requests": len(sizes), "KB": sum(sizes) / 1000}


def _new_tab(phone: BrowserContext) -> Page:
    """It has a new process, in which no font or script has been used yet."""
    tab = phone.new_page()
    tab.add_init_script(NOTE_TIMES)
    tab.wait_for_timeout(500)  # until the browser has finished starting
    phone.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})
    return tab


def _visit(tab: Page, address: str) -> float:
    tab.goto(address, wait_until="commit")
    tab.wait_for_function("() => times.socket && times.drawn", polling=500)
    return float(max(tab.evaluate("times").values())) / 1000
