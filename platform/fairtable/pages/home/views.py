"""The home page, and the parts of it and of every page that refresh by themselves."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Member
from accounts.permissions import Audience, member_of, open_to
from fairtable.lobby import queries as lobby
from fairtable.pages.catalogue.finder import shelf
from fairtable.pages.home.lobby import Lobby
from fairtable.pages.home.public_tables import PublicTables
from fairtable.play.turn_based.own_games import (
    seats_in_demand,
    tables_resuming_for,
    tables_waiting_for,
)
from fairtable.tables.models import Table, TableState
from fairtable.tournaments.queries.calls import calls_for

PARTS = ("own", "agenda", "present")


@open_to(Audience.ANYONE)
def home(request: HttpRequest) -> HttpResponse:
    shown = Lobby(member_of(request))
    context = {"lobby": shown, "shelf": shelf(request, shown.offered)}
    return render(request, "pages/home.html", context | _public_tables(request))


@open_to(Audience.ANYONE)
def part(request: HttpRequest) -> HttpResponse:
    """The part of the lobby that `?part=` names, or else its public tables."""
    if (name := request.GET.get("part")) in PARTS:
        return render(request, f"lobby/{name}.html", {"lobby": Lobby(member_of(request))})
    return HttpResponse(_public_tables(request)["drawn"]["tables"])


def _public_tables(request: HttpRequest) -> dict[str, Any]:
    page = request.GET.get("page", "")
    return PublicTables.of(
        request, page if page.isascii() and page.isdigit() and len(page) < 6 else "1"
    )


@open_to(Audience.FRONT_DOOR)  # it tells a visitor nothing, and is part of a removed member's pages
def calls(request: HttpRequest) -> HttpResponse:
    """The bar that leads back to a table that waits for the member, unless they are at it."""
    member, page = member_of(request), request.GET.get("page", "")
    if member is None:
        return render(request, "lobby/calls.html", {"page": page, "own_turns": []})
    resuming, own_turns = tables_resuming_for(member), tables_waiting_for(member)
    waiting = [*_calling_back(member), *resuming, *own_turns]
    elsewhere = [table for table in waiting if table.get_absolute_url() != page]
    context: dict[str, Any] = {"calling": elsewhere, "resuming": resuming, "page": page}
    context["own_turns"] = own_turns
    # Another table goes first only if its clock is live, and the tournament's call can wait.
    is_needed_elsewhere = any(not table.is_turn_based for table in elsewhere)
    for call in calls_for(member):
        is_there = page in (call.url, call.tournament.get_absolute_url())
        if not is_there and (call.is_urgent or not is_needed_elsewhere):
            return render(request, "lobby/calls.html", context | {"call": call})
    return render(request, "lobby/calls.html", context)


def _calling_back(member: Member) -> list[Table]:
    return [
        seat.table
        for seat in seats_in_demand(member.pk)
        if seat.table.state == TableState.OPEN
        and seat.table.start_asked_at
        and not lobby.is_ready(seat)
    ]
