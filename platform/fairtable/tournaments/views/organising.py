"""The organiser's pages and buttons."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import members_seen_by
from fairtable.foundation.field_refusals import shown_beside_its_field
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.redirects import came_from
from fairtable.tournaments.actions import announcing, members, results, trophies
from fairtable.tournaments.forms.results import ResultForm
from fairtable.tournaments.forms.tools import TOOLS
from fairtable.tournaments.forms.tournament import TournamentForm
from fairtable.tournaments.limits import MOST_ENTRANTS
from fairtable.tournaments.models import Season, Tournament
from fairtable.tournaments.queries import finding
from fairtable.tournaments.queries.games import suited_games
from fairtable.tournaments.queries.scorecard import Scorecard
from fairtable.tournaments.views.shown import shown_of

ELSEWHERE = "-"  # stands where a game's key would


@open_to(Audience.MEMBER)
def edit(request: MemberRequest, tournament_id: str | None = None) -> HttpResponse:
    existing = finding.find(tournament_id) if tournament_id else None
    finding.require_organiser(request.user, existing)
    games = suited_games()
    key = request.GET.get("game") or _game_key(existing) or next(iter(games), ELSEWHERE)
    form = TournamentForm(games.get(key), request.POST or None, request.user.time_zone, existing)
    if form.is_valid():
        with shown_beside_its_field(form, starts_at="day", points="own_points"):
            if existing:
                announcing.change(request.user, existing.id, form.as_request())
            return redirect(existing or announcing.announce(request.user, form.as_request()))
    context = {
        "form": form,
        "existing": existing,
        "games": games.values(),
        "about": games.get(key),
        "elsewhere": ELSEWHERE,
        "seasons": Season.objects.filter(ended_at=None).exclude(tournaments=None),
    }
    return render(request, "tournaments/edit.html", context)


@open_to(Audience.MEMBER)
def manage(request: MemberRequest, tournament_id: str) -> HttpResponse:
    tournament = finding.find(tournament_id)
    finding.require_organiser(request.user, tournament)
    shown, used = shown_of(tournament), request.POST.get("tool")
    tools = {
        name: tool(shown.card, request.POST if name == used else None, name)
        for name, tool in TOOLS.items()
    }
    if (form := tools.get(used or "")) and form.is_valid():
        with refusal_shown_on(form):
            form.act(request.user)
            messages.success(request, form.done)
            return redirect(
                "tournament" if used == "cancel" else "manage_tournament", tournament.id
            )
    active = members_seen_by(request.user).filter(deleted_at=None, removed_at=None)
    context = {
        "shown": shown,
        "tournament": tournament,
        "tools": tools,
        "refused_tool": form,
        "names": active.order_by("-last_login").values_list("name", flat=True)[:MOST_ENTRANTS],
        "division_numbers": range(1, tournament.divisions + 1),
    }
    return render(request, "tournaments/manage.html", context)


@open_to(Audience.MEMBER)
@require_POST
def press(
    request: MemberRequest, tournament_id: str, action: Callable[..., object], **arguments: Any
) -> HttpResponse:
    """A button that takes nothing typed. The action checks who is pressing."""
    action(request.user, tournament_id, **arguments)
    return redirect(came_from(request) or finding.find(tournament_id))


@open_to(Audience.MEMBER)
def result(request: MemberRequest, tournament_id: str, round_table_id: int) -> HttpResponse:
    tournament = finding.find(tournament_id)
    if not tournament.is_mixed:
        finding.require_organiser(request.user, tournament)
    rounds = Scorecard(tournament, only_table=round_table_id).rounds
    if not rounds:
        raise Http404
    round, table = rounds[0], rounds[0].tables[0]
    results.require_right_to_type(request.user, tournament, table.row)
    form = ResultForm(table, table.played.more_is_better, request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            reason = form.cleaned_data["reason"]
            results.type_result(request.user, tournament.id, round_table_id, form.typed(), reason)
            messages.success(request, _("The result is saved."))
            return redirect(tournament)
    context = {"form": form, "tournament": tournament, "table": table, "round": round}
    return render(request, "tournaments/result.html", context)


@open_to(Audience.MEMBER)
@require_POST
def end_season(request: MemberRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    trophies.end_season(request.user, season)
    return redirect(season)


@open_to(Audience.OWNER)
@require_POST
def set_organiser(request: MemberRequest, member_id: int, appointed: bool) -> HttpResponse:
    member = get_object_or_404(Member, pk=member_id, deleted_at=None)
    members.set_organiser(request.user, member, appointed)
    news = _("%(name)s is now an organiser.") if appointed else _("%(name)s no longer organises.")
    messages.success(request, news % {"name": member.name})
    return redirect("owner_member", member.pk)


def _game_key(tournament: Tournament | None) -> str | None:
    if tournament is None:
        return None
    return ELSEWHERE if tournament.is_elsewhere else tournament.table_request.game
