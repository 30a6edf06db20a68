"""Finding meetings, who comes, and what calendars show of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from http import HTTPStatus

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.meetings.limits import OVER_AFTER, USUAL_LENGTH
from fairtable.meetings.models import Answer, Meeting, Reply
from fairtable.tables.models import is_table_id
from fairtable.tournaments.calendars import MOST_IN_A_FEED, Event, event_at
from fairtable.tournaments.queries import finding


def find(meeting_id: str, among: QuerySet[Meeting] | None = None) -> Meeting:
    meetings = Meeting.objects.all() if among is None else among
    for meeting in meetings.filter(id=meeting_id) if is_table_id(meeting_id) else ():
        return meeting
    raise Refused("no_meeting", _("There is no such meeting."), HTTPStatus.NOT_FOUND)


def to_come() -> QuerySet[Meeting]:
    return Meeting.objects.filter(last_at__gt=timezone.now() - OVER_AFTER).order_by("last_at")


def past() -> QuerySet[Meeting]:
    return Meeting.objects.filter(last_at__lte=timezone.now() - OVER_AFTER).order_by("-last_at")


def sees_details(viewer: Member | None) -> bool:
    """The place, the organiser's words, and who comes."""
    return viewer is not None and not (viewer.is_guest or viewer.is_suspended or viewer.removed_at)


def require_its_organiser(member: Member, meeting: Meeting) -> None:
    """As for a tournament: an appointed organiser runs their own, and moderators run any."""
    finding.require_organiser(member)
    if meeting.organiser_id != member.pk and not member.can_moderate:
        message = _("Only this meeting's organiser, or a moderator, can do this.")
        raise Refused("organisers_only", message, HTTPStatus.FORBIDDEN)


def may_organise(member: Member | None, meeting: Meeting) -> bool:
    is_theirs = member is not None and (member.can_moderate or meeting.organiser_id == member.pk)
    return is_theirs and finding.may_organise(member)


@dataclass(frozen=True)
class Own:
    """How a member stands to a meeting."""

    answers: tuple[str, ...] = ()  # each as a button sends it: a date's key, a colon and the answer
    said: str | None = None  # to the fixed date
    has_place: bool = False
    place_in_queue: int = 0


@dataclass(frozen=True, eq=False)
class Date:
    key: str
    moment: datetime
    replies: dict[str, list[Reply]]  # by answer

    @property
    def support(self) -> tuple[int, int]:
        return len(self.replies[Answer.YES]), len(self.replies[Answer.MAYBE])

    @property
    def is_past(self) -> bool:
        return self.moment + OVER_AFTER <= timezone.now()


class Turnout:
    """A meeting's replies, in one query."""

    def __init__(self, meeting: Meeting) -> None:
        self.meeting = meeting
        self.replies = list(meeting.replies.select_related("member__presence"))
        self.by_member = {reply.member_id: reply for reply in self.replies}

    def own(self, member: Member | None) -> Own | None:
        """None for a visitor."""
        if member is None or (reply := self.by_member.get(member.pk)) is None:
            return Own() if member else None
        said = reply.answer_to(self.meeting)
        is_waiting = said == Answer.YES and not reply.has_place
        place = self.waiting.index(reply) + 1 if is_waiting else 0
        answers = tuple(sorted(map(":".join, reply.answers.items())))
        return Own(answers, said, reply.has_place, place)

    @cached_property
    def dates(self) -> list[Date]:
        return [Date(key, at, self._by_answer(key)) for key, at in self.meeting.dates.items()]

    def _by_answer(self, key: str) -> dict[str, list[Reply]]:
        return {said: [r for r in self.replies if r.answers.get(key) == said] for said in Answer}

    @property
    def favourites(self) -> list[Date]:
        best = max(date.support for date in self.dates)
        return [date for date in self.dates if date.support == best and any(best)]

    @property
    def coming(self) -> list[Reply]:
        return [reply for reply in self.replies if reply.has_place]

    @cached_property
    def waiting(self) -> list[Reply]:
        keen = (each for each in self.replies if each.answer_to(self.meeting) == Answer.YES)
        return [reply for reply in keen if not reply.has_place]

    @cached_property
    def people(self) -> int:
        return sum(reply.people for reply in self.coming)


def events_for(member: Member) -> Iterator[Event]:
    """Those with a fixed date that they organise, or have answered yes or maybe to."""
    newest = member.meeting_replies.select_related("meeting").order_by("-meeting__last_at")
    is_sure = {
        reply.meeting: reply.has_place
        for reply in newest[:MOST_IN_A_FEED]
        if reply.answer_to(reply.meeting) in (Answer.YES, Answer.MAYBE)
    }
    organised = Meeting.objects.filter(organiser=member).order_by("-last_at")
    is_sure |= dict.fromkeys(organised[:MOST_IN_A_FEED], True)
    for meeting, is_coming in is_sure.items():
        yield from events_of(meeting, member, is_sure=is_coming)


def events_of(meeting: Meeting, reader: Member, *, is_sure: bool = True) -> Iterator[Event]:
    """None while members vote."""
    if meeting.starts_at:
        place, text = (meeting.place, meeting.description) if sees_details(reader) else ("", "")
        uid, path = f"meeting-{meeting.id}", meeting.get_absolute_url()
        event = event_at(uid, meeting.name, path, text, meeting.starts_at, USUAL_LENGTH)
        status = "CANCELLED" if meeting.is_cancelled else "CONFIRMED" if is_sure else "TENTATIVE"
        event |= {"sequence": meeting.edition, "status": status}
        yield event | ({"location": place} if place else {})
