"""Invitations and rematches: their buttons, and the offer that follows a rematch live."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.redirects import back
from fairtable.lobby import actions, queries
from fairtable.tables.models import Table
from fairtable.tables.queries import visible_table
from fairtable.talk.friends.forms import NameForm


@open_to(Audience.MEMBER)
@require_POST
def invite(request: MemberRequest, table_id: str) -> HttpResponse:
    form = NameForm(request.POST)
    if not form.is_valid():
        raise Refused("bad_name", str(form.errors["name"][0]), HTTPStatus.BAD_REQUEST)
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


@open_to(Audience.SIGNED_IN_OR_GUEST)
def rematch_offer(request: MemberRequest, table_id: str) -> HttpResponse:
    context = rematch_context(visible_table(table_id, request.user), request.user)
    return render(request, "invitations/rematch.html", context)


def rematch_context(table: Table, viewer: Member | None) -> dict[str, Any]:
    if viewer is None or all(seat.member_id != viewer.pk for seat in table.seats.all()):
        return {}
    again = queries.rematch_of(table, viewer)
    waiting = [seat.member for seat in again.seats.select_related("member")] if again else []
    is_offered = not viewer.is_suspended and table.game in queries.offered_games()
    return {
        "table": table,
        "is_possible": is_offered
        and (viewer in waiting or not queries.why_no_rematch(table, viewer, again)),
        "must_wait": viewer.is_guest and again is None,
        "has_asked": viewer in waiting,
        "asker": next((each for each in waiting if each and each.is_member), None),
    }
