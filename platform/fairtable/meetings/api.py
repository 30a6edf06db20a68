from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import AwareDatetime, StrictBool, StrictInt, StrictStr

from accounts.api_access import api_open_to
from accounts.permissions import Audience, MemberRequest
from fairtable.meetings import queries
from fairtable.meetings.actions import announcing, replying
from fairtable.meetings.models import Meeting, key_of

router = Router(auth=api_open_to(Audience.MEMBER), tags=["meetings"])


class NewMeeting(Schema):
    name: StrictStr
    dates: list[AwareDatetime]
    time_zone: StrictStr = "UTC"
    place: StrictStr = ""
    description: StrictStr = ""
    most_people: StrictInt | None = None
    weekly: StrictBool = False
    season: StrictStr = ""


class MeetingId(Schema):
    id: str


class MeetingSummary(MeetingId):
    name: str
    dates: list[AwareDatetime]
    starts_at: AwareDatetime | None
    cancelled: bool


class MeetingReply(Schema):
    name: str
    answers: list[str | None]
    has_place: bool
    visitors: list[str]
    games: list[str]


class WholeMeeting(MeetingSummary):
    place: str
    description: str
    most_people: int | None
    tournament: str | None
    replies: list[MeetingReply]


class ChosenDate(Schema):
    date: AwareDatetime


class Answering(Schema):
    answer: StrictStr
    date: AwareDatetime | None = None


class Bringing(Schema):
    visitors: list[StrictStr] = []
    games: list[StrictStr] = []


@router.post("/meetings", response=MeetingId)
def announce(request: MemberRequest, body: NewMeeting) -> MeetingId:
    """For the owner, moderators and organisers. With several dates, members vote."""
    asked = announcing.MeetingRequest(**body.model_dump())
    return MeetingId(id=announcing.announce(request.user, asked).id)


@router.get("/meetings", response=list[MeetingSummary], auth=api_open_to(Audience.ANYONE))
def to_come(request: HttpRequest) -> list[dict[str, Any]]:
    return [_summary(meeting) for meeting in queries.to_come()]


@router.get("/meetings/{meeting_id}", response=WholeMeeting)
def meeting(request: MemberRequest, meeting_id: str) -> dict[str, Any]:
    """Replies are in the order of the queue, and their `answers` in the order of the dates."""
    found = queries.find(meeting_id)
    replies = [
        vars(reply)
        | {"name": reply.member.name, "answers": [*map(reply.answers.get, found.date_keys)]}
        for reply in queries.Turnout(found).replies
    ]
    return _summary(found) | {"tournament": found.night_id, "replies": replies}


@router.post("/meetings/{meeting_id}/answer", response=MeetingId)
def answer(request: MemberRequest, meeting_id: str, body: Answering) -> MeetingId:
    """`yes`, `maybe` or `no`. A `date` is needed while members vote."""
    replying.answer(request.user, meeting_id, key_of(body.date) if body.date else None, body.answer)
    return MeetingId(id=meeting_id)


@router.post("/meetings/{meeting_id}/bring", response=MeetingId)
def bring(request: MemberRequest, meeting_id: str, body: Bringing) -> MeetingId:
    replying.bring(request.user, meeting_id, body.visitors, body.games)
    return MeetingId(id=meeting_id)


@router.post("/meetings/{meeting_id}/fix", response=MeetingId)
def fix_date(request: MemberRequest, meeting_id: str, body: ChosenDate) -> MeetingId:
    """End the vote. For its organiser."""
    announcing.fix_date(request.user, meeting_id, key_of(body.date))
    return MeetingId(id=meeting_id)


@router.post("/meetings/{meeting_id}/cancel", response=MeetingId)
def cancel(request: MemberRequest, meeting_id: str, for_good: bool = False) -> MeetingId:
    announcing.cancel(request.user, meeting_id, for_good=for_good)
    return MeetingId(id=meeting_id)


@router.post("/meetings/{meeting_id}/rounds", response=MeetingId)
def open_rounds(request: MemberRequest, meeting_id: str) -> MeetingId:
    """Make it a mixed night, and answer with that tournament's id. For its organiser."""
    return MeetingId(id=announcing.open_rounds(request.user, meeting_id).id)


def _summary(meeting: Meeting) -> dict[str, Any]:
    when = {"dates": list(meeting.dates.values()), "starts_at": meeting.starts_at}
    return vars(meeting) | when | {"cancelled": meeting.is_cancelled}
