"""Tournaments as iCalendar events."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from fairtable.core.web.site_address import public_url
from fairtable.tournaments.limits import FURTHEST_START
from fairtable.tournaments.models import State, Tournament

USUAL_ROUND = timedelta(hours=1)
LONGEST_SITTING = timedelta(hours=12)


def calendar_of(tournaments: Iterable[Tournament], name: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Fairtable//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    for tournament in tournaments:
        for event in _events(tournament):
            calendar.add_component(event)
    today = timezone.now().date()
    calendar.add_missing_timezones(today - FURTHEST_START, today + 3 * FURTHEST_START)
    written: bytes = calendar.to_ical()
    return written


def _events(tournament: Tournament) -> Iterator[Event]:
    if starts_at := tournament.starts_at or tournament.started_at:
        start = _event(tournament, tournament.id, tournament.name, starts_at)
        # Once a night has begun, next week's is a tournament of its own, and carries the rule.
        if tournament.repeats_weekly and tournament.state == State.OPEN:
            start.add("rrule", {"freq": "weekly"})
        yield start
    if tournament.state == State.RUNNING and tournament.next_round_at:
        number = tournament.seated_rounds.count() + 1
        if not _is_one_sitting(tournament):
            title = _("%(name)s, round %(round)s") % {"name": tournament.name, "round": number}
            yield _event(tournament, f"{tournament.id}-{number}", title, tournament.next_round_at)


def _event(tournament: Tournament, uid: str, title: str, moment: datetime) -> Event:
    url = public_url(tournament.get_absolute_url())
    zone = ZoneInfo(tournament.time_zone) if tournament.weekly_from else UTC
    event = Event()
    event.add("uid", f"tournament-{uid}@fairtable")
    event.add("dtstamp", timezone.now())
    event.add("sequence", tournament.edition)
    event.add("summary", title)
    event.add(
        "description",
        "\n\n".join(filter(None, [tournament.game_name, tournament.description, url])),
    )
    event.add("url", url)
    event.add("dtstart", moment.astimezone(zone))
    event.add("dtend", (moment + _length(tournament)).astimezone(zone))
    event.add("status", "CANCELLED" if tournament.state == State.CANCELLED else "CONFIRMED")
    return event


def _is_one_sitting(tournament: Tournament) -> bool:
    is_spread_over_weeks = tournament.weekly_from and not tournament.repeats_weekly
    has_long_breaks = timedelta(seconds=tournament.break_seconds) > USUAL_ROUND
    return tournament.has_check_in and not (is_spread_over_weeks or has_long_breaks)


def _length(tournament: Tournament) -> timedelta:
    if not tournament.has_check_in:
        return USUAL_ROUND
    a_round = timedelta(seconds=tournament.round_seconds or 0) or USUAL_ROUND
    rounds = tournament.rounds or 3 if _is_one_sitting(tournament) else 1
    return min(LONGEST_SITTING, a_round * rounds)
