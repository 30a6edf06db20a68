"""Times the main pages through all of Django's middleware, for a signed-in moderator."""

import gc
import time
from statistics import median, quantiles

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Member
from fairtable.cli import CALM_COLLECTOR

REQUESTS = 200


def measure(client: Client, path: str) -> dict[str, float]:
    def fetch() -> float:
        began = time.perf_counter()
        if (status := client.get(path).status_code) != 200:
            raise RuntimeError(f"{path} answered {status}")
        return 1000 * (time.perf_counter() - began)

    fetch()  # templates are compiled once
    with CaptureQueriesContext(connection) as queries:
        fetch()
    count = len(queries)
    times = [fetch() for _request in range(REQUESTS)]
    return {"p50 ms": median(times), "p95 ms": quantiles(times, n=20)[-1], "queries": count}


def main() -> dict[str, dict[str, float]]:
    gc.set_threshold(*CALM_COLLECTOR)  # as in a web process
    regular = Member.objects.get(is_moderator=True)
    client = Client(headers={"host": "localhost"})
    client.force_login(regular)
    pages = {
        "Lobby": reverse("home"),
        "Profile": regular.get_absolute_url(),
        "Leaderboard": reverse("leaderboard", args=["acquire"]),
        "Desk": reverse("desk"),
        "A game's page": reverse("game", args=["acquire"]),
        "Members": reverse("members"),
        "Messages": reverse("inbox"),
        "Tournaments": reverse("tournaments"),
    }
    return {name: measure(client, path) for name, path in pages.items()}
