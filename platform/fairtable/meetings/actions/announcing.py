"""Announcing a meeting, fixing or moving its date, and calling it off."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.right_to_write import require_right_to_write
from accounts.time_zones import time_zones
from fairtable.foundation.field_refusals import bad, checked_name, optional_text
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions.opening import require_within
from fairtable.meetings import limits, queries
from fairtable.meetings.actions.editing import (
    editing,
    give_places,
    in_words,
    require_unfinished,
    tell,
)
from fairtable.meetings.models import Meeting, Reply, key_of
from fairtable.notifications.actions import reword, take_back_all
from fairtable.notifications.models import Kind
from fairtable.tournaments import weekly
from fairtable.tournaments.actions.editing import LISTS
from fairtable.tournaments.limits import (
    FURTHEST_START,
    LONGEST_DESCRIPTION,
    LONGEST_NAME,
    READY_WITHIN,
)
from fairtable.tournaments.queries.finding import require_organiser
from games.messages import Message, say

ANNOUNCING = Rate(
    "meetings",
    most=30,
    seconds=3600,
    refusal=gettext_lazy("You can announce or change %(most)s meetings in %(period)s."),
)
SAME_EACH_WEEK = [
    "name",
    "description",
    "place",
    "organiser_id",
    "most_people",
    "time_zone",
    "season",
    "is_weekly",
    "weekly_from",
]


@dataclass(frozen=True)
class MeetingRequest:
    name: str
    dates: Sequence[datetime]  # with several, members vote
    time_zone: str = "UTC"
    place: str = ""
    description: str = ""
    most_people: int | None = None
    weekly: bool = False
    moves_later_weeks: bool = False  # when a weekly meeting's date is changed
    season: str = ""


@transaction.atomic
def announce(member: Member, request: MeetingRequest) -> Meeting:
    require_organiser(member)
    require_right_to_write(member)
    if queries.to_come().filter(is_cancelled=False).count() >= limits.MOST_TO_COME:
        message = _("The site can have %(most)s meetings to come. Cancel one first.")
        raise Refused("too_many_meetings", message % {"most": limits.MOST_TO_COME})
    meeting = Meeting(organiser=member)
    _describe(meeting, request)
    _open(meeting, _checked_dates(meeting, request.dates), member)
    ANNOUNCING.spend(member.pk)
    return meeting


def change(member: Member, meeting_id: str, request: MeetingRequest) -> None:
    with organising(member, meeting_id) as meeting:
        require_right_to_write(member)
        was_at = meeting.place
        _describe(meeting, request)
        reword(Q(url=meeting.get_absolute_url()), meeting=meeting.name)
        if (
            meeting.most_people
            and (people := queries.Turnout(meeting).people) > meeting.most_people
        ):
            raise bad(
                "most_people", _("%(count)s players have a place already.") % {"count": people}
            )
        if request.moves_later_weeks:
            meeting.weekly_from = None
        _move(meeting, _checked_dates(meeting, request.dates), member)
        if meeting.place != was_at:
            tell(meeting, _who_replied(meeting, member), say("The place has changed."))
        ANNOUNCING.spend(member.pk)


def fix_date(member: Member, meeting_id: str, date_key: str) -> None:
    with organising(member, meeting_id) as meeting:
        if date_key not in meeting.date_keys:
            raise Refused("bad_date", _("That is not one of this meeting's dates now. Look again."))
        if meeting.dates[date_key] + limits.OVER_AFTER <= timezone.now():
            raise bad("date", _("That time has already passed."))
        _move(meeting, [meeting.dates[date_key]], member)


def cancel(member: Member, meeting_id: str, *, for_good: bool = False) -> None:
    """A weekly meeting comes back next week, unless `for_good`."""
    with organising(member, meeting_id) as meeting:
        meeting.is_cancelled, meeting.is_weekly = True, meeting.is_weekly and not for_good
        _take_back_news(meeting)
        tell(meeting, _who_replied(meeting, member), say("It was cancelled."))
        announce_next_week(meeting)


def announce_next_week(meeting: Meeting) -> None:
    """When a weekly meeting starts, or is cancelled."""
    if not (meeting.is_weekly and meeting.weekly_from and meeting.week_at):
        return
    if not Meeting.objects.filter(previous=meeting).exists():
        after = max(meeting.week_at, timezone.now())
        same = {name: getattr(meeting, name) for name in SAME_EACH_WEEK}
        moment = weekly.next_after(after, meeting.weekly_from, meeting.time_zone)
        _open(Meeting(previous=meeting, week_at=moment, **same), [moment], None)


@contextmanager
def organising(member: Member, meeting_id: str) -> Iterator[Meeting]:
    with editing(meeting_id) as meeting:
        queries.require_its_organiser(member, meeting)
        require_unfinished(meeting)
        meeting.edition += 1
        yield meeting
        live.publish(LISTS)


def _open(meeting: Meeting, dates: list[datetime], by: Member | None) -> None:
    _set_dates(meeting, dates)
    meeting.save(force_insert=True)
    news = say("Which of its dates suit you?")
    if meeting.starts_at:
        news = say("It is on %(date)s. Are you coming?", date=in_words(meeting, meeting.starts_at))
    _ask(meeting, _everyone(by), news)
    live.publish(LISTS)


def _move(meeting: Meeting, dates: list[datetime], by: Member) -> None:
    """Answers stay with their dates. If the only date moves, they and the places go with it."""
    before, was_fixed = list(meeting.date_keys), meeting.starts_at is not None
    _set_dates(meeting, dates)
    if meeting.date_keys == before:
        return
    is_moved = was_fixed and meeting.starts_at is not None
    replies = list(meeting.replies.all())
    for reply in replies:
        old_keys = before if is_moved else meeting.date_keys
        kept = zip(meeting.date_keys, map(reply.answers.get, old_keys), strict=True)
        reply.answers = {key: said for key, said in kept if said}
        reply.has_place = reply.has_place and is_moved
    Reply.objects.bulk_update(replies, ["answers", "has_place"])
    give_places(meeting)
    _take_back_news(meeting)
    news = say("Its dates have changed. Which of them suit you?")
    if meeting.starts_at:
        date = in_words(meeting, meeting.starts_at)
        news = (
            say("It has moved to %(date)s.", date=date)
            if is_moved
            else say("Its date is fixed: %(date)s.", date=date)
        )
    waiting = {reply.member_id for reply in queries.Turnout(meeting).waiting}
    _ask(meeting, _everyone(by) - waiting, news)
    tell(meeting, waiting, say("%(news)s You are on the waiting list.", news=news))


def _set_dates(meeting: Meeting, dates: list[datetime]) -> None:
    if (keys := [key_of(moment) for moment in dates]) != meeting.date_keys:
        meeting.is_reminded = dates[0] - timezone.now() <= limits.REMINDER_BEFORE
    meeting.date_keys, meeting.last_at = keys, dates[-1]
    if not (meeting.is_weekly and meeting.starts_at):
        meeting.weekly_from = meeting.week_at = None
    elif meeting.weekly_from is None:
        meeting.weekly_from = meeting.week_at = meeting.starts_at


def _describe(meeting: Meeting, request: MeetingRequest) -> None:
    places = range(2, limits.MOST_PEOPLE + 1)
    require_within("most_people", _("The number of places"), request.most_people, places)
    if request.time_zone not in time_zones():
        raise bad("time_zone", _("Choose a time zone by its name, such as Europe/Paris."))
    meeting.name = checked_name("name", request.name, LONGEST_NAME)
    meeting.place = request.place.strip() and checked_name(
        "place", request.place, limits.LONGEST_PLACE
    )
    meeting.season = request.season.strip() and checked_name("season", request.season, LONGEST_NAME)
    meeting.description = optional_text("description", request.description, LONGEST_DESCRIPTION)
    meeting.most_people, meeting.is_weekly = request.most_people, request.weekly
    meeting.time_zone = request.time_zone


def _checked_dates(meeting: Meeting, asked: Sequence[datetime]) -> list[datetime]:
    """One that the meeting has already may lie in the past."""
    if not 1 <= len(asked) <= limits.MOST_DATES:
        raise bad("dates", _("Give from 1 to %(most)s dates.") % {"most": limits.MOST_DATES})
    now = timezone.now()
    for moment in (each for each in asked if key_of(each) not in meeting.date_keys):
        if moment < now - READY_WITHIN:  # "now" takes a moment to type
            raise bad("dates", _("That time has already passed."))
        if moment > now + FURTHEST_START:
            message = _("A meeting can be announced at most %(days)s days ahead.")
            raise bad("dates", message % {"days": FURTHEST_START.days})
    return sorted({moment.astimezone(UTC).replace(microsecond=0) for moment in asked})


def _ask(meeting: Meeting, member_ids: set[int], news: Message) -> None:
    left = next(iter(meeting.dates.values())) - timezone.now()
    tell(meeting, member_ids, news, asks=True, within=abs(left) if meeting.is_reminded else None)


def _take_back_news(meeting: Meeting) -> None:
    take_back_all(Q(kind=Kind.MEETING, url=meeting.get_absolute_url(), is_read=False))


def _everyone(besides: Member | None) -> set[int]:
    members = Member.objects.filter(has_joined=True, deleted_at=None, removed_at=None)
    return set(members.values_list("pk", flat=True)) - {besides.pk if besides else 0}


def _who_replied(meeting: Meeting, besides: Member) -> list[int]:
    return list(meeting.replies.exclude(member=besides).values_list("member", flat=True))
