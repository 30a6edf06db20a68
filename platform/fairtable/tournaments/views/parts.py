"""The parts of tournaments' pages that follow each change."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from typing import Any, NamedTuple

from accounts.models import Member
from fairtable.presence.parts import Part
from fairtable.tournaments.actions.editing import LISTS, topic
from fairtable.tournaments.models import Entry
from fairtable.tournaments.queries import finding
from fairtable.tournaments.views.readers import Readers
from fairtable.tournaments.views.shown import shown_of

PROGRESS_EVERY_SECONDS = 10  # a move is no news for the tournament


class Role(NamedTuple):
    is_organiser: bool


class Projector(Part):
    """The key is a tournament's id, and may end in a dot and the number of the round to show."""

    name = "projector"

    def __init__(self, key: str, members: Collection[Member] = ()) -> None:
        super().__init__(key, members)
        tournament_id, _dot, asked_round = key.partition(".")
        self.shown = shown_of(finding.find(tournament_id), asked_round)

    @classmethod
    def topics(cls, key: str) -> list[str]:
        return [topic(key.partition(".")[0])]

    @property
    def again_after(self) -> float:
        return PROGRESS_EVERY_SECONDS if self.shown.has_live_games else super().again_after

    def context(self) -> dict[str, Any]:
        return {"shown": self.shown, "tournament": self.shown.tournament}

    def regions(self, member: Member | None) -> dict[str, Hashable]:
        return {"tournaments/projected.html": None}


class TournamentPage(Projector):
    name = "tournament"

    def __init__(self, key: str, members: Collection[Member] = ()) -> None:
        super().__init__(key, members)
        self._readers = Readers(self.shown)

    def regions(self, member: Member | None) -> dict[str, Hashable]:
        role = Role(finding.may_organise(member, self.shown.tournament))
        step = self._readers.step(member)
        return {
            "tournaments/head.html": role,
            "tournaments/next_step.html": step,
            "tournaments/for_organisers.html": role,
            "tournaments/choices.html": self._readers.choices(member, step),
            "tournaments/play.html": role,
            "tournaments/own_team.html": self._readers.team(member, step),
            "tournaments/rules.html": None,
        }


class ComingUp(Part):
    """A reader is each tournament, with their status in it and whether they have checked in."""

    name = "tournaments"

    def __init__(self, key: str, members: Collection[Member] = ()) -> None:
        super().__init__(key, members)
        self._listed = list(finding.coming_up())
        self._own: defaultdict[int, dict[str, tuple[str, bool]]] = defaultdict(dict)
        entries = Entry.objects.filter(tournament__in=self._listed, member__in=members)
        for member_id, tournament_id, status, is_checked_in in entries.values_list(
            "member", "tournament", "status", "is_checked_in"
        ):
            self._own[member_id][tournament_id] = status, is_checked_in

    @classmethod
    def topics(cls, key: str) -> list[str]:
        return [LISTS]

    def regions(self, member: Member | None) -> dict[str, Hashable]:
        own = self._own[member.pk if member else 0]
        rows = tuple((each, *own.get(each.id, ("", False))) for each in self._listed)
        return {"tournaments/to_come.html": rows}
