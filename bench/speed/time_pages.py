"""Times pages as a web process serves them, each in a thread of its own, but with no socket.

An earlier release's Python runs this file too, so it names only what all releases have.
"""

import asyncio
import gc
import gzip
import html
import json
import logging
import re
import sys
import time
import warnings
from collections import defaultdict
from importlib import import_module
from statistics import median
from typing import Any
from urllib.parse import unquote, urlsplit

import django
from django.apps import apps
from django.core.management import call_command
from django.db.backends.signals import connection_created
from django.test import Client
from django.urls import Resolver404, get_resolver, resolve, reverse

EVENINGS = 5
LINK = re.compile(r'(?:href|data-live-url)="(/[^"#]*)')
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
TRIED_A_ROUTE = 4  # of a route's addresses, the dearest is timed

Figures = dict[str, dict[str, float]]


class Browser:
    def __init__(self, name: str) -> None:
        client = Client()
        client.force_login(_rows("accounts.Member").get(name=name))
        cookies = "; ".join(f"{key}={each.value}" for key, each in client.cookies.items())
        self.headers = {"host": "localhost", "accept-encoding": "gzip", "cookie": cookies}
        self.application = import_module("fairtable.wiring.routing").Pages()
        self.runner = asyncio.Runner()

    def get(self, address: str) -> tuple[int, bytes, float]:
        """The status, the body, and the milliseconds of CPU in all threads."""
        sent: list[dict[str, Any]] = []
        began = time.process_time()
        self.runner.run(self._serve(address, sent))
        spent = 1000 * (time.process_time() - began)
        body = b"".join(message.get("body", b"") for message in sent)
        return sent[0]["status"], gzip.decompress(body) if body[:2] == b"\x1f\x8b" else body, spent

    async def _serve(self, address: str, sent: list[dict[str, Any]]) -> None:
        received: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        received.put_nowait({"type": "http.request"})

        async def send(message: dict[str, Any]) -> None:
            sent.append(message)

        scope = {
            "type": "http",
            "method": "GET",
            "path": unquote(urlsplit(address).path),
            "query_string": urlsplit(address).query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in self.headers.items()],
            "client": ("127.0.0.1", 1),
        }
        await self.application(scope, received.get, send)

    def measure(self, address: str, requests: int) -> dict[str, float]:
        if (status := self.get(address)[0]) != 200:
            raise RuntimeError(f"{address} answered {status}")
        before = len(_queries)
        times = [self.get(address)[2] for _request in range(requests)]
        return {"ms": median(times), "queries": round((len(_queries) - before) / requests)}


def furnish(members: int) -> list[str]:
    """The demo's club, and a history behind it. Returns a member's name, and the owner's."""
    call_command("migrate", verbosity=0)
    cast = import_module("fairtable.demo.furnishing").furnish("of no use here", EVENINGS)
    import_module("bench.speed.seed_history").main(members)
    return [cast.member.name, cast.owner.name]


def most_opened(name: str, requests: int) -> Figures:
    call_command("migrate", verbosity=0)
    tables = _rows("matches.Table").filter(game="acquire", private=False).order_by("created_at")
    own = tables.filter(seats__member__name=name, state="finished")
    addresses = {
        "Lobby": reverse("home"),
        "Waiting room": tables.filter(state="open")[0].get_absolute_url(),
        "A game in progress": tables.filter(state="playing")[0].get_absolute_url(),
        "Result": reverse("table_result", args=[own[0].pk]),
        "Own profile": reverse("profile", args=[name]),
        "Profile with 500 games": reverse("profile", args=["p_0"]),
        "Leaderboard": reverse("leaderboard", args=["acquire"]),
        "Games": reverse("games"),
        "A game's page": reverse("game", args=["acquire"]),
        "Members": reverse("members"),
        "Messages": reverse("inbox"),
        "Notifications": reverse("notifications"),
        "Tournaments": reverse("tournaments"),
    }
    browser = Browser(name)
    return {page: browser.measure(address, requests) for page, address in addresses.items()}


def every_route(names: list[str], requests: int) -> Figures:
    """Follows links, and then tries the other routes with the values that the links held."""
    figures: Figures = {}
    values: dict[str, object] = {}
    for browser in map(Browser, names):
        found = _crawl(browser, ["/"], values)
        others = set(_routes(get_resolver())) - found.keys() - figures.keys()
        guessed = ("/" + PARAMETER.sub(lambda name: str(values.get(name[1])), r) for r in others)
        for route, address in (_crawl(browser, sorted(guessed), None) | found).items():
            if route not in figures and browser.get(address)[0] == 200:  # it may have a limit
                figures[route] = browser.measure(address, requests)
    return figures


def _crawl(
    browser: Browser, addresses: list[str], values: dict[str, object] | None
) -> dict[str, str]:
    """Each route's dearest address. With `values` it follows links, and notes their parameters."""
    tried: dict[str, set[str]] = defaultdict(set)
    costs: dict[str, dict[str, int]] = defaultdict(dict)
    made_up = _rows("matches.Table").filter(state="finished", version=0).only("pk").in_bulk()
    for address in addresses:
        try:
            match = resolve(unquote(urlsplit(address).path))
        except Resolver404:
            continue
        is_enough = address in tried[match.route] or len(tried[match.route]) == TRIED_A_ROUTE
        if is_enough or match.kwargs.get("table_id") in made_up:
            continue
        tried[match.route].add(address)
        before = len(_queries)
        status, body, _spent = browser.get(address)
        if status == 200:
            costs[match.route][address] = len(_queries) - before
            if values is not None:
                values |= match.kwargs | values
                addresses += map(html.unescape, LINK.findall(body.decode(errors="replace")))
    return {route: max(each, key=each.__getitem__) for route, each in costs.items()}


def _routes(resolver: Any, prefix: str = "") -> list[str]:
    if not hasattr(resolver, "url_patterns"):
        return [prefix]
    return [r for each in resolver.url_patterns for r in _routes(each, prefix + str(each.pattern))]


def _rows(label: str) -> Any:
    return apps.get_model(label)._default_manager


_queries: list[None] = []


def _counted(execute: Any, *arguments: Any) -> Any:
    _queries.append(None)
    return execute(*arguments)


def _count_queries(connection: Any, **_others: object) -> None:
    connection.execute_wrappers[:] = [_counted]


if __name__ == "__main__":
    django.setup()
    warnings.filterwarnings("ignore", "No directory at")  # of static files, which are not asked for
    logging.disable(logging.WARNING)
    gc.set_threshold(*import_module("fairtable.cli").CALM_COLLECTOR)  # as in a web process
    connection_created.connect(_count_queries)
    json.dump(globals()[sys.argv[1]](*json.loads(sys.argv[2])), sys.stdout)
