from datetime import datetime, time, timedelta
from io import BytesIO
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar
from openpyxl import load_workbook

from fairtable.tournaments.actions import announcing, organising
from fairtable.tournaments.actions.announcing import TournamentRequest
from fairtable.tournaments.calendars import WEEKS_AHEAD, feed_of, file_of
from tests.support.tournaments import ELSEWHERE, events_in

PARIS, WEEK = ZoneInfo("Europe/Paris"), timedelta(weeks=1)


@pytest.fixture
def first():
    return datetime.combine(datetime.now(PARIS) + timedelta(days=3), time(19, 30), PARIS)


@pytest.fixture
def night(contest, first):
    return contest(2, starts_at=first, weekly=True, time_zone=PARIS.key)


def evenings(calendar, status="CONFIRMED"):
    events = events_in(calendar)
    assert len({event["uid"] for event in events}) == len(events)
    assert b"RRULE" not in calendar
    assert b"TZID" not in calendar
    return sorted(event["dtstart"].dt for event in events if event["status"] == status)


def weeks(first, start, stop):
    """At the same hour in Paris, in summer and in winter."""
    return [first + number * WEEK for number in range(start, stop)]


def test_a_feed_lists_the_later_weeks_and_a_file_only_its_own(night, first):
    assert evenings(feed_of(night.players[0], "Club")) == weeks(first, 0, WEEKS_AHEAD + 1)
    assert evenings(file_of(night.tournament)) == [first]


def test_cancelling_a_week_leaves_the_later_ones_in_the_feed(night, first, organiser):
    second = night.start().play_to_the_end().tournament.following
    organising.cancel(organiser, second.id, "")
    organising.cancel(organiser, second.following.id, "")
    feed = feed_of(night.players[0], "Club")
    assert evenings(feed, "CANCELLED") == weeks(first, 1, 3)
    assert evenings(feed)[1:] == weeks(first, 3, WEEKS_AHEAD + 4)


def test_cancelling_for_good_leaves_no_later_week(night, organiser):
    organising.cancel(organiser, night.id, "", for_good=True)
    assert evenings(feed_of(night.players[0], "Club")) == []


@pytest.mark.parametrize("days", [-1, 1])
def test_moving_a_week_moves_no_other(night, first, organiser, days):
    moved = first + timedelta(days=days)
    terms = {"name": "Thursday", "format": "night", "table_size": 4, "time_zone": PARIS.key}
    request = TournamentRequest(game=ELSEWHERE, starts_at=moved, weekly=True, **terms)
    before = events_in(file_of(night.tournament))[0]
    announcing.change(organiser, night.id, request)
    after = events_in(file_of(night.tournament))[0]
    assert after["uid"] == before["uid"]
    assert after["sequence"] > before["sequence"]
    assert evenings(feed_of(organiser, "Club")) == [moved, *weeks(first, 1, WEEKS_AHEAD + 1)]


def test_a_calendar_with_no_event_still_has_a_component(contest, new_member):
    for written in (feed_of(new_member(), "Club"), file_of(contest().tournament)):
        assert [part.name for part in Calendar.from_ical(written).subcomponents] == ["VTIMEZONE"]


def test_standings_download_as_workbooks_in_which_names_stay_text(contest, new_member, client):
    night = contest([new_member("007"), new_member("Zoé")], rounds=1, season="Winter")
    tournament = night.start().play_to_the_end().tournament
    for shown in (tournament, tournament.season):
        link = f"{shown.get_absolute_url()}standings.xlsx"
        assert link in client.get(shown.get_absolute_url()).text
        rows = load_workbook(BytesIO(client.get(link).content)).active.values
        assert [row[:2] for row in rows] == [("Place", "Name"), (1, "007"), (2, "Zoé")]
