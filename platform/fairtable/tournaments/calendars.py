"""Tournaments as iCalendar events.

Every event stands alone and is in UTC. With no rule of repetition and no zone to interpret,
every calendar program shows the same moments, and a change to one week touches no other.
"""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

from django.db.models import Q
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.web.site_address import public_url
from fairtable.tournaments import weekly
from fairtable.tournaments.models import Entry, Format, State, Tournament

CONTENT_TYPE = "text/calendar; charset=utf-8"
USUAL_ROUND = timedelta(hours=1)
LONGEST_SITTING = timedelta(hours=12)
# Limit: A calendar feed | {MOST_IN_A_FEED} tournaments, and {WEEKS_AHEAD} weeks of a weekly night
MOST_IN_A_FEED = 200
WEEKS_AHEAD = 26
# RFC 5545 requires a component, and a zone is one that shows nothing.
NOTHING = """BEGIN:VTIMEZONE
TZID:UTC
BEGIN:STANDARD
DTSTART:19700101T000000
TZOFFSETFROM:+0000
TZOFFSETTO:+0000
END:STANDARD
END:VTIMEZONE"""

Event: TypeAlias = dict[str, object]  # by the standard's names


def download(name: str, calendar: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, f"{name}.ics")
    return HttpResponse(calendar, CONTENT_TYPE, headers={"Content-Disposition": disposition})


def file_of(tournament: Tournament) -> bytes:
    """A file is never read again, so it has no later weeks, which may yet change."""
    return calendar_of(tournament.name, _events(tournament))


def feed_of(member: Member, name: str, meetings: Iterable[Event] = ()) -> bytes:
    tournaments = _followed_by(member)
    events = (event for each in tournaments for event in (*_events(each), *_later_weeks(each)))
    return calendar_of(name, [*events, *meetings])


def calendar_of(name: str, events: Iterable[Event]) -> bytes:
    import icalendar  # it takes 3 MB, and most sites are never asked for a file

    calendar = icalendar.Calendar(prodid="-//Fairtable//Tournaments//EN", version="2.0")
    calendar.add("x-wr-calname", name)
    for event in events:
        calendar.add_component(component := icalendar.Event())
        for key, value in event.items():
            component.add(key, value)
    if not calendar.subcomponents:
        calendar.add_component(icalendar.Timezone.from_ical(NOTHING))
    written: bytes = calendar.to_ical()
    return written


def event_at(
    uid: str, title: str, path: str, text: str, moment: datetime, length: timedelta
) -> Event:
    return {
        "uid": f"{uid}@fairtable",
        "dtstamp": timezone.now(),
        "summary": title,
        "description": "\n\n".join(filter(None, [text, public_url(path)])),
        "url": public_url(path),
        "dtstart": moment.astimezone(UTC),
        "dtend": moment.astimezone(UTC) + length,
    }


def _followed_by(member: Member) -> list[Tournament]:
    """Those that they entered or organise, and the nights after those, up to the coming one."""
    entries = member.tournament_entries.exclude(status=Entry.Status.WITHDRAWN, places=None)
    entered = entries.values("tournament")
    theirs = Tournament.objects.filter(Q(id__in=entered) | Q(organiser=member))
    theirs = theirs.exclude(format=Format.MIXED)  # its meeting is in the calendar
    ids = set(theirs.order_by("-created_at").values_list("pk", flat=True)[:MOST_IN_A_FEED])
    unplayed = Tournament.objects.exclude(previous=None).exclude(state=State.FINISHED)
    after = dict(unplayed.values_list("previous", "pk"))
    for night in list(ids):
        while night in after and (night := after[night]) not in ids:
            ids.add(night)
    return list(Tournament.objects.filter(pk__in=ids).order_by("-created_at")[:MOST_IN_A_FEED])


def _events(tournament: Tournament) -> Iterator[Event]:
    if starts_at := tournament.starts_at or tournament.started_at:
        yield _event(tournament, tournament.id, tournament.name, starts_at)
    if tournament.state == State.RUNNING and tournament.next_round_at:
        number = tournament.seated_rounds.count() + 1
        if not _is_one_sitting(tournament):
            title = _("%(name)s, round %(round)s") % {"name": tournament.name, "round": number}
            yield _event(tournament, f"{tournament.id}-{number}", title, tournament.next_round_at)


def _later_weeks(night: Tournament) -> Iterator[Event]:
    """Each becomes a tournament of its own when the one before it starts or is cancelled."""
    if night.weekly_from and night.repeats_weekly and night.state == State.OPEN:
        moment = night.next_week_at
        for week in range(1, WEEKS_AHEAD + 1):
            yield _event(night, f"{night.id}-week-{week}", night.name, moment)
            moment = weekly.next_after(moment, night.weekly_from, night.time_zone)


def _event(tournament: Tournament, uid: str, title: str, moment: datetime) -> Event:
    text = "\n\n".join(filter(None, [tournament.game_name, tournament.description]))
    path, length = tournament.get_absolute_url(), _length(tournament)
    event = event_at(f"tournament-{uid}", title, path, text, moment, length)
    status = "CANCELLED" if tournament.state == State.CANCELLED else "CONFIRMED"
    return event | {"sequence": tournament.edition, "status": status}


def _is_one_sitting(tournament: Tournament) -> bool:
    has_long_breaks = timedelta(seconds=tournament.break_seconds) > USUAL_ROUND
    return tournament.has_check_in and not (tournament.has_a_round_a_week or has_long_breaks)


def _length(tournament: Tournament) -> timedelta:
    if not tournament.has_check_in:
        return USUAL_ROUND
    a_round = timedelta(seconds=tournament.round_seconds or 0) or USUAL_ROUND
    rounds = tournament.rounds or 3 if _is_one_sitting(tournament) else 1
    return min(LONGEST_SITTING, a_round * rounds)
