"""The home page, and the parts of it and of every page that refresh by themselves."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Member
from accounts.permissions import Audience, member_of, open_to
from fairtable.lobby import queries as lobby
from fairtable.matches.models import Table, TableState
from fairtable.matches.queries import current_tables, occupied_seats
from fairtable.pages.home.public_cards import public_cards
from fairtable.pages.table.seating import Seating
from fairtable.play.own_games import tables_resuming_for, tables_waiting_for
from fairtable.presence.models import Presence, Status
from fairtable.presence.queries import online
from fairtable.tournaments.queries.finding import tournament_calling

MOST_FACES = 18


@open_to(Audience.ANYONE)
def home(request: HttpRequest) -> HttpResponse:
    games = [game.about for game in lobby.offered_games().values()]
    return render(request, "pages/home.html", {"games": games, **_lists(request)})


@open_to(Audience.ANYONE)
def tables(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/tables.html", _lists(request))


@open_to(Audience.FRONT_DOOR)  # it tells a visitor nothing, and is part of a removed member's pages
def calls(request: HttpRequest) -> HttpResponse:
    """The bar that leads back to a table that waits for the member, unless they are at it."""
    member, page = member_of(request), request.GET.get("page", "")
    resuming = tables_resuming_for(member) if member else []
    waiting = [*_calling_back(member), *resuming, *tables_waiting_for(member)] if member else []
    elsewhere = [table for table in waiting if table.get_absolute_url() != page]
    context = {"calling": elsewhere, "resuming": resuming, "page": page}
    tournament = member and tournament_calling(member)
    if tournament and tournament.get_absolute_url() != page:
        return render(request, "lobby/calls.html", context | {"called_by": tournament})
    return render(request, "lobby/calls.html", context)


def _lists(request: HttpRequest) -> dict[str, Any]:
    viewer = member_of(request)
    own = list(current_tables(viewer)) if viewer else []

    def others(state: TableState) -> list[str]:
        return public_cards(request, state, besides={table.id for table in own})

    return {
        "own_tables": [Seating(table, viewer) for table in own],
        "your_turn": tables_waiting_for(viewer) if viewer else [],
        "open_tables": others(TableState.OPEN),
        "games_in_progress": others(TableState.PLAYING),
        "present": _recently_active(),
        "present_count": online().count(),
    }


def _recently_active() -> list[Member]:
    """The most recently active members, in an order that stays the same between refreshes."""
    faces: list[Member] = []
    for status in (Status.ACTIVE, Status.INACTIVE):
        latest = (
            Presence.objects.filter(announced=status).select_related("member").order_by("-acted_at")
        )
        faces += [presence.member for presence in latest[:MOST_FACES]]
    return sorted(faces[:MOST_FACES], key=lambda member: member.name.casefold())


def _calling_back(member: Member) -> list[Table]:
    starting = occupied_seats(member).filter(
        table__state=TableState.OPEN, table__start_asked_at__isnull=False
    )
    seats = starting.select_related("table", "member__presence")
    return [seat.table for seat in seats if not lobby.is_ready(seat)]
