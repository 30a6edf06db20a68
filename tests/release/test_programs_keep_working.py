"""The first promise: what the latest release's user docs show keeps working."""

import ast
import inspect
import pkgutil
import runpy
from pathlib import Path

import pytest

from fairtable.wiring.api import api
from fairtable.wiring.routing import SOCKETS
from tests.release import interface, recorded, sample_site
from tests.support.routes import sockets

RELEASED = recorded("interface")
ROOT = Path(__file__).resolve().parents[2]
SETTINGS = {
    "FAIRTABLE_DATA_DIR": "/srv/club",
    "FAIRTABLE_URL": "https://club.example",
    "FAIRTABLE_PROXIES": "2",
    "DATABASE_URL": "postgresql://club@localhost/club",
    "REDIS_URL": "rediss://localhost:6379/3",
    "FAIRTABLE_MAIL_URL": "smtp+tls://localhost:587",
    "FAIRTABLE_MAIL_FROM": "club@club.example",
    "FAIRTABLE_METRICS_TOKEN": "sixteen-letters-",
    "FAIRTABLE_LOG_LEVEL": "info",
    "FAIRTABLE_MIN_CLOCK_SECONDS": "1",
    "FAIRTABLE_COMPUTER_PAUSE_MS": "1500",
    "FAIRTABLE_BACKUPS_KEPT": "3",
    "FAIRTABLE_ALERT_DELAY_SECONDS": "60",
    "FAIRTABLE_PUSH_HOSTS": "push.example",
    "FAIRTABLE_THINKING_PROCESSES": "0",
    "FAIRTABLE_DEBUG": "1",
}


def accepts_as_much(old, new):
    """Each says which of its fields are required."""
    return old.keys() <= new.keys() and all(old.get(name) for name in new if new[name])


@pytest.mark.parametrize("name", RELEASED["contract"])
def test_a_game_finds_what_the_docs_offered(name):
    assert pkgutil.resolve_name(name) is not None


def covers(pattern, route):
    parts, wanted = pattern.split("/"), route.split("/")
    pairs = zip(parts, wanted, strict=False)
    return len(parts) == len(wanted) and all(part in ("*", word) for part, word in pairs)


def test_every_route_is_there():
    today = interface.route_names(api)  # a placeholder may now stand where a fixed word did
    assert [old for old in RELEASED["routes"] if not any(covers(new, old) for new in today)] == []


@pytest.mark.parametrize(
    ("part", "describe"),
    [("bodies", lambda: interface.api_bodies(api)), ("commands", interface.command_flags)],
)
def test_the_api_and_the_commands_take_what_they_took(part, describe):
    today = describe()
    for name, old in RELEASED[part].items():
        assert accepts_as_much(old, today[name]), name


def test_every_socket_message_is_answered():
    today = sockets(SOCKETS)
    for path, messages in RELEASED["sockets"].items():
        assert set(messages) <= today[path].handlers.keys()


def test_a_games_browser_code_finds_what_it_imports():
    assert set(RELEASED["browser"]) - set(interface.browser_exports(ROOT / "static")) == set()


@pytest.mark.parametrize("name", RELEASED["settings"])
def test_every_setting_is_read(monkeypatch, name):
    def read():
        found = runpy.run_path(str(ROOT / "platform/fairtable/settings/environment.py"))
        return {key: value for key, value in found.items() if key.isupper()}

    monkeypatch.delenv(name, raising=False)
    by_default = read()
    monkeypatch.setenv(name, SETTINGS[name])
    changed = [value for key, value in read().items() if value != by_default[key]]
    assert any(SETTINGS[name] in str(int(v) if v is True else v).lower() for v in changed)


def test_the_script_that_records_the_next_release_finds_all_that_it_calls():
    """Running it takes too long for every change."""
    nodes = ast.walk(ast.parse(inspect.getsource(sample_site)))
    dotted = [each for each in nodes if isinstance(each, ast.Attribute)]
    modules = {name: m for name, m in vars(sample_site).items() if inspect.ismodule(m)}
    used = [(ast.unparse(each.value), each.attr) for each in dotted]
    assert [(m, name) for m, name in used if m in modules and not hasattr(modules[m], name)] == []
