"""The pages that anyone can read, their parts that follow each change, and their downloads."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.permissions import Audience, member_of, open_to
from fairtable.foundation import spreadsheets
from fairtable.foundation.web.navigation import page_of
from fairtable.presence.parts import Part
from fairtable.tournaments import calendars
from fairtable.tournaments.actions.editing import LISTS, topic
from fairtable.tournaments.models import Entry, Season
from fairtable.tournaments.queries import finding
from fairtable.tournaments.queries.seasons import season_standings
from fairtable.tournaments.scoring import Standing
from fairtable.tournaments.views.readers import Readers
from fairtable.tournaments.views.shown import Row, Shown, shown_of

PROGRESS_EVERY_SECONDS = 10  # a move is no news for the tournament
PAST_A_PAGE = 20
SEASONS_LISTED = 12
# Programs read the CSV, so its headings are the same in every language.
HEADINGS = {
    "rank": _("Place"),
    "name": _("Name"),
    "points": _("Points"),
    "games": _("Games"),
    "wins": _("Wins"),
    "share": _("Share"),
    "opponents_points": _("Opponents' points"),
    "division": _("Division"),
}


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


@open_to(Audience.ANYONE)
def tournaments(request: HttpRequest) -> HttpResponse:
    context = ComingUp.of(request) | {
        "page": page_of(request, finding.past(), PAST_A_PAGE),
        "seasons": Season.objects.exclude(tournaments=None).order_by("-id")[:SEASONS_LISTED],
        "may_organise": finding.may_organise(member_of(request)),
    }
    return render(request, "tournaments/tournaments.html", context)


@open_to(Audience.ANYONE)
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    asked = request.GET.get("round", "")
    key = f"{tournament_id}.{asked}" if re.fullmatch("[0-9]{1,3}", asked) else tournament_id
    return render(request, "tournaments/tournament.html", TournamentPage.of(request, key))


@open_to(Audience.ANYONE)
def projector(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return render(request, "tournaments/projector.html", Projector.of(request, tournament_id))


@open_to(Audience.ANYONE)
def schedule(request: HttpRequest, tournament_id: str) -> HttpResponse:
    shown = Shown(found := finding.find(tournament_id))
    return render(request, "tournaments/schedule.html", {"shown": shown, "tournament": found})


@open_to(Audience.ANYONE)
def calendar(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = finding.find(tournament_id)
    return calendars.download(f"tournament-{found.id}", calendars.file_of(found))


@open_to(Audience.ANYONE)
def standings(request: HttpRequest, tournament_id: str, kind: spreadsheets.Kind) -> HttpResponse:
    divisions = Shown(finding.find(tournament_id)).divisions
    rows = (_cells(row.member, row.standing, at) for at in divisions for row in divisions[at])
    return _standings_file(f"standings-{tournament_id}", kind, rows)


@open_to(Audience.ANYONE)
def season(request: HttpRequest, season_id: int) -> HttpResponse:
    found, viewer = get_object_or_404(Season, pk=season_id), member_of(request)
    rows = [Row(member, standing) for member, standing in season_standings(found)]
    tournaments = finding.listed().filter(season=found).order_by("-created_at")
    context = {
        "season": found,
        "rows": rows,
        "winners": [row.member for row in rows if found.ended_at and row.standing.rank == 1],
        "page": page_of(request, tournaments, SEASONS_LISTED),
        "may_end": finding.may_organise(viewer, finding.key_tournament(found, viewer)),
    }
    return render(request, "tournaments/season.html", context)


@open_to(Audience.ANYONE)
def season_file(request: HttpRequest, season_id: int, kind: spreadsheets.Kind) -> HttpResponse:
    found = get_object_or_404(Season, pk=season_id)
    rows = (_cells(member, standing, 1) for member, standing in season_standings(found))
    return _standings_file(f"season-{found.pk}", kind, rows)


def _standings_file(
    file_name: str, kind: spreadsheets.Kind, rows: Iterable[list[spreadsheets.Cell]]
) -> HttpResponse:
    headings = [str(each) for each in (HEADINGS if kind == "csv" else HEADINGS.values())]
    return spreadsheets.download(file_name, kind, [headings, *rows])


def _cells(member: Member, own: Standing, division: int) -> list[spreadsheets.Cell]:
    points, share, opponents = (
        None if each is None else round(float(each), 4)
        for each in (own.points, own.share, own.opponents_points)
    )
    return [own.rank, member.name, points, own.games, own.wins, share, opponents, division]
