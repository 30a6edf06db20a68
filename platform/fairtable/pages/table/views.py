from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Member
from accounts.permissions import Audience, member_of, open_to, to_sign_in
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.site_address import for_sharing
from fairtable.pages.table.seating import Seating
from fairtable.play.queries import view_for
from fairtable.tables.models import Ending, Seat, Table, TableState
from fairtable.tables.queries import visible_table


def about_a_table(
    view: Callable[[HttpRequest, Table], HttpResponse],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """Hands the view its table. A visitor with a private table's link signs in and comes back."""

    @wraps(view)
    def with_table(request: HttpRequest, table_id: str) -> HttpResponse:
        viewer = member_of(request)
        try:
            table = visible_table(table_id, viewer)
        except Refused as refusal:
            if refusal.code == "private" and viewer is None:
                return to_sign_in(request)
            raise
        return view(request, table)

    return with_table


def reportable(table: Table, viewer: Member | None) -> list[Seat]:
    """Visitors and guests report nobody, and nobody reports themselves or a computer."""
    if viewer is None or not viewer.is_member:
        return []
    return [seat for seat in table.seats.all() if seat.member_id not in (None, viewer.pk)]


@open_to(Audience.ANYONE_OR_GUEST)
@about_a_table
def table(request: HttpRequest, table: Table) -> HttpResponse:
    if table.is_over and table.ending != Ending.NEVER_STARTED and not table.has_rules:
        return redirect("table_result", table.id)
    room = Seating(table, member_of(request))
    context = {"table": table, "room": room}
    if table.state == TableState.OPEN:
        link = for_sharing(request, room.link)
        return render(request, "lobby/waiting_room.html", {**context, "link": link})
    if table.ending == Ending.NEVER_STARTED:
        return render(request, "lobby/closed.html", context)
    view = view_for(room.viewer, table.id)
    shown = {"view": view, "reportable": reportable(table, room.viewer)}
    return render(request, "play/table.html", context | shown)


@open_to(Audience.ANYONE_OR_GUEST)
@about_a_table
def rules(request: HttpRequest, table: Table) -> HttpResponse:
    """The game's own page has them too, among much else of the club."""
    return render(request, "pages/table_rules.html", {"table": table, "about": table.about})
