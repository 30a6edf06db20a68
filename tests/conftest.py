import gc
import os
from contextlib import nullcontext
from itertools import count
from random import Random

import pytest
import time_machine
from django.contrib.contenttypes.management import create_contenttypes
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import post_migrate
from django.test.utils import setup_databases
from django.utils import timezone, translation
from playwright.sync_api import expect, sync_playwright

from accounts.actions import create_member, open_to_all
from accounts.models import Site as SiteSettings
from bench.services import Redis, Worker
from fairtable.cli import CALM_COLLECTOR
from fairtable.foundation.limits import rates
from fairtable.play.moving import loading
from tests.support.browsers import FLAGS, Browsers, build_bundles
from tests.support.games import Clock, Game
from tests.support.migrated_database import copied_or_kept
from tests.support.services import needs
from tests.support.site import Site, site_environment

NAMES = ["north", "east", "south", "west", "zenith", "nadir"]

BACKGROUND_LOGS = (
    "fairtable.foundation.concurrency.loops",
    "fairtable.foundation.background.running",
)

gc.set_threshold(*CALM_COLLECTOR)


def pytest_configure(config):
    config.addinivalue_line("markers", "engines: needs the group `engines`, which CI installs")
    config.addinivalue_line("markers", "database: CI runs it on PostgreSQL as well as on SQLite")


def pytest_itemcollected(item):
    """A browser's test is about the browser, unless it has the mark already."""
    uses = {*item.fixturenames, *(mark.name for mark in item.iter_markers())}
    stores = uses & {"db", "transactional_db", "django_db"}
    if stores and "chromium" not in uses:
        item.add_marker("database")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The walk of every page takes by far the longest, so the others run beside it."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/accessibility/"))


def pytest_runtest_setup(item):
    is_slow = item.get_closest_marker("slow") or item.get_closest_marker("very_slow")
    if is_slow and not os.environ.get("CI"):
        pytest.skip("A slow check. Set CI=1 to run it.")


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment, django_db_blocker):
    """In the place of pytest-django's own. A SQLite file goes with the scratch folder."""
    is_sqlite, name = connection.vendor == "sqlite", connection.settings_dict["NAME"]
    copying = (
        copied_or_kept(request.config.cache.mkdir("databases")) if is_sqlite else nullcontext()
    )
    with django_db_blocker.unblock(), copying:
        setup_databases(0, interactive=False, keepdb=is_sqlite, serialized_aliases=())
    # The site uses neither, and making them again is most of what emptying the database costs.
    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    yield
    with django_db_blocker.unblock():
        connection.creation.destroy_test_db(name, verbosity=0, keepdb=is_sqlite)


@pytest.fixture(autouse=True)
def _fresh_process(caplog):
    """No test inherits what another left in memory, and no background job fails unnoticed."""
    cache.clear()
    rates.forget_all()
    yield
    translation.deactivate()
    failures = [r for r in caplog.get_records("call") if r.name in BACKGROUND_LOGS]
    assert not [record for record in failures if record.exc_info]


@pytest.fixture(autouse=True)
def _seeded_chance(request, monkeypatch):
    """In the test's own process, its deals, draws and computer players are the same each run."""
    chance = Random(request.node.nodeid)

    class Seeded(Random):
        def __init__(self):
            super().__init__(chance.random())

    monkeypatch.setattr("secrets.token_hex", lambda size=32: chance.randbytes(size).hex())
    for module in ("play.actions", "lobby.sides"):
        monkeypatch.setattr(f"fairtable.{module}.SystemRandom", Seeded)
    monkeypatch.setattr("fairtable.play.computers.moves._chance", chance)


@pytest.fixture(autouse=True)
def _public_site(request):
    """Most tests look on as a visitor, so their site is public, with open sign-up."""
    asks_for_database = {"db", "transactional_db"} & set(request.fixturenames)
    if asks_for_database or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")
        open_to_all()
        if connection.vendor == "postgresql" and connection.in_atomic_block:
            connection.allow_long_transaction()  # the test's own, idle while a search compiles


@pytest.fixture
def new_site(db, _public_site):
    """The settings of a site that nobody has set up."""
    SiteSettings.objects.all().delete()


@pytest.fixture
def new_member(db):
    """new_member() or new_member("name", is_moderator=True)."""
    names = (f"{name}{n or ''}" for n in count() for name in NAMES)
    return lambda name=None, **options: create_member(name or next(names), **options)


@pytest.fixture
def new_game(new_member, monkeypatch):
    """new_game(3), or new_game([members], computer_players=1, speed="fast"): a game, begun."""
    # Most tests never commit, and would otherwise replay the whole game for each move.
    monkeypatch.setattr(loading, "remember", loading.keep)

    def begin(members=3, **options):
        if isinstance(members, int):
            members = [new_member() for _ in range(members)]
        return Game(members, **options)

    return begin


@pytest.fixture
def clock(db):
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as traveller:
        clock = Clock(traveller)
        clock.advance(seconds=0, sweep=False)
        yield clock


@pytest.fixture
def start_process(transactional_db):
    """It is killed after the test, which fails if it ever logged a traceback."""
    started = []

    def start(process):
        started.append(process)
        process.start()
        return process

    yield start
    for process in started:
        process.kill()
    for log in (process.log.read_text() for process in started):
        assert "Traceback" not in log, log


@pytest.fixture
def start_site(start_process, tmp_path):
    """start_site(REDIS_URL=...): a real server on the test's database."""
    return lambda **environment: start_process(Site(tmp_path, **environment))


@pytest.fixture
def start_worker(start_process, tmp_path):
    return lambda **environment: start_process(Worker(tmp_path, site_environment(**environment)))


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture
def redis_server(tmp_path):
    needs("redis-server")
    server = Redis(tmp_path)
    server.start()
    yield server
    server.kill()


@pytest.fixture(scope="session")
def chromium():
    path = needs("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    build_bundles()
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def browsers(chromium, site):
    """browsers.open("/", member) gives a page. A console error fails the test."""
    browsers = Browsers(chromium, site)
    yield browsers
    errors = list(browsers.errors)
    browsers.close()
    assert errors == []
