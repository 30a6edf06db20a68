from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, member_of, open_to
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.error_pages import refusal_page
from fairtable.foundation.web.navigation import page_of
from fairtable.notifications.actions import mark_read
from fairtable.tables.queries import require_unspoilt, require_visible
from fairtable.talk.chat import actions, queries
from fairtable.talk.chat.panel import Panel

LINES_A_PAGE = 200


@open_to(Audience.ANYONE_OR_GUEST)
def lines(request: HttpRequest, place: str) -> HttpResponse:
    return render(request, "chat/lines.html", {"chat": _panel(request, place)})


@open_to(Audience.ANYONE_OR_GUEST)
def history(request: HttpRequest, place: str) -> HttpResponse:
    chat = _panel(request, place)
    if chat.reader:
        mark_read(chat.reader, url=request.path)
    everything = queries.history(chat.place, chat.reader, with_hidden=chat.can_hide)
    if queries.is_shut_out(chat.reader, chat.table):
        everything = everything.none()
    page = page_of(request, everything, LINES_A_PAGE)
    return render(request, "chat/history.html", {"chat": chat, "page": page})


@open_to(Audience.MEMBER_OR_GUEST)
@require_POST
def post_line(request: MemberRequest, place: str) -> HttpResponse:
    try:
        chat = _panel(request, place)
        actions.post_line(
            request.user, chat.place, request.POST.get("text", ""), request.POST.get("channel")
        )
    except Refused as refusal:  # no redirect, so that the line stays in its field
        return refusal_page(request, refusal)
    return render(request, "chat/lines.html", {"chat": chat})


def _panel(request: HttpRequest, place: str) -> Panel:
    reader = member_of(request)
    table, room = queries.table_and_room(place)
    require_visible(private=bool(table and table.private), viewer=reader, table_id=place)
    if table:
        require_unspoilt(table, reader)
    return Panel(table, reader, room)
