"""The buttons of an open table. A refusal comes back as a toast."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.field_refusals import bad
from fairtable.foundation.web.navigation import back
from fairtable.lobby import actions
from fairtable.lobby.actions import companions
from fairtable.tables.models import table_url
from fairtable.talk.friends.forms import NameForm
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


@open_to(Audience.MEMBER)
@require_POST
def invite(request: MemberRequest, table_id: str) -> HttpResponse:
    form = NameForm(request.POST)
    if not form.is_valid():
        raise bad("name", str(form.errors["name"][0]))
    actions.invite(request.user, table_id, form.member)
    if "HX-Request" in request.headers:
        return HttpResponse()  # the waiting room hears of the change
    messages.success(request, _("You have invited %(name)s.") % {"name": form.member.name})
    return redirect("table", table_id)


@open_to(Audience.MEMBER)
@require_POST
def decline(request: MemberRequest, table_id: str) -> HttpResponse:
    actions.decline_invitation(request.user, table_id)
    return back(request, "home")


@open_to(Audience.MEMBER_OR_GUEST)
@require_POST
def rematch(request: MemberRequest, table_id: str) -> HttpResponse:
    return redirect(actions.rematch(request.user, table_id))


@open_to(Audience.MEMBER)
@require_POST
def make_link(request: MemberRequest, table_id: str) -> HttpResponse:
    actions.guest_link(request.user, table_id)
    messages.success(request, _("Share this new link. A guest who opens it needs no account."))
    return back(request, table_url(table_id))


@open_to(Audience.MEMBER)
@require_POST
def withdraw_link(request: MemberRequest, table_id: str) -> HttpResponse:
    actions.withdraw_guest_link(request.user, table_id)
    messages.success(request, _("The link that you gave to guests no longer works."))
    return redirect("table", table_id)


@open_to(Audience.MEMBER)
@require_POST
def send_away(request: MemberRequest, table_id: str, member_id: int) -> HttpResponse:
    actions.send_away(request.user, table_id, member_id)
    messages.success(request, _("The guest has been sent away."))
    return back(request, table_url(table_id))


@open_to(Audience.MEMBER)
@require_POST
def set_voice_call(request: MemberRequest, table_id: str) -> HttpResponse:
    link = "" if "remove" in request.POST else request.POST.get("link", "")
    actions.set_voice_call(request.user, table_id, link)
    if "HX-Request" in request.headers:
        return HttpResponse()  # the waiting room hears of the change
    return redirect("table", table_id)
