"""What a player is told of their games."""

from datetime import timedelta

import pytest

from fairtable.lobby import actions as lobby
from fairtable.lobby.actions import blocking
from fairtable.moderation.actions import sanctioning
from fairtable.play import actions as play
from fairtable.play import telling
from fairtable.play.turn_based import holidays
from fairtable.play.turn_based.own_games import games_of
from tests.support.jobs import run_jobs
from tests.support.results import signed_in

pytestmark = pytest.mark.usefixtures("clock")


def test_someone_expelled_from_a_game_for_two_is_told_the_cost_and_shown_no_trophy(new_game, clock):
    game = new_game(2, game="reversi")
    absent, other = game.players
    clock.advance(minutes=4)
    play.expel(other, game.id, 0)
    told = signed_in(absent).get(f"/api/tables/{game.id}/departure").json()
    assert told["departure"] == "expelled"
    assert "points of reputation and" in told["cost"]
    page = signed_in(absent).get(f"/tables/{game.id}/result/").text
    assert "You were expelled, because you did not move in time." in page
    assert told["cost"] in page
    assert "#trophy" not in page.split('class="medal"')[1].split("</span>")[0]
    assert "expelled, because" not in signed_in(other).get(f"/tables/{game.id}/result/").text
    assert signed_in(other).get(f"/api/tables/{game.id}/departure").json()["code"] == "not_departed"


def test_a_turn_based_proposal_that_fails_rings_its_proposers_bell_unless_withdrawn(new_game):
    game = new_game(2, speed="day")
    for proposer, decliner in (game.players, [game.players[1]] * 2):
        play.propose_pause(proposer, game.id)
        play.decline(decliner, game.id)
    run_jobs()
    told = [
        [each.text for each in player.notifications.filter(kind="table_news")]
        for player in game.players
    ]
    assert told == [["Your proposal to pause your game of Acquire did not pass."], []]


def test_the_button_that_invites_names_the_game(new_member):
    host, guest = new_member(), new_member()
    lobby.open_table(host, lobby.TableRequest("hearts", 4))
    assert "Invite to your table of Hearts" in signed_in(host).get(guest.get_absolute_url()).text


def unread(member, kind):
    run_jobs()
    return [each.text for each in member.notifications.filter(kind=kind, is_read=False)]


@pytest.fixture
def seen_turn(new_game):
    game = new_game(2, game="reversi", speed="day")
    run_jobs()
    play.see(game.mover, game.id, 0)
    assert unread(game.mover, "your_turn") == []
    return game


def test_whoever_must_move_is_told_when_a_paused_game_goes_on(seen_turn, clock):
    game, (mover, other) = seen_turn, seen_turn.players
    for player in game.players:
        play.propose_pause(player, game.id)
    play.resume(other, game.id)
    run_jobs()
    called = mover.notifications.get(kind="table_news")
    assert ("goes on within" in called.text, called.act_within) == (True, timedelta(days=1))
    clock.advance(days=1)
    assert unread(mover, "your_turn") == [
        "Your paused game of Reversi goes on, and it is your turn."
    ]
    assert unread(other, "your_turn") == []
    play.see(mover, game.id, 0)
    assert unread(mover, "your_turn") == []


def test_whoever_must_move_is_told_each_time_that_a_holiday_runs_out(seen_turn, clock):
    game, (mover, other) = seen_turn, seen_turn.players
    for _holiday in range(2):
        for player in game.players:
            holidays.start_holiday(player, 2)
        clock.advance(days=2)
        assert unread(mover, "your_turn") == [
            "Your holiday is over, and it is your turn in Reversi."
        ]
        play.see(mover, game.id, 0)
    holidays.start_holiday(mover, 2)
    holidays.end_holiday(mover)
    assert unread(mover, "your_turn") == unread(other, "your_turn") == []


def test_a_last_warning_is_urgent_and_the_halfway_reminder_is_not(seen_turn, clock):
    clock.advance(hours=12)
    clock.advance(days=3, hours=6)
    warnings = seen_turn.mover.notifications.filter(kind="time_running_out").order_by("id")
    assert [each.act_within for each in warnings] == [None, timedelta(hours=6)]


@pytest.mark.parametrize("is_told_first", [False, True])
def test_a_result_seen_at_the_table_is_read(seen_turn, is_told_first):
    game, (watching, away) = seen_turn, seen_turn.players
    play.concede(watching, game.id)
    if is_told_first:
        run_jobs()
    telling.note_result_seen(watching, game.id)
    assert unread(watching, "result") == []
    assert unread(away, "result") == ["Your game of Reversi is over, and you came first."]


def test_a_draw_is_told_as_one(seen_turn):
    play.score_as_it_stands(seen_turn.id)
    assert unread(seen_turn.players[0], "result") == [
        "Your game of Reversi is over, and it is a draw."
    ]


def test_a_game_with_no_clocks_shows_no_time_left_in_the_lobby(new_game):
    game = new_game(2, speed="none")
    assert [(own.your_move, own.due_at) for own in games_of(game.mover)] == [(True, None)]
    assert "min left" not in signed_in(game.mover).get("/").text


def test_a_rematch_reads_the_same_whether_or_not_the_guest_has_blocked_you(new_game):
    game = new_game(3)
    asker, blocker, _other = game.players
    for player in game.players:
        play.propose_abandon(player, game.id)
    blocking.block(blocker, asker)
    page = signed_in(asker).get(lobby.rematch(asker, game.id).get_absolute_url()).text
    assert (page.count("Not seated yet"), page.count("Invited")) == (2, 0)


def test_a_suspension_does_not_read_as_a_removal_or_as_leaving(new_game):
    game = new_game(2)
    member = game.players[0]
    sanctioning.ban(member, "Spam", days=2)
    sanctioning.unban(member)
    member.refresh_from_db()
    page = signed_in(member).get(f"/tables/{game.id}/result/").text
    assert "You lost your seat when your account was suspended." in page
    assert "Could no longer play" in page
    assert f"{member.name} cannot play on in this game." in game.log()
