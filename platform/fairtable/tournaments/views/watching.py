"""The pages that anyone can read, and their downloads."""

import re
from collections.abc import Iterable
from fractions import Fraction

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _

from accounts.permissions import Audience, member_of, open_to
from fairtable.foundation import spreadsheets
from fairtable.foundation.web.paging import page_of
from fairtable.tournaments import calendars
from fairtable.tournaments.models import Season
from fairtable.tournaments.queries import finding
from fairtable.tournaments.queries.seasons import season_standings
from fairtable.tournaments.scoring.standings import Standing
from fairtable.tournaments.views.parts import ComingUp, Projector, TournamentPage
from fairtable.tournaments.views.shown import Row, Shown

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
    shown = Shown(finding.find(tournament_id))
    rows = (
        (row.member.name, row.standing, division)
        for division, rows in shown.divisions.items()
        for row in rows
    )
    return _standings_file(f"standings-{shown.tournament.id}", kind, rows)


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
    rows = ((member.name, standing, 1) for member, standing in season_standings(found))
    return _standings_file(f"season-{found.pk}", kind, rows)


def _standings_file(
    file_name: str, kind: spreadsheets.Kind, rows: Iterable[tuple[str, Standing, int]]
) -> HttpResponse:
    """Each row is a name, its standing and its division."""
    headings = [str(each) for each in (HEADINGS if kind == "csv" else HEADINGS.values())]
    return spreadsheets.download(file_name, kind, [headings, *(_cells(*row) for row in rows)])


def _cells(name: str, standing: Standing, division: int) -> list[spreadsheets.Cell]:
    return [
        standing.rank,
        name,
        _number(standing.points),
        standing.games,
        standing.wins,
        _number(standing.share),
        _number(standing.opponents_points),
        division,
    ]


def _number(value: Fraction | None) -> float | None:
    return None if value is None else round(float(value), 4)
