"""What an organiser does with a meeting, and what it then does by itself on time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.permissions import require_right_to_write
from fairtable.foundation.field_refusals import bad, checked_name, optional_text
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions.opening import require_within
from fairtable.meetings import limits, queries
from fairtable.meetings.actions.replying import (
    editing,
    give_places,
    in_words,
    require_date,
    require_unfinished,
    tell,
)
from fairtable.meetings.models import Answer, Meeting, Plan, Reply, key_of
from fairtable.notifications.actions import reword, take_back_all
from fairtable.notifications.models import Kind
from fairtable.play_log import spellings
from fairtable.play_log.models import Ending, Play
from fairtable.tournaments import weekly
from fairtable.tournaments.actions import mixing
from fairtable.tournaments.actions.announcing import require_time_zone, require_to_come
from fairtable.tournaments.actions.editing import LISTS
from fairtable.tournaments.actions.mixing import Box
from fairtable.tournaments.limits import LONGEST_DESCRIPTION, LONGEST_NAME, MOST_COPIES
from fairtable.tournaments.models import State, Tournament
from fairtable.tournaments.queries.finding import require_organiser, suited_games
from games.messages import Message, say

ANNOUNCING = Rate(
    "meetings",
    most=30,
    seconds=3600,
    refusal=gettext_lazy("You can announce or change %(most)s meetings in %(period)s."),
)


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
    with _organising(member, meeting_id) as meeting:
        require_right_to_write(member)
        was_at = meeting.place
        _describe(meeting, request)
        reword(Q(url=meeting.get_absolute_url()), meeting=meeting.name)
        if (people := queries.Turnout(meeting).people) > (meeting.most_people or people):
            message = _("%(count)s players have a place already.") % {"count": people}
            raise bad("most_people", message)
        if request.moves_later_weeks:
            meeting.weekly_from = None
        _move(meeting, _checked_dates(meeting, request.dates), member)
        if meeting.place != was_at:
            tell(meeting, _who_replied(meeting, member), say("The place has changed."))
        ANNOUNCING.spend(member.pk)


def fix_date(member: Member, meeting_id: str, date_key: str) -> None:
    with _organising(member, meeting_id) as meeting:
        require_date(meeting, date_key)
        if meeting.dates[date_key] + limits.OVER_AFTER <= timezone.now():
            raise bad("date", _("That time has already passed."))
        _move(meeting, [meeting.dates[date_key]], member)


def cancel(member: Member, meeting_id: str, *, for_good: bool = False) -> None:
    """A weekly meeting comes back next week, unless `for_good`."""
    with _organising(member, meeting_id) as meeting:
        meeting.is_cancelled, meeting.is_weekly = True, meeting.is_weekly and not for_good
        _take_back_news(meeting)
        tell(meeting, _who_replied(meeting, member), say("It was cancelled."))
        _announce_next_week(meeting)


def open_rounds(member: Member, meeting_id: str) -> Tournament:
    """With those who are coming, and the games that they bring. Online, with the site's games."""
    with _organising(member, meeting_id) as meeting:
        if meeting.starts_at is None:
            raise Refused("no_date", _("Fix the date first."))
        if meeting.night and meeting.night.state != State.CANCELLED:
            return meeting.night
        coming = queries.Turnout(meeting).coming
        night = Tournament(name=meeting.name, organiser=meeting.organiser)
        night.starts_at, night.time_zone = meeting.starts_at, meeting.time_zone
        boxes = _boxes([name for reply in coming for name in reply.games])
        games: list[str | Box] = [*boxes] if meeting.place else [*suited_games()]
        visitors = [name for reply in coming for name in reply.visitors if meeting.place]
        mixing.open_night(night, meeting.season, games, [*(r.member for r in coming), *visitors])
        meeting.night = night
        told = [reply.member_id for reply in coming if reply.member != member]
        tell(meeting, told, say("When you are here, mark the games that you would play."))
        return night


def attend_to_meetings() -> None:
    now = timezone.now()
    soon = Meeting.objects.filter(last_at__range=(now, now + limits.REMINDER_BEFORE))
    for due in soon.filter(is_reminded=False, is_cancelled=False):
        with editing(due.id) as meeting:
            _remind(meeting)
    begun = Meeting.objects.filter(last_at__lte=now, is_weekly=True, following=None)
    for due in begun.exclude(weekly_from=None):
        with editing(due.id) as meeting:
            _announce_next_week(meeting)


def _announce_next_week(meeting: Meeting) -> None:
    """When a weekly meeting starts, or is cancelled."""
    if not (meeting.is_weekly and meeting.weekly_from and meeting.week_at):
        return
    if not Meeting.objects.filter(previous=meeting).exists():
        after = max(meeting.week_at, timezone.now())
        same = {field.attname: getattr(meeting, field.attname) for field in Plan._meta.fields}
        moment = weekly.next_after(after, meeting.weekly_from, meeting.time_zone)
        _open(Meeting(previous=meeting, week_at=moment, **same), [moment], None)


@contextmanager
def _organising(member: Member, meeting_id: str) -> Iterator[Meeting]:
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
        news = say("Its date is fixed: %(date)s.", date=date)
        if is_moved:
            news = say("It has moved to %(date)s.", date=date)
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
    require_time_zone(request.time_zone)
    meeting.name = checked_name("name", request.name, LONGEST_NAME)
    place = request.place.strip()
    meeting.place = place and checked_name("place", place, limits.LONGEST_PLACE)
    meeting.season = request.season.strip() and checked_name("season", request.season, LONGEST_NAME)
    meeting.description = optional_text("description", request.description, LONGEST_DESCRIPTION)
    meeting.most_people, meeting.is_weekly = request.most_people, request.weekly
    meeting.time_zone = request.time_zone


def _checked_dates(meeting: Meeting, asked: Sequence[datetime]) -> list[datetime]:
    """One that the meeting has already may lie in the past."""
    if not 1 <= len(asked) <= limits.MOST_DATES:
        raise bad("dates", _("Give from 1 to %(most)s dates.") % {"most": limits.MOST_DATES})
    too_far = _("A meeting can be announced at most %(days)s days ahead.")
    for moment in (each for each in asked if key_of(each) not in meeting.date_keys):
        require_to_come("dates", moment, too_far)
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


def _boxes(brought: list[str]) -> list[Box]:
    """The play log knows how many have played a game, and which score wins."""
    copies, boxes = Counter(map(spellings.key_of, brought)), []
    for key, name in {spellings.key_of(name): name for name in reversed(brought)}.items():
        plays = Play.objects.filter(title__spellings=key).annotate(size=Count("players"))
        earlier = list(plays.values_list("size", "ending"))
        most = max([Box.most, *(size for size, _ending in earlier)])
        lowest_wins = any(ending == Ending.LOWEST for _size, ending in earlier)
        boxes.append(Box(name, Box.fewest, most, min(copies[key], MOST_COPIES), lowest_wins))
    return boxes


def _remind(meeting: Meeting) -> None:
    was_reminded, meeting.is_reminded = meeting.is_reminded, True
    if was_reminded or meeting.is_cancelled or meeting.starts_at is None:
        return
    replies, date = list(meeting.replies.all()), in_words(meeting, meeting.starts_at)
    coming = [reply.member_id for reply in replies if reply.has_place]
    unsure = [reply.member_id for reply in replies if reply.answer_to(meeting) == Answer.MAYBE]
    for told, news in (
        (coming, say("You are expected on %(date)s.", date=date)),
        (unsure, say("It is on %(date)s. Are you coming?", date=date)),
    ):
        tell(meeting, told, news, asks=True, within=abs(meeting.starts_at - timezone.now()))
