"""What holds for every request, whichever app answers it."""

import errno
import logging

import pytest
from django.db import OperationalError
from django.test import Client

from fairtable.foundation.logs import JsonLines, NotTooOften
from fairtable.hosting import monitoring

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("DELETE", "/api/tables", 405),
        ("GET", "/api/tables/abc/join", 405),
        ("GET", "/api/nothing", 404),
        ("GET", "/api/players/a%00b", 404),
        ("GET", "/api/games?a=%00", 400),
    ],
)
def test_every_refusal_of_the_api_has_a_code_and_a_message(client, method, path, status):
    answer = client.generic(method, path)
    assert (answer.status_code, answer.json().keys()) == (status, {"code", "message"})


def test_a_page_allows_no_inline_script_and_no_framing(client):
    policy = client.get("/accounts/login/")["Content-Security-Policy"].split("; ")
    assert {"default-src 'self'", "frame-ancestors 'none'", "base-uri 'none'"} <= {*policy}
    [scripts] = [rule.split()[1:] for rule in policy if rule.startswith("script-src")]
    assert sorted(source[:8] for source in scripts) == ["'self'", "'sha256-"]


def test_the_api_takes_a_session_only_with_its_csrf_token(new_member):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(new_member())
    answer = browser.post("/api/tables", {"game": "acquire", "seats": 2}, "application/json")
    assert (answer.status_code, answer.json()["code"]) == (403, "csrf")


def test_a_page_is_compressed_unless_that_could_betray_a_secret(client):
    def encoding(path, site):
        headers = {"Accept-Encoding": "gzip", "Sec-Fetch-Site": site}
        return client.get(path, headers=headers).get("Content-Encoding")

    assert encoding("/", "same-origin") == "gzip"
    assert encoding("/", "cross-site") is None
    assert encoding("/accounts/login/", "same-origin") is None


@pytest.mark.parametrize("error", [OperationalError("gone"), OSError(errno.ENOSPC, "full")])
def test_a_lost_database_or_a_full_disk_gets_a_clear_page(new_member, monkeypatch, error):
    client = Client(raise_request_exception=False)
    client.force_login(new_member())

    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr("accounts.sessions.SessionStore.load", fail)
    answer = client.get("/")
    assert answer.status_code == 503
    assert "Try again in a moment" in answer.text


def test_metrics_show_how_late_the_sweep_runs(new_game, clock):
    def late():
        shown = {metric.name: metric.samples[0].value for metric in monitoring.Readings().collect()}
        return shown["fairtable_sweep_late_seconds"]

    new_game(2)
    assert late() == 0
    clock.advance(seconds=12, sweep=False)
    assert late() == pytest.approx(7, abs=0.01)  # a player is unaware after five
    clock.advance(seconds=0)
    assert late() == 0


def record(message, level=logging.WARNING, at=1000.0):
    return logging.makeLogRecord(
        {"msg": message, "levelno": level, "levelname": "X", "created": at}
    )


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Internal Server Error: /accounts/invitation/{}/", "0a1b2c3d4e" * 4),
        ("Internal Server Error: /accounts/password/reset/key/{}/", "1-cz9x-0a1b"),
        ("Cannot connect to redis://:{}@redis:6379/0", "hunter@2"),
        ("Authorization: Bearer {}", "short"),
        ("Key (session_key)=({}) already exists", "a1b2c3d4" * 4),
    ],
)
def test_a_secret_that_a_library_quotes_is_kept_out_of_the_log(text, secret):
    assert text.format("[hidden]") in JsonLines().format(record(text.format(secret))).replace(
        "//[hidden]", "//:[hidden]"
    )


def test_a_members_text_cannot_forge_a_line_of_the_log():
    assert "\n" not in JsonLines().format(record('a\n{"level": "error"}\ud800'))


def test_a_warning_that_repeats_is_logged_every_ten_seconds():
    log = NotTooOften()
    assert [log.filter(record("down", at=at)) for at in (1000, 1005, 1011)] == [True, False, True]
    assert log.filter(record("down", logging.ERROR, at=1011))
