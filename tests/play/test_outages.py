from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.play.models import Heartbeat
from fairtable.play.moving import loading, uptime
from fairtable.tables.speeds import TimeControl, TurnLimits
from fairtable.wiring import schedule
from tests.support.refusals import refused

pytestmark = pytest.mark.usefixtures("clock")


def test_downtime_goes_back_to_every_clock_before_the_site_calls_itself_healthy(
    new_game, clock, client
):
    games = [new_game(2, speed="fast"), new_game(2, speed="fast")]
    clock.advance(seconds=10)
    clock.jump(hours=1)
    assert client.get("/healthz").status_code == 200
    client.get("/healthz")
    for game in games:
        assert game.seat(game.mover)["clock_ms"] == 170_000
        assert game.seat(game.mover)["move_ms"] == 110_000
        assert game.log()[1:] == [
            "The site was down for 3600 seconds. Every clock has that time back."
        ]


def test_a_worker_that_outlives_the_web_processes_punishes_nobody(new_game, clock):
    game = new_game(2, speed="fast")
    clock.jump(hours=1)
    schedule.run("sweep")
    assert game.table.state == "playing"
    assert not game.snapshot.proceedings.seats[0].ran_out_of_time


def test_a_ban_from_a_shell_during_an_outage_costs_the_others_no_time(new_game, clock):
    game = new_game(3, speed="fast")
    clock.advance(seconds=10)
    clock.jump(minutes=30)
    play.remove_from_games(game.players[2])
    clock.jump(minutes=30)
    uptime.beat()
    assert game.seat(game.mover)["clock_ms"] == 170_000


def test_nobody_is_marked_or_expelled_in_the_minute_after(new_game, clock):
    control = TimeControl(start=40, increment=0, move=40, overdraft=60)
    game = new_game(2, clock=control)
    clock.advance(seconds=39)
    clock.jump(seconds=20)
    uptime.beat()
    newer = new_game(2, clock=control)
    clock.advance(seconds=59)
    with refused("not_expellable"):
        play.expel(game.players[1], game.id, 0)
    assert not game.snapshot.proceedings.seats[0].ran_out_of_time
    assert newer.seat(newer.mover)["expellable"]
    clock.advance(seconds=1)
    assert game.snapshot.proceedings.seats[0].ran_out_of_time
    assert game.seat(game.mover)["expellable"]


def test_an_outage_during_a_pause_is_not_given_back_twice(new_game, clock):
    game = new_game(2, speed="fast")
    for player in game.players:
        play.propose_pause(player, game.id)
    play.resume(game.mover, game.id)
    clock.jump(minutes=10)
    uptime.beat()
    clock.advance(seconds=119)
    assert game.view()["paused"]
    clock.advance(seconds=1)
    assert game.seat(game.mover)["clock_ms"] == 180_000


def test_a_slow_move_that_waits_out_an_outage_costs_the_next_player_nothing(
    new_game, clock, monkeypatch
):
    game = new_game(2, game="reversi", pace=TurnLimits(turn=86_400, reserve=0))
    clock.advance(hours=2)
    load = loading.remembered_or_loaded

    def load_after_an_outage(table_ids):
        monkeypatch.setattr(loading, "remembered_or_loaded", load)
        clock.jump(hours=1)
        uptime.beat()
        return load(table_ids)

    mover, view = game.mover, game.view(game.mover)
    monkeypatch.setattr(loading, "remembered_or_loaded", load_after_an_outage)
    play.move(mover, game.id, 0, view["moves"][0])
    assert game.table.moves.get().took_ms == 2 * 3_600_000
    assert game.seat(game.mover)["clock_ms"] == 86_400_000


def test_a_slow_move_is_accepted_when_more_time_came_back_than_its_turn_has_taken(new_game, clock):
    game = new_game(2, game="reversi", pace=TurnLimits(turn=86_400, reserve=0))
    Heartbeat.objects.update(downtime_ms=F("downtime_ms") + 1500)  # counted from the last beat
    game.move()
    assert game.table.moves.get().took_ms == 0


def test_a_beat_that_waits_out_an_outage_leaves_a_clock_short_by_under_two_seconds(new_game, clock):
    def frozen_database(execute, *query):
        if "UPDATE" in query[0] and timezone.now() < back_at:
            clock.jump(seconds=(back_at - timezone.now()).total_seconds())
        return execute(*query)

    game = new_game(2, speed="fast")
    for outage in (1.4, 1.6, 2.3, 5):
        before = game.seat(game.mover)["clock_ms"]
        back_at = timezone.now() + timedelta(seconds=outage)
        clock.jump(seconds=uptime.BEAT_SECONDS)
        with connection.execute_wrapper(frozen_database):
            uptime.beat()
        uptime.beat()
        assert before - game.seat(game.mover)["clock_ms"] <= 1500


def test_an_ordinary_gap_between_beats_is_no_outage(new_game, clock):
    game = new_game(2, speed="fast")
    clock.jump(seconds=1)
    uptime.beat()
    assert game.seat(game.mover)["clock_ms"] == 179_000


def test_a_start_that_was_held_up_costs_the_first_player_nothing(new_member, clock):
    host = new_member()
    table = lobby.open_table(host, lobby.TableRequest("reversi", 2, speed="fast"))
    lobby.join(new_member(), table.id)
    asked_at = uptime.now()
    clock.jump(seconds=6)
    uptime.beat()
    begun = play.begin(table, asked_at)
    assert begun.proceedings.seats[0].clock.elapsed(uptime.now()) == 0
