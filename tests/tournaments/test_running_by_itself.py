from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from fairtable.lobby.actions import TableRequest
from fairtable.play import actions as play
from fairtable.play.models import Heartbeat
from fairtable.play.moving import loading
from fairtable.play.turn_based import holidays
from fairtable.ratings.models import Outcome
from fairtable.tables.models import Ending
from fairtable.tournaments.actions import entering, entrants, tables
from tests.support.refusals import refused
from tests.support.results import signed_in
from tests.support.tournaments import at_the_keyboard, events_in, news, people


@pytest.fixture
def tonight(contest, clock):
    """Members in browsers enter a night that starts in two hours."""

    def announce(players, game="acquire", **asked):
        starts_at = timezone.now() + timedelta(hours=2)
        return contest(players, game=game, by_program=False, starts_at=starts_at, **asked)

    return announce


def test_a_night_runs_with_nobody_in_charge(tonight, clock):
    night = tonight(6, most_entrants=4, rounds=2, break_seconds=300)
    quitter, sleeper, *keen = night.players
    assert [night.entry(each).status for each in night.players[3:]] == ["entered", *["waiting"] * 2]
    entering.leave(quitter, night.id)
    assert news(keen[2]) == ["Thursday: A place has come free, and it is yours."]
    with refused("too_early"):
        entering.check_in(keen[0], night.id)

    clock.advance(minutes=90)
    clock.advance(minutes=1)
    assert news(sleeper) == ["Thursday: It starts in 30 min. Check in when you are here."]
    for player in keen:
        entering.check_in(player, night.id)
    clock.advance(minutes=29, sweep=False)
    at_the_keyboard(*keen)
    clock.advance(seconds=0)
    assert night.seated() == set(keen)
    assert "your place went to someone" in news(sleeper)[-1]

    night.play_round()
    clock.advance(seconds=299)
    assert len(night.card.rounds) == 1
    at_the_keyboard(*keen)
    clock.advance(seconds=1)
    night.play_round()
    assert night.state == "finished"
    assert news(keen[0])[-1] == "Thursday: It is over, and your place is 1 of 4."
    assert [len(player.trophies.all()) for player in keen] == [1, 1, 1, 0]


def test_a_no_show_holds_up_only_their_own_table_and_only_for_two_minutes(contest, clock):
    night = contest(8, game="acquire", by_program=False)
    gone, *here = night.players
    at_the_keyboard(*here)
    night.start()
    assert sorted(table.row.state for table in night.tables) == ["playing", "waiting"]
    assert "I am ready" in signed_in(gone).get("/lobby/calls/").text

    clock.advance(seconds=121, sweep=False)
    for member in here:  # their pages are open, but they have touched nothing
        type(member.presence).objects.filter(member=member).update(seen_at=timezone.now())
    clock.advance(seconds=0)
    assert sorted(table.row.game.seats.count() for table in night.tables) == [3, 4]
    assert not gone.seats.exists()
    with refused("too_late"):
        tables.say_ready(gone, night.id)
    night.play_round()
    assert night.points[gone] == 0
    assert gone not in night.seated()


def test_the_last_to_say_ready_starts_the_game(contest):
    night = contest(2, game="reversi", table_size=2, by_program=False).start()
    assert tables.say_ready(night.players[0], night.id).game is None
    assert tables.say_ready(night.players[1], night.id).game.state == "playing"


def test_no_game_starts_on_someone_whom_the_organiser_entered(
    contest, organiser, new_member, clock
):
    night, surprised = contest(1, game="reversi", table_size=2, rounds=1), new_member()
    entrants.add(organiser, night.id, surprised)
    at_the_keyboard(surprised)
    night.start()
    clock.advance(minutes=2)
    assert night.points == {night.players[0]: 2, surprised: 0}
    assert not surprised.seats.exists()


def test_a_computer_fills_a_no_shows_seat_where_the_game_needs_it(contest, new_member, clock):
    night = contest(3, game="hearts")
    entering.join(new_member(), night.id)
    night.start()
    clock.advance(minutes=2)
    assert [seat.is_computer for seat in night.tables[0].row.game.seats.all()].count(True) == 1


def test_a_night_that_nobody_comes_to_is_cancelled_and_comes_back(tonight, clock):
    night = tonight(3, weekly=True)
    clock.advance(minutes=149)
    assert night.state == "open"
    clock.advance(minutes=1)
    assert (night.state, night.tournament.following.state) == ("cancelled", "open")
    assert "too few players" in news(night.players[0])[-1]


def test_a_weekly_league_plays_a_round_each_week_at_the_same_hour(tonight, clock):
    league = tonight(4, format="league", table_size=2, weekly=True)
    clock.advance(hours=2)
    for player in league.players:
        tables.say_ready(player, league.id)
    league.play_round()
    assert league.tournament.next_round_at == league.tournament.starts_at + timedelta(weeks=1)
    assert not league.entry(league.players[0]).is_checked_in


def test_a_weekly_round_that_nobody_comes_to_moves_a_week_on_in_calendars(tonight, clock, client):
    swiss = tonight(4, format="swiss", weekly=True)
    clock.advance(minutes=100)
    for player in swiss.players:
        entering.check_in(player, swiss.id)
    clock.advance(minutes=20)
    for player in swiss.players:
        tables.say_ready(player, swiss.id)
    swiss.play_round()

    def second_round():
        answer = client.get(f"/tournaments/{swiss.id}/calendar.ics")
        return events_in(answer.content)[1]

    before = second_round()
    clock.advance(weeks=1)
    clock.advance(minutes=31)
    after = second_round()
    assert after["uid"] == before["uid"]
    assert after["dtstart"].dt == before["dtstart"].dt + timedelta(weeks=1)
    assert after["sequence"] > before["sequence"]


def test_a_holiday_does_not_extend_a_rounds_time_limit(contest, clock):
    slow = TableRequest("reversi", 0, "week")
    night = contest(2, game=slow, table_size=2, rounds=1, round_seconds=3600).start()
    game = night.tables[0].row.game
    for player in night.players:
        holidays.start_holiday(player, 5)
    with refused("tournament"):
        play.propose_abandon(night.players[0], game.id)
    clock.advance(minutes=59)
    assert night.state == "running"
    clock.advance(minutes=1)
    game.refresh_from_db()
    assert (night.state, game.ending) == ("finished", Ending.STOPPED)
    assert set(night.points.values()) == {1.5}
    assert {outcome.change for outcome in Outcome.objects.all()} == {None}


def test_an_outage_does_extend_it(contest, clock):
    slow = TableRequest("reversi", 0, "week")
    night = contest(2, game=slow, table_size=2, rounds=1, round_seconds=3600).start()
    Heartbeat.objects.update(downtime_ms=F("downtime_ms") + 600_000)
    clock.advance(minutes=69)
    assert night.state == "running"
    clock.advance(minutes=1)
    assert night.state == "finished"


def test_a_leaver_ranks_last_and_the_others_places_still_count(contest, clock):
    night = contest(4, game="acquire", rounds=1).start()
    table = night.tables[0]
    leaver, game_id = people(table)[0], table.row.game_id
    snapshot = play.leave(leaver, game_id)
    while snapshot.is_playing:
        seat, rules = snapshot.people_to_move()[0], snapshot.terms.rules
        move = rules.neutral_move(snapshot.position, seat)
        loading.keep(snapshot)
        snapshot = play.move(people(table)[seat], game_id, snapshot.version, move)
    clock.advance(seconds=1)
    assert (night.points[leaver], sum(night.points.values())) == (1, 10)
    assert [player.earned.rank for player in night.tables[0].players] == list(snapshot.result.ranks)
