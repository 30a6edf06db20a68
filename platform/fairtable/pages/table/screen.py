"""A table on a big screen. It shows what a spectator sees, whoever's browser opens it."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.permissions import Audience, member_of, open_to
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.site_address import for_sharing, is_loopback
from fairtable.lobby import actions, queries
from fairtable.pages.table.seating import Seating
from fairtable.pages.table.views import about_a_table
from fairtable.play.queries import spectators_view
from fairtable.tables.models import Ending, Table, TableState


@open_to(Audience.ANYONE_OR_GUEST)
@about_a_table
def screen(request: HttpRequest, table: Table) -> HttpResponse:
    """A POST first makes the viewer's guest link, if they may have one, for the QR code."""
    room = Seating(table, member_of(request))
    if request.method == "POST":
        if room.viewer:
            with suppress(Refused):
                actions.guest_link(room.viewer, table.id)
        return redirect(request.path)
    if table.ending == Ending.NEVER_STARTED:
        return redirect(table)
    context = {"table": table, "room": room, "is_screen": True}
    if table.state == TableState.OPEN:
        link = for_sharing(request, room.link)
        shown = {"link": link, "is_only_here": is_loopback(link)}
        return render(request, "screen/waiting.html", context | shown)
    may_follow = table.is_over and room.own_seat and room.own_seat.is_members
    if may_follow and room.viewer and (rematch := queries.rematch_of(table, room.viewer)):
        return redirect("table_screen", rematch.id)
    return render(request, "screen/table.html", context | {"view": spectators_view(table)})


@open_to(Audience.MEMBER)
@about_a_table
def until_rematch(request: HttpRequest, table: Table) -> HttpResponse:
    """A live region that goes when a rematch opens, which makes the screen load again."""
    room = Seating(table, member_of(request))
    if room.viewer and room.own_seat and queries.rematch_of(table, room.viewer):
        return HttpResponse()
    return render(request, "screen/until_rematch.html", {"table": table})
