"""A table as a spectator sees it, whoever asks: on a big screen, on a projector, as a picture."""

import logging
from contextlib import suppress

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import override

from accounts.permissions import Audience, member_of, open_to
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.site_address import for_sharing, is_loopback
from fairtable.lobby import actions, queries
from fairtable.pages.table.seating import Seating
from fairtable.pages.table.views import about_a_table
from fairtable.pages.templatetags.games import cover
from fairtable.play import game_files
from fairtable.play.moving import loading
from fairtable.play.queries import spectators_view
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.models import Ending, Table, TableState
from fairtable.tables.queries import find, require_unspoilt, require_visible

log = logging.getLogger(__name__)

KEPT_SECONDS = 7 * 24 * 3600

_drawn = LocMemCache(__name__, {"TIMEOUT": KEPT_SECONDS, "OPTIONS": {"MAX_ENTRIES": 2000}})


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


@open_to(Audience.ANYONE)
@about_a_table
def live_board(request: HttpRequest, table: Table) -> HttpResponse:
    return render(request, "play/live_board.html", {"game": table})


@open_to(Audience.ANYONE_OR_GUEST)
def picture(request: HttpRequest, table_id: str) -> HttpResponse:
    """Pages add `?v=` and the table's version, so a browser asks once for each position."""
    table = find(table_id)
    require_visible(private=table.private, viewer=member_of(request))
    require_unspoilt(table, member_of(request))
    drawing = _drawn.get_or_set(f"{table.id}:{table.state}:{table.version}", lambda: _draw(table))
    if not drawing:
        return redirect(cover(table.about))
    response = HttpResponse(drawing, content_type="image/svg+xml")
    if "v" in request.GET:
        patch_cache_control(response, private=True, max_age=KEPT_SECONDS)
    return response


def _draw(table: Table) -> str:
    """From a spectator's view, so nothing hidden can be in it. Empty if the game has no picture."""
    snapshot = loading.load_many([table.id])[table.id]
    if not isinstance(snapshot, Snapshot) or snapshot.position is None:
        return ""
    try:
        view = table.rules.view(snapshot.position, None)
    except Exception:
        log.exception("Table %s cannot be drawn", table.id)
        return ""
    with override("en"):  # French would write the number 0.5 as 0,5
        return str(game_files.rendered(table.game, "picture.svg", {"view": view}) or "").strip()
