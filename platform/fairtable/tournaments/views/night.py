"""A mixed night's own pages and buttons."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.play_log.queries import titles
from fairtable.tournaments.actions import menu, mixing, teams
from fairtable.tournaments.actions.editing import require_mixed
from fairtable.tournaments.actions.entrants import entry_of
from fairtable.tournaments.forms.tools import BoxForm, ids_in
from fairtable.tournaments.limits import MOST_ENTRANTS
from fairtable.tournaments.models import Tournament
from fairtable.tournaments.queries import finding
from fairtable.tournaments.views.shown import ShownNight


@open_to(Audience.MEMBER)
@require_POST
def mark(request: MemberRequest, tournament_id: str) -> HttpResponse:
    menu.mark(request.user, tournament_id, ids_in(request.POST.getlist("games")))
    messages.success(request, _("Your games are saved."))
    return redirect("tournament", tournament_id)


@open_to(Audience.MEMBER)
@require_POST
def team(request: MemberRequest, tournament_id: str) -> HttpResponse:
    teams.set_team(request.user, tournament_id, request.POST.get("team", ""))
    return redirect("tournament", tournament_id)


@open_to(Audience.MEMBER)
def player(request: MemberRequest, tournament_id: str, entry_id: int) -> HttpResponse:
    """The organiser marks someone's games for them."""
    night = _own_night(request, tournament_id)
    if request.method == "POST":
        games = ids_in(request.POST.getlist("games"))
        menu.mark_for(request.user, night.id, entry_id, games)
        teams.set_team(request.user, night.id, request.POST.get("team", ""), entry_id)
        return redirect(night)
    context = {"tournament": night, "shown": ShownNight(night)}
    entry = entry_of(night, entry_id)
    return render(request, "tournaments/night/player.html", {**context, "entry": entry})


@open_to(Audience.MEMBER)
@require_POST
def add_visitor(request: MemberRequest, tournament_id: str) -> HttpResponse:
    entry = mixing.add_visitor(request.user, tournament_id, request.POST.get("name", ""))
    return redirect("night_player", tournament_id, entry.pk)


@open_to(Audience.MEMBER)
def games(request: MemberRequest, tournament_id: str, game_id: int | None = None) -> HttpResponse:
    night = _own_night(request, tournament_id)
    if key := request.POST.get("key"):
        menu.offer(request.user, night.id, key)
        return redirect("night_games", night.id)
    box = (
        None if game_id is None else get_object_or_404(night.games.exclude(copies=None), pk=game_id)
    )
    form = BoxForm(request.POST or None, box)
    if form.is_valid():
        with refusal_shown_on(form):
            menu.offer(request.user, night.id, menu.Box(**form.cleaned_data))
            return redirect("night_games", night.id)
    context = {
        "tournament": night,
        "shown": ShownNight(night),
        "form": form,
        "box": box,
        "titles": titles()[:MOST_ENTRANTS],
    }
    return render(request, "tournaments/night/games.html", context)


@open_to(Audience.MEMBER)
@require_POST
def move(request: MemberRequest, tournament_id: str, round_id: int) -> HttpResponse:
    kind, _colon, target = request.POST.get("to", "").partition(":")
    entry_id, target_id = ids_in([request.POST.get("entry", ""), target])
    where = {f"{kind}_id": target_id} if kind in ("table", "game") else {}
    mixing.move(request.user, tournament_id, round_id, entry_id, **where)
    return redirect(f"{finding.find(tournament_id).get_absolute_url()}#proposal")


def _own_night(request: MemberRequest, tournament_id: str) -> Tournament:
    night = finding.find(tournament_id)
    finding.require_organiser(request.user, night)
    require_mixed(night)
    return night
