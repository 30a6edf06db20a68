"""The games on offer, a page for each, and what their publishers and the owner can do."""

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.web.drawing import drawn
from fairtable.lobby import actions, queries
from fairtable.lobby.options_form import ClubListsForm, OptionsForm
from fairtable.lobby.queries.hours import LOOKS_BACK
from fairtable.pages.catalogue.finder import Finder
from fairtable.ratings.models import RANKED_FROM_GAMES
from fairtable.ratings.queries import leaders
from fairtable.tables.models import Table
from games.contract import About
from games.tools.registry import FAULTS, GAMES

MOST_LEADERS = 5


@open_to(Audience.ANYONE)
def games(request: HttpRequest) -> HttpResponse:
    finder = Finder(request.GET)
    found = tuple(finder.suggestions(queries.offered_games()))
    context = {
        "finder": finder,
        "games": drawn("catalogue/boxes.html", games=found, group=finder.group),
    }
    return render(request, "catalogue/games.html", context)


@open_to(Audience.ANYONE)
def game(request: HttpRequest, key: str) -> HttpResponse:
    about, hours = _about(key), queries.games_by_hour(key)
    context = {
        "about": about,
        "is_offered": key in queries.offered_games(),
        "crowd": queries.players_online()[key],
        "club_options": queries.club_options(about),
        "leaders": leaders(key).select_related("member__presence")[:MOST_LEADERS],
        "ranked_from": RANKED_FROM_GAMES,
        "hours": hours,
        "busiest": queries.busiest(hours),
        "days": LOOKS_BACK.days,
    }
    return render(request, "catalogue/game.html", context)


@open_to(Audience.ANYONE)
def publishers(request: HttpRequest) -> HttpResponse:
    return render(request, "catalogue/publishers.html", {"games": _all_games()})


@open_to(Audience.OWNER)
def owner_games(request: MemberRequest) -> HttpResponse:
    usual = queries.club_options_by_game(game.about for game in GAMES.values())
    rows = [(about, is_offered, usual[about.key]) for about, is_offered in _all_games()]
    context = {"games": rows, "faults": FAULTS, "waiting": _games_set_aside()}
    return render(request, "catalogue/owner_games.html", context)


@open_to(Audience.OWNER)
def owner_options(request: MemberRequest, key: str) -> HttpResponse:
    about = _about(key)
    if not (about.options or about.club_lists):
        raise Http404
    sent = request.POST if request.method == "POST" else None
    form, lists = OptionsForm(about, sent), ClubListsForm(about, sent)
    if form.is_valid() and lists.is_valid():
        actions.set_club_options(about, form.chosen)
        actions.set_club_lists(about, lists.entries)
        messages.success(request, _("New tables will start with these house rules."))
        return redirect("owner_games")
    context = {"about": about, "options": form, "lists": lists}
    return render(request, "catalogue/owner_options.html", context)


@open_to(Audience.OWNER)
@require_POST
def withdraw(request: MemberRequest, key: str) -> HttpResponse:
    about = _about(key)
    actions.withdraw_game(key)
    messages.success(request, _("%(game)s is withdrawn.") % {"game": about.name})
    return redirect("owner_games")


@open_to(Audience.OWNER)
@require_POST
def offer(request: MemberRequest, key: str) -> HttpResponse:
    about = _about(key)
    actions.offer_game(key)
    messages.success(request, _("%(game)s is on offer again.") % {"game": about.name})
    return redirect("owner_games")


def _about(key: str) -> About:
    if key not in GAMES:
        raise Http404
    return GAMES[key].about


def _all_games() -> list[tuple[About, bool]]:
    offered = queries.offered_games()
    return [(game.about, key in offered) for key, game in GAMES.items()]


def _games_set_aside() -> list[tuple[str, int]]:
    """By key, how many games in progress wait for rules that are missing or have failed."""
    tables = Table.objects.filter(set_aside_at__isnull=False).order_by("game")
    return list(tables.values_list("game").annotate(Count("id")))
