"""A player's buttons, and the link to their calendar feed."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import existing_member
from fairtable.foundation.web.site_address import public_url
from fairtable.tournaments.actions import entering, members, mixing, tables
from fairtable.tournaments.forms.tools import ids_in
from fairtable.tournaments.models import CalendarKey


@open_to(Audience.MEMBER)
@require_POST
def press(
    request: MemberRequest, tournament_id: str, action: Callable[..., object], done: str = ""
) -> HttpResponse:
    action(request.user, tournament_id)
    messages.success(request, done)  # an empty message is not shown
    return redirect("tournament", tournament_id)


@open_to(Audience.MEMBER)
@require_POST
def partner(request: MemberRequest, tournament_id: str) -> HttpResponse:
    if name := request.POST.get("partner", "").strip():
        entering.join(request.user, tournament_id, partner=existing_member(name, request.user))
    else:
        entering.play_with_anyone(request.user, tournament_id)
    return redirect("tournament", tournament_id)


@open_to(Audience.MEMBER)
@require_POST
def ready(request: MemberRequest, tournament_id: str) -> HttpResponse:
    game = tables.say_ready(request.user, tournament_id).game
    return redirect(game) if game else redirect("tournament", tournament_id)


@open_to(Audience.MEMBER)
@require_POST
def mark(request: MemberRequest, tournament_id: str) -> HttpResponse:
    mixing.mark(request.user, tournament_id, ids_in(request.POST.getlist("games")))
    messages.success(request, _("Your games are saved."))
    return redirect("tournament", tournament_id)


@open_to(Audience.MEMBER)
@require_POST
def team(request: MemberRequest, tournament_id: str) -> HttpResponse:
    entering.set_team(request.user, tournament_id, request.POST.get("team", ""))
    return redirect("tournament", tournament_id)


@open_to(Audience.MEMBER)
@never_cache
def calendar_settings(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        members.renew_calendar_key(request.user)
        return redirect("calendar_settings")
    key = CalendarKey.objects.filter(member=request.user).first()
    link = key and public_url(reverse("calendar_feed", args=[key.secret]))
    return render(request, "tournaments/calendar.html", {"link": link})
