"""A site with nothing going on beats and polls once a minute, and misses nothing by it."""

import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fairtable.foundation.background.models import Job
from fairtable.foundation.concurrency import dozing
from fairtable.hosting.backup import making
from fairtable.moderation.actions.blacklisting import blacklist
from fairtable.play import actions as play
from fairtable.play.models import Heartbeat
from fairtable.play.moving import uptime
from fairtable.presence import actions as presence
from fairtable.tables.speeds import TurnLimits
from fairtable.wiring import schedule, waking
from tests.support.jobs import run_jobs
from tests.support.services import eventually

DAY_MS = 86_400_000


@pytest.fixture
def watch(clock, monkeypatch):
    """watch(seconds) lets them pass in a web process."""
    monkeypatch.setattr(uptime, "_last_beat", 0)
    monkeypatch.setattr(uptime, "_last_written", 0)
    monkeypatch.setattr(waking, "LINGERS_SECONDS", 0.5)
    monkeypatch.setattr(waking, "time", SimpleNamespace(monotonic=time.time))
    watching = waking.Watch()

    def watch(seconds=1):
        for _second in range(seconds):
            clock.jump(seconds=1)
            watching.look()

    watch()
    yield watch
    dozing.wake()


@pytest.fixture
def slow_game(new_game, clock, watch):
    game = new_game(2, game="reversi", pace=TurnLimits(turn=86_400, reserve=0))
    do_what_is_due(watch)
    return game


def do_what_is_due(watch):
    run_jobs()
    schedule.run("alerts")
    run_jobs()
    watch()


def time_used(game):
    return (DAY_MS - game.seat(game.mover)["clock_ms"]) / 1000


def test_a_dozing_site_writes_once_a_minute_and_that_is_no_outage(slow_game, watch):
    before = time_used(slow_game)
    with CaptureQueriesContext(connection) as queries:
        watch(130)
    assert dozing.is_dozing()
    assert sum(query["sql"].startswith("UPDATE") for query in queries) == 2 * 2  # a beat's two
    assert time_used(slow_game) - before == 130


def test_a_monitor_finds_a_dozing_site_healthy_and_causes_no_outage(watch, client):
    watch(40)
    assert client.get("/healthz").status_code == 200
    watch(40)
    assert Heartbeat.objects.get().downtime_ms == 0


@pytest.mark.parametrize("outage", [10, 3600])
@pytest.mark.parametrize("was_killed", [False, True])
def test_an_outage_of_a_dozing_site_costs_a_slow_game_nothing(
    slow_game, watch, clock, outage, was_killed
):
    watch(90)
    before = time_used(slow_game)
    clock.jump(seconds=outage)
    if was_killed:
        uptime.start()
    watch()
    assert before - (60 if was_killed else 0) <= time_used(slow_game) <= before


def test_a_database_that_reads_but_takes_no_write_is_an_outage(watch, monkeypatch):
    def refuse():
        raise OperationalError("database or disk is full")

    watch(59)
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(uptime, "beat", refuse)
        for _second in range(30):
            with pytest.raises(OperationalError):
                watch()
    watch()
    assert Heartbeat.objects.get().downtime_ms >= 30_000


def test_a_live_game_keeps_the_site_awake_unless_it_is_paused(new_game, watch, clock):
    watch(30)
    game = new_game(2, speed="fast")
    run_jobs()
    watch(10)
    assert not dozing.is_dozing()
    assert game.seat(game.mover)["clock_ms"] == 170_000
    for player in game.players:
        play.propose_pause(player, game.id)
    do_what_is_due(watch)
    assert dozing.is_dozing()


def test_the_site_wakes_ahead_of_a_job(watch):
    making.wake.enqueue(run_at=timezone.now() + timedelta(seconds=20))
    watch(14)
    assert dozing.is_dozing()
    watch()
    assert not dozing.is_dozing()
    assert Heartbeat.objects.get().beat_at == timezone.now()


def test_the_site_wakes_for_a_slow_games_deadline(slow_game, clock):
    clock.move_to(slow_game.table.deadline - timedelta(seconds=6))
    assert not waking.is_work_near()
    clock.jump(seconds=1)
    assert waking.is_work_near()


@pytest.mark.parametrize(("redis_url", "beats_quickly"), [("", False), ("redis://unused", True)])
def test_someone_online_keeps_the_site_awake_and_only_a_worker_needs_beats_for_that(
    new_member, watch, monkeypatch, redis_url, beats_quickly
):
    monkeypatch.setattr(waking, "settings", SimpleNamespace(REDIS_URL=redis_url))
    presence.record(seen=[new_member().pk])
    watch(30)
    assert not dozing.is_dozing()
    assert (Heartbeat.objects.get().beat_at == timezone.now()) == beats_quickly
    presence.expire()
    watch()
    assert dozing.is_dozing()


@pytest.mark.slow
@pytest.mark.parametrize("services", ["none", "redis", "redis and a worker"])
def test_a_dozing_site_serves_a_shell(
    services, start_site, start_worker, new_member, request, tmp_path
):
    def until_it_dozes():
        eventually(lambda: timezone.now() - making.last_heartbeat() > timedelta(seconds=3))

    environment = {"DJANGO_SETTINGS_MODULE": "tests.hosting.uncompressed"}
    if services != "none":
        environment["REDIS_URL"] = request.getfixturevalue("redis_server").url
    if "worker" in services:
        start_worker(**environment)
    moderator = new_member(is_moderator=True)
    blacklist(moderator, "127.0.0.1", "other", "A trial of the list.", own_address="192.0.2.1")
    site = start_site(**environment)
    assert site.request("GET", "/").status_code == 403
    until_it_dozes()
    call_command("unban", "127.0.0.1")
    assert site.request("GET", "/").status_code == 200
    until_it_dozes()
    assert making.make(tmp_path / "club.zip", may_be_stopped=True).was_stopped is False
    eventually(lambda: not Job.objects.filter(name=making.WAKING_JOB).exists(), seconds=10)
