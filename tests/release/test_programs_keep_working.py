"""The first promise: a program written against the release keeps working."""

import runpy
from pathlib import Path

import pytest

from fairtable.background.jobs import Queue
from fairtable.celery import app
from fairtable.wiring.api import api
from fairtable.wiring.routing import SOCKETS
from tests.operations.mail_server import MailServer
from tests.release import interface, recorded
from tests.support.routes import sockets

RELEASED = recorded("interface")
ROOT = Path(__file__).resolve().parents[2]
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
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
    "FAIRTABLE_DEBUG": "1",
}


def takes_the_same_calls(old, new):
    if old is None:
        return True
    if new is None:
        return False
    old_order, new_order = ([p[0] for p in each if p[1] in BY_POSITION] for each in (old, new))
    return new_order[: len(old_order)] == old_order and accepts_as_much(
        *({name: not optional for name, _kind, optional in each} for each in (old, new))
    )


def accepts_as_much(old, new):
    """Each says which of its fields are required."""
    return old.keys() <= new.keys() and all(old.get(name) for name in new if new[name])


def test_every_python_name_is_there_and_takes_the_same_calls():
    broken = {}
    for name, old in RELEASED["python"].items():
        try:
            if not takes_the_same_calls(old, new := interface.parameters(name)):
                broken[name] = f"took {old}, and now takes {new}"
        except (ImportError, AttributeError) as error:
            broken[name] = str(error)
    assert broken == {}


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ([["seat", "POSITIONAL_OR_KEYWORD", True], ["level", "KEYWORD_ONLY", True]], True),
        ([["seat", "POSITIONAL_OR_KEYWORD", True], ["level", "KEYWORD_ONLY", False]], False),
        ([["seat", "POSITIONAL_OR_KEYWORD", False]], False),
        ([["seat", "KEYWORD_ONLY", True]], False),
        ([["player", "POSITIONAL_OR_KEYWORD", True]], False),
    ],
)
def test_only_an_optional_parameter_may_be_added(new, fits):
    assert takes_the_same_calls([["seat", "POSITIONAL_OR_KEYWORD", True]], new) == fits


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


def test_templates_and_browser_code_find_what_they_import():
    assert set(RELEASED["tags"]) - set(interface.template_tags()) == set()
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
    assert SETTINGS[name] in [str(int(v) if v is True else v).lower() for v in changed]


@pytest.mark.parametrize("job", RELEASED["scheduled"])
def test_a_scheduled_task_that_the_release_queued_still_runs(clock, job):
    assert app.tasks["fairtable.scheduled"].apply([job], throw=True).successful()


def test_a_mail_that_the_release_queued_is_still_sent(transactional_db, settings):
    with MailServer() as server:
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.MAIL_URL = f"smtp://127.0.0.1:{server.port}"
        letter = ["club@club.example", ["north@club.example"], "Subject: Hello\r\n\r\nHello\r\n", 0]
        app.tasks["fairtable.mail"].apply(letter, throw=True)
        app.tasks["fairtable.jobs"].apply([Queue.OUTGOING.value], throw=True)
        server.shutdown()
    assert server.letters == [letter[2]]
