from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import members_seen_by
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.navigation import back
from fairtable.tables.models import TableState
from fairtable.tables.queries import occupied_seats
from fairtable.talk.friends import actions, queries
from fairtable.talk.friends.forms import NameForm
from fairtable.talk.friends.models import Friendship


@open_to(Audience.MEMBER)
def friends(request: MemberRequest) -> HttpResponse:
    form = NameForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form, "name"):
            _befriend(request, form.member)
            return redirect("friends")
    everyone = queries.friends_of(request.user)
    tables = queries.public_tables_of(everyone)
    context = {
        "form": form,
        "friends": [(friend, tables.get(friend.pk)) for friend in everyone],
        "received": queries.requests_to(request.user),
        "sent": queries.requests_from(request.user),
        "own_seat": occupied_seats(request.user).filter(table__state=TableState.OPEN).last(),
    }
    return render(request, "friends/friends.html", context)


@open_to(Audience.MEMBER)
@require_POST
def befriend(request: MemberRequest, member_id: int) -> HttpResponse:
    _befriend(request, get_object_or_404(members_seen_by(None), pk=member_id))
    return back(request, "friends")


@open_to(Audience.MEMBER)
@require_POST
def unfriend(request: MemberRequest, member_id: int) -> HttpResponse:
    other = get_object_or_404(Member, pk=member_id)
    actions.unfriend(request.user, other, only=request.POST.get("tie", ""))
    return back(request, "friends")


def _befriend(request: MemberRequest, other: Member) -> None:
    only_accepts = request.POST.get("tie") == actions.Tie.THEIR_REQUEST
    friendship = actions.befriend(request.user, other, only_accepts=only_accepts)
    if friendship.state == Friendship.State.ACCEPTED:
        outcome = _("%(name)s is now your friend.")
    else:
        outcome = _("You have asked %(name)s to be your friend.")
    messages.success(request, outcome % {"name": other.name})
