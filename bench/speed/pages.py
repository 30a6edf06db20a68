"""What each page and GET route costs, at two sizes of site, and beside an earlier release."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from bench import services
from bench.speed import report
from bench.speed.inside import ROOT

USUAL_MEMBERS = 1000
REQUESTS_A_PAGE = 40
REQUESTS_A_ROUTE = 5


def measure(against: Path | None, *, on_postgresql: bool) -> None:
    if against:
        print(report.table(_beside(against.resolve(), on_postgresql)), end="\n\n", flush=True)
    usual, large = (_every_route(USUAL_MEMBERS * times, on_postgresql) for times in (1, 10))
    dearest_first = sorted(usual.keys() & large.keys(), key=lambda route: -large[route]["ms"])
    runs = {f"/{r}": [usual[r] | _named(large[r], "at ten times")] for r in dearest_first}
    print(report.table(runs))


def _beside(earlier: Path, on_postgresql: bool) -> report.Runs:
    """The earlier release fills the site, which this one then upgrades."""
    with _site(on_postgresql) as environment:
        member, _owner = _run(earlier, environment, "furnish", USUAL_MEMBERS)
        then, now = (
            _run(checkout, environment, "most_opened", member, REQUESTS_A_PAGE)
            for checkout in (earlier, ROOT)
        )
    return {
        page: [now[page] | _named(old, "earlier") | {"share of CPU": now[page]["ms"] / old["ms"]}]
        for page, old in then.items()
    }


def _every_route(members: int, on_postgresql: bool) -> Any:
    with _site(on_postgresql) as environment:
        readers = _run(ROOT, environment, "furnish", members)
        return _run(ROOT, environment, "every_route", readers, REQUESTS_A_ROUTE)


def _named(figures: dict[str, float], ending: str) -> dict[str, float]:
    return {f"{name} {ending}": value for name, value in figures.items()}


@contextmanager
def _site(on_postgresql: bool) -> Iterator[dict[str, str]]:
    with services.scratch_folder() as folder, ExitStack() as running:
        environment = services.site_environment(folder, DJANGO_SETTINGS_MODULE="fairtable.settings")
        if on_postgresql:
            environment["DATABASE_URL"] = running.enter_context(services.Postgres(folder)).url
        yield environment


def _run(checkout: Path, environment: dict[str, str], function: str, *arguments: object) -> Any:
    """A function of `time_pages.py`, on that checkout's code."""
    python = sys.executable if checkout == ROOT else checkout / ".venv/bin/python"
    command = [python, "-P", ROOT / "bench/speed/time_pages.py", function, json.dumps(arguments)]
    environment = environment | {"PYTHONPATH": str(checkout)}
    return json.loads(subprocess.check_output(command, env=environment, cwd=checkout))
