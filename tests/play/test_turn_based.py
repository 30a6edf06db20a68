from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fairtable.lobby import actions as lobby
from fairtable.lobby import queries as lobby_queries
from fairtable.play import actions as play
from fairtable.play.moving import loading, uptime
from fairtable.play.turn_based import holidays
from fairtable.play.turn_based.own_games import games_of, tables_waiting_for
from fairtable.presence import actions as presence
from fairtable.tables.models import Table
from fairtable.tables.speeds import TurnLimits
from reputation.models import Ballot
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import scores, signed_in

pytestmark = pytest.mark.usefixtures("clock")

HOUR = 3600_000
DAY = 24 * HOUR


def post(member, path, body=None):
    return signed_in(member).post(f"/api{path}", body or {}, "application/json")


def told(member, kind):
    run_jobs()
    return [each.text for each in member.notifications.filter(kind=kind).order_by("id")]


def time_left(game, member):
    seat = game.seat(member)
    return seat["clock_ms"] / HOUR, seat["reserve_ms"] / HOUR


def test_a_table_keeps_its_seats_for_weeks_and_starts_when_it_is_full(new_member, clock):
    host, guest = new_member(), new_member()
    table = lobby.open_table(host, lobby.TableRequest("acquire", 3, speed="three_days"))
    lobby.join(guest, table.id)
    presence.record(seen=[host.pk, guest.pk])
    clock.advance(days=27)
    assert post(host, f"/tables/{table.id}/bots").status_code == 200
    assert Table.objects.get(id=table.id).state == "playing"
    assert post(host, f"/tables/{table.id}/start").status_code == 200
    assert post(guest, f"/tables/{table.id}/start").status_code == 403
    presence.record(seen=[guest.pk])
    another = lobby.open_table(host, lobby.TableRequest("reversi", 2))
    assert guest in lobby_queries.members_to_invite(host, another)


def test_a_table_that_never_fills_closes_and_says_so(new_member, clock):
    host = new_member()
    table = lobby.open_table(host, lobby.TableRequest("acquire", 3, speed="day"))
    clock.advance(days=28)
    assert told(host, "table_news") == ["Your table of Acquire has closed, as it never filled."]
    assert "never filled" in signed_in(host).get(table.get_absolute_url()).text


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"pace": {"turn": 29, "reserve": 0}}, "bad_turn"),
        ({"pace": {"turn": 60, "reserve": -1}}, "bad_reserve"),
        ({"pace": {"turn": 10**12, "reserve": 0}}, "bad_turn"),
        ({"speed": "month"}, "bad_speed"),
    ],
)
def test_a_pace_out_of_bounds_is_refused_by_name(new_member, terms, code):
    answer = post(new_member(), "/tables", {"game": "reversi", "seats": 2, **terms})
    assert answer.json()["code"] == code


def test_a_program_plays_with_no_socket(new_member):
    members = [new_member(), new_member()]
    terms = {"game": "reversi", "seats": 2, "pace": {"turn": 600, "reserve": 0}}
    table_id = post(members[0], "/tables", terms).json()["id"]
    post(members[1], f"/tables/{table_id}/join")
    listed = {member: signed_in(member).get("/api/me/tables").json()[0] for member in members}
    waiter, mover = sorted(members, key=lambda member: listed[member]["your_move"])
    assert listed[waiter] == {"id": table_id, "game": "reversi", "your_move": False, "due_at": None}
    assert datetime.fromisoformat(listed[mover]["due_at"]) == timezone.now() + timedelta(minutes=10)
    view = signed_in(mover).get(f"/api/tables/{table_id}?moves=1").json()
    body = {"version": 0, "move": view["moves"][0]}
    after = post(mover, f"/tables/{table_id}/moves", body).json()
    assert (after["version"], after["moves"], after["rated"]) == (1, [], True)
    assert post(mover, f"/tables/{table_id}/moves", body).status_code == 409
    assert post(new_member(), f"/tables/{table_id}/moves", body).status_code == 403
    assert [table.id for table in tables_waiting_for(waiter)] == [table_id]
    assert tables_waiting_for(mover) == []


def test_a_long_turn_draws_on_the_reserve_and_the_parts_of_a_turn_share_its_time(new_game, clock):
    game = new_game(2, speed="day")
    slow = game.mover
    clock.advance(hours=20)
    game.move()
    assert (game.mover, time_left(game, slow)) == (slow, (76, 72))
    clock.advance(hours=10)
    game.finish_turn()
    assert time_left(game, slow) == (24 + 66, 66)
    clock.advance(hours=1)
    assert time_left(game, slow) == (24 + 66, 66)


def test_whoever_begins_a_turn_too_late_has_an_hour_to_finish_it(new_game, clock):
    game = new_game(2, speed="day")
    clock.advance(days=4, hours=2)
    assert game.seat(game.mover)["expellable"]
    game.move()
    assert game.seat(game.mover)["expellable_in_ms"] == HOUR + 1


def test_an_absent_player_is_reminded_and_warned_before_anyone_can_expel_them(new_game, clock):
    game = new_game(3, speed="day")
    absent, other, _third = game.players
    assert told(absent, "your_turn") == ["It is your turn in Acquire."]
    clock.advance(hours=12)
    assert game.seat(absent)["status"] == "unaware"
    clock.advance(hours=78)
    assert told(absent, "time_running_out") == [
        "A game of Acquire is waiting for your move. You have 3 days left.",
        "Last warning: move in Acquire within 6 hours, or you can be expelled.",
    ]
    with refused("not_expellable"):
        play.expel(other, game.id, 0)
    clock.advance(hours=6, seconds=1)
    assert "the site will in 1 day" in told(absent, "time_running_out")[-1]
    clock.advance(hours=23)
    assert game.seat(absent)["expellable"]
    clock.advance(hours=1)
    assert game.seat(absent)["departure"] == "expelled"
    assert told(absent, "your_turn") + told(absent, "time_running_out") == []
    (expulsion,) = told(absent, "expulsion")
    assert f"It cost you {75 - scores([absent])[0]} points of reputation and " in expulsion


def test_a_turn_rings_once_is_read_on_sight_and_goes_with_the_move(new_game):
    game = new_game(2, speed="day", game="reversi")
    first, second = game.players
    run_jobs()
    play.see(first, game.id, 0)
    assert first.notifications.get(kind="your_turn").is_read
    game.move()
    game.move()  # before its event was handled
    assert (len(told(first, "your_turn")), told(second, "your_turn")) == (1, [])


def test_a_nudge_and_a_proposal_reach_someone_who_is_away(new_game, clock):
    game = new_game(2, speed="week")
    first, second = game.players
    play.nudge(second, game.id, 0)
    play.propose_abandon(second, game.id)
    assert "still thinking" in told(first, "time_running_out")[0]
    assert "proposes to abandon" in told(first, "table_news")[0]
    clock.advance(hours=23)
    with refused("too_soon"):
        play.nudge(second, game.id, 0)
    clock.advance(days=5)
    play.agree(first, game.id, "abandon")
    assert told(second, "result") == ["Your game of Acquire was abandoned."]


def test_a_holiday_stops_every_clock_until_it_ends(new_game, clock):
    game = new_game(2, speed="day")
    away, other = game.players
    clock.advance(hours=10)
    until = post(away, "/me/holiday", {"days": 20}).json()["until"]
    later = new_game([away, other], speed="day")
    if later.mover == other:
        later.finish_turn()
    clock.advance(days=19)
    assert [own.due_at for own in games_of(away)] == [None, None]
    seat = game.seat(away)
    assert datetime.fromisoformat(seat["holiday_until"]) == datetime.fromisoformat(until)
    assert (time_left(game, away), time_left(later, away)) == ((86, 72), (96, 72))
    with refused("on_holiday"):
        play.nudge(other, game.id, 0)
    clock.advance(days=1, hours=2)  # the sweep comes late
    assert (time_left(game, away), time_left(later, away)) == ((84, 72), (94, 72))


def test_a_move_ends_a_holiday_everywhere_and_only_days_begun_are_charged(new_game, clock):
    clock.move_to(datetime(2031, 12, 20, tzinfo=UTC))
    game = new_game(2, speed="day")
    away, other = game.players
    second = new_game([away, other], speed="day")
    if second.mover == other:
        second.finish_turn()
    holidays.start_holiday(away, 30)
    assert post(away, "/me/holiday", {"days": 1}).json()["code"] == "on_holiday"
    clock.advance(hours=25)
    game.move()
    assert "holiday_until" not in second.seat(away)
    assert holidays.days_left(away) == 28
    assert "28 days" in post(away, "/me/holiday", {"days": 29}).json()["message"]
    post(away, "/me/holiday", {"days": 5})
    assert post(away, "/me/holiday", {"days": 0}).json() == {"until": None, "days_left": 27}
    clock.move_to(datetime(2032, 1, 1, tzinfo=UTC))
    assert holidays.days_left(away) == 30


def test_a_holiday_rescues_nobody_who_can_be_expelled(new_game, clock):
    game = new_game(2, pace=TurnLimits(turn=3600, reserve=0))
    late, other = game.players
    clock.advance(minutes=61)
    page = signed_in(late).post("/settings/holiday/", {"days": 3}, follow=True).text
    assert "You are on holiday until" in page
    assert "does not protect you there" in page
    assert play.expel(other, game.id, 0).ending == "last_player"


def test_many_expulsions_with_no_move_between_them_cost_the_reputation_of_one(
    new_game, new_member, clock
):
    ill = new_member("ill")

    def waiting_for_them(speed):
        game = new_game([ill, new_member()], speed=speed, game="reversi")
        return game if game.mover == ill else game.move() and game

    games = [waiting_for_them(speed) for speed in ("day", "day", "three_days")]
    clock.advance(days=5, seconds=1)
    (after_one,) = scores([ill])
    clock.advance(days=7)
    assert [game.seat(ill)["departure"] for game in games] == ["expelled"] * 3
    assert scores([ill]) == [after_one]
    assert ill.ledger.filter(kind="expelled").count() == 1
    back = waiting_for_them("day")
    clock.advance(minutes=1)
    back.move()
    back.move()
    clock.advance(days=5, seconds=1)
    assert scores([ill])[0] < after_one


def test_a_restart_touches_no_slow_game_and_still_gives_the_time_back(new_game, clock):
    game = new_game(2, speed="day")
    mover, revision = game.mover, game.table.revision
    clock.advance(hours=1)
    due_at = games_of(mover)[0].due_at
    loading._remembered.clear()
    clock.jump(days=10)
    with CaptureQueriesContext(connection) as queries:
        uptime.beat()
    assert not [query for query in queries if "matches_move" in query["sql"]]
    assert game.table.revision == revision
    assert games_of(mover)[0].due_at == due_at + timedelta(days=10)
    clock.advance(hours=1)
    assert time_left(game, mover) == (94, 72)
    assert game.table.deadline > timezone.now()


@pytest.mark.slow
def test_four_members_play_acquire_through_a_month(new_game, clock):
    clock.move_to(datetime(2031, 3, 10, tzinfo=UTC))  # Europe's clocks change on the 30th
    game = new_game(4, speed="day")
    traveller, vanisher, *others = game.players
    began = timezone.now()

    def play_for(days):
        until = timezone.now() + timedelta(days=days)
        while timezone.now() < until and game.snapshot.is_playing:
            clock.advance(hours=5)
            if game.mover not in absent:
                game.move()

    absent = []
    play_for(5)
    holidays.start_holiday(traveller, 10)
    absent = [traveller]
    play_for(10)
    assert game.seat(traveller)["reserve_ms"] == 3 * DAY
    absent = []
    loading._remembered.clear()
    clock.jump(days=2)
    uptime.beat()
    play_for(5)
    absent = [vanisher]
    play_for(9)
    assert game.seat(vanisher)["departure"] == "expelled"
    assert timezone.now() - began > timedelta(days=30)
    game.play_to_the_end()
    assert game.view()["result"]["ranks"][1] == 4
    for member in (traveller, *others):
        assert scores([member]) == [76]
        assert "is over" in told(member, "result")[0]
    assert Ballot.objects.get().closes_at == timezone.now() + timedelta(days=7)
