"""The buttons of an open table. A refusal comes back as a toast."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.lobby import actions
from fairtable.lobby.actions import companions
from games.levels import Level


@open_to(Audience.MEMBER)
@require_POST
def join(request: MemberRequest, table_id: str) -> HttpResponse:
    return redirect(actions.accept_invitation(request.user, table_id))


@open_to(Audience.MEMBER_OR_GUEST)
@require_POST
def choose_side(request: MemberRequest, table_id: str) -> HttpResponse:
    actions.choose_side(request.user, table_id, _number(request, "side"))
    return redirect("table", table_id)


@open_to(Audience.MEMBER_OR_GUEST)
@require_POST
def leave(request: MemberRequest, table_id: str) -> HttpResponse:
    actions.leave_before_start(request.user, table_id)
    return redirect("guest_home" if request.user.is_guest else "home")


@open_to(Audience.MEMBER)
@require_POST
def add_computer(request: MemberRequest, table_id: str) -> HttpResponse:
    level = request.POST.get("level", Level.NORMAL)
    actions.add_computer(request.user, table_id, level, _number(request, "count") or 1)
    return redirect("table", table_id)


@open_to(Audience.MEMBER)
@require_POST
def remove_seat(request: MemberRequest, table_id: str, seat_id: int) -> HttpResponse:
    actions.remove_seat(request.user, table_id, seat_id)
    return redirect("table", table_id)


@open_to(Audience.MEMBER)
@require_POST
def start(request: MemberRequest, table_id: str) -> HttpResponse:
    actions.start(request.user, table_id)
    # A big screen must never turn into the page that shows its member's own secrets.
    return redirect("table_screen" if "on_screen" in request.POST else "table", table_id)


@open_to(Audience.MEMBER_OR_GUEST)
@require_POST
def confirm(request: MemberRequest, table_id: str) -> HttpResponse:
    return redirect(actions.confirm(request.user, table_id))


@open_to(Audience.MEMBER)
@require_POST
def agree_to_play(request: MemberRequest, table_id: str) -> HttpResponse:
    return redirect(actions.agree_to_play(request.user, table_id, request.POST.getlist("player")))


@open_to(Audience.MEMBER)
@require_POST
def add_companion(request: MemberRequest, table_id: str) -> HttpResponse:
    name = request.POST.get("name", "")
    companions.add_companion(request.user, table_id, name, _number(request, "side"))
    return redirect("table", table_id)


@open_to(Audience.MEMBER)
@require_POST
def remove_companion(request: MemberRequest, table_id: str, seat_id: int) -> HttpResponse:
    companions.remove_companion(request.user, table_id, seat_id)
    return redirect("table", table_id)


def _number(request: MemberRequest, name: str) -> int | None:
    sent = request.POST.get(name, "")
    return int(sent) if sent.isdecimal() and len(sent) < 3 else None
