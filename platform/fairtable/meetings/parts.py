"""The parts of meetings' pages that follow each change."""

from collections.abc import Collection, Hashable
from typing import Any, NamedTuple

from accounts.models import Member
from fairtable.meetings import queries
from fairtable.meetings.models import Answer, topic
from fairtable.presence.parts import Part
from fairtable.tournaments.actions.editing import LISTS


class Reader(NamedTuple):
    sees_details: bool
    is_organiser: bool
    own: queries.Own | None = None


class MeetingPage(Part):
    name = "meeting"

    def __init__(self, key: str, members: Collection[Member] = ()) -> None:
        super().__init__(key, members)
        self.turnout = queries.Turnout(queries.find(key))

    @classmethod
    def topics(cls, key: str) -> list[str]:
        return [topic(key)]

    def context(self) -> dict[str, Any]:
        return {"meeting": self.turnout.meeting, "turnout": self.turnout, "answers": Answer.choices}

    def regions(self, member: Member | None) -> dict[str, Hashable]:
        meeting, own = self.turnout.meeting, self.turnout.own(member)
        role = Reader(queries.sees_details(member), queries.may_organise(member, meeting))
        return {
            "meetings/top.html": role._replace(own=own),
            "meetings/turnout.html": role if meeting.starts_at else role._replace(own=own),
            "meetings/about.html": role,
        }


class ToCome(Part):
    name = "meetings"

    @classmethod
    def topics(cls, key: str) -> list[str]:
        return [LISTS]

    def context(self) -> dict[str, Any]:
        return {"to_come": queries.to_come()}

    def regions(self, member: Member | None) -> dict[str, Hashable]:
        return {"meetings/to_come.html": None}
