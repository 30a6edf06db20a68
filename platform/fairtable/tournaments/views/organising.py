"""The organiser's pages and buttons."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import members_seen_by
from fairtable.foundation.field_refusals import shown_beside_its_field
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.navigation import came_from
from fairtable.play_log.queries import titles
from fairtable.tournaments.actions import announcing, ending, entering, members, mixing, results
from fairtable.tournaments.forms.tools import TOOLS, BoxForm, ResultForm, ids_in
from fairtable.tournaments.forms.tournament import TournamentForm
from fairtable.tournaments.limits import MOST_ENTRANTS
from fairtable.tournaments.models import Season
from fairtable.tournaments.queries import finding
from fairtable.tournaments.queries.scorecard import TableCard
from fairtable.tournaments.views.shown import ShownNight, shown_of

ELSEWHERE = "-"  # stands where a game's key would


@open_to(Audience.MEMBER)
def edit(request: MemberRequest, tournament_id: str | None = None) -> HttpResponse:
    existing = finding.find(tournament_id) if tournament_id else None
    finding.require_organiser(request.user, existing)
    games = finding.suited_games()
    usual = existing.game_key if existing else next(iter(games), None)
    key = request.GET.get("game") or usual or ELSEWHERE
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
            page = "tournament" if used == "cancel" else "manage_tournament"
            return redirect(page, tournament.id)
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
    row = finding.table_of(tournament, round_table_id)
    results.require_right_to_type(request.user, tournament, row)
    table = TableCard(row, row.choice or tournament)
    for place in row.places.select_related("entry__member"):
        table.seat(place, place.entry)
    form = ResultForm(table, request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            reason = form.cleaned_data["reason"]
            results.type_result(request.user, tournament.id, row.pk, form.typed(), reason)
            messages.success(request, _("The result is saved."))
            return redirect(tournament)
    context = {"form": form, "tournament": tournament, "table": table, "round": row.round}
    return render(request, "tournaments/result.html", context)


@open_to(Audience.MEMBER)
@require_POST
def end_season(request: MemberRequest, season_id: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    ending.end_season(request.user, season)
    return redirect(season)


@open_to(Audience.OWNER)
@require_POST
def set_organiser(request: MemberRequest, member_id: int, appointed: bool) -> HttpResponse:
    member = get_object_or_404(Member, pk=member_id, deleted_at=None)
    members.set_organiser(request.user, member, appointed)
    news = _("%(name)s is now an organiser.") if appointed else _("%(name)s no longer organises.")
    messages.success(request, news % {"name": member.name})
    return redirect("owner_member", member.pk)


@open_to(Audience.MEMBER)
def night_player(request: MemberRequest, tournament_id: str, entry_id: int) -> HttpResponse:
    """The organiser marks someone's games for them."""
    night = mixing.own_night(request.user, tournament_id)
    if request.method == "POST":
        games = ids_in(request.POST.getlist("games"))
        mixing.mark_for(request.user, night.id, entry_id, games)
        entering.set_team(request.user, night.id, request.POST.get("team", ""), entry_id)
        return redirect(night)
    context = {"tournament": night, "shown": ShownNight(night)}
    entry = finding.entry_of(night, entry_id)
    return render(request, "tournaments/night/player.html", {**context, "entry": entry})


@open_to(Audience.MEMBER)
@require_POST
def add_visitor(request: MemberRequest, tournament_id: str) -> HttpResponse:
    entry = mixing.add_visitor(request.user, tournament_id, request.POST.get("name", ""))
    return redirect("night_player", tournament_id, entry.pk)


@open_to(Audience.MEMBER)
def night_games(
    request: MemberRequest, tournament_id: str, game_id: int | None = None
) -> HttpResponse:
    night = mixing.own_night(request.user, tournament_id)
    if key := request.POST.get("key"):
        mixing.offer(request.user, night.id, key)
        return redirect("night_games", night.id)
    boxes = night.games.exclude(copies=None)
    box = None if game_id is None else get_object_or_404(boxes, pk=game_id)
    form = BoxForm(request.POST or None, box)
    if form.is_valid():
        with refusal_shown_on(form):
            mixing.offer(request.user, night.id, mixing.Box(**form.cleaned_data))
            return redirect("night_games", night.id)
    context = {"tournament": night, "shown": ShownNight(night), "form": form, "box": box}
    context["titles"] = titles()[:MOST_ENTRANTS]
    return render(request, "tournaments/night/games.html", context)


@open_to(Audience.MEMBER)
@require_POST
def move(request: MemberRequest, tournament_id: str, round_id: int) -> HttpResponse:
    kind, _colon, target = request.POST.get("to", "").partition(":")
    entry_id, target_id = ids_in([request.POST.get("entry", ""), target])
    where = {f"{kind}_id": target_id} if kind in ("table", "game") else {}
    mixing.move(request.user, tournament_id, round_id, entry_id, **where)
    return redirect(f"{finding.find(tournament_id).get_absolute_url()}#proposal")
