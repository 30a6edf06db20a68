"""Meetings as iCalendar events."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from accounts.models import Member
from fairtable.meetings.limits import USUAL_LENGTH
from fairtable.meetings.models import Answer, Meeting
from fairtable.meetings.queries import sees_details
from fairtable.tournaments.calendars import MOST_IN_A_FEED, event_at

if TYPE_CHECKING:
    from icalendar import Event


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
    if meeting.starts_at is None:
        return
    place, text = (meeting.place, meeting.description) if sees_details(reader) else ("", "")
    event = event_at(
        f"meeting-{meeting.id}",
        meeting.name,
        meeting.get_absolute_url(),
        text,
        meeting.starts_at,
        USUAL_LENGTH,
    )
    event.add("sequence", meeting.edition)
    event.add(
        "status", "CANCELLED" if meeting.is_cancelled else "CONFIRMED" if is_sure else "TENTATIVE"
    )
    if place:
        event.add("location", place)
    yield event
