"""The games on offer: finding one, its page, opening a table, and what the owner decides."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, member_of, open_to
from accounts.queries import member_named
from fairtable.foundation.field_refusals import shown_beside_its_field
from fairtable.foundation.web.drawing import drawn
from fairtable.lobby import actions, queries
from fairtable.lobby.forms import ClubListsForm, OptionsForm, TableForm
from fairtable.lobby.queries import LOOKS_BACK
from fairtable.pages.public_tables import PublicTables
from fairtable.ratings.models import RANKED_FROM_GAMES
from fairtable.ratings.queries import leaders
from fairtable.tables.models import Table
from games.contract import About
from games.lessons import lesson_of
from games.tools.registry import FAULTS, GAMES

# Limit: Finding a game | for up to {LARGEST_GROUP} people and {MOST_MINUTES} minutes
LARGEST_GROUP, MOST_MINUTES = 999, 999

MOST_LEADERS = 5


@dataclass(frozen=True)
class Suggestion:
    key: str
    minutes: int
    is_too_long: bool

    @property
    def about(self) -> About:
        return GAMES[self.key].about


class Finder(forms.Form):
    players = forms.IntegerField(
        label=_("How many are you?"), min_value=1, max_value=LARGEST_GROUP, required=False
    )
    minutes = forms.IntegerField(
        label=_("How many minutes?"), min_value=1, max_value=MOST_MINUTES, required=False
    )

    @property
    def group(self) -> int | None:
        return self.cleaned_data["players"] if self.is_valid() else None

    def suggestions(self, keys: Iterable[str]) -> list[Suggestion]:
        """The games that seat the group. Those that take too long come last, the nearest first."""
        spare = (self.is_valid() and self.cleaned_data["minutes"]) or MOST_MINUTES
        found = []
        for key in keys:
            about = GAMES[key].about
            if self.group is None or self.group in about.players:
                minutes = about.minutes_for(self.group or about.usual_players)
                found.append(Suggestion(key, minutes, minutes > spare))
        return sorted(found, key=lambda each: max(each.minutes, spare))


def shelf(request: HttpRequest, keys: Collection[str], invited: str = "") -> str:
    """A tile for each of these games, or for those that seat `?players=`."""
    finder = Finder(request.GET)
    largest = max((GAMES[key].about.players[-1] for key in keys), default=0)
    games = tuple(finder.suggestions(keys))
    return drawn(
        "lobby/shelf.html",
        games=games,
        lesson=next((each for each in games if lesson_of(GAMES[each.key])), None),
        group=finder.group,
        groups=range(2, largest + 1),
        page=request.path,
        invited=invited,
        for_a_member=member_of(request) is not None,
    )


@open_to(Audience.ANYONE)
def games(request: HttpRequest) -> HttpResponse:
    finder = Finder(request.GET)
    found = tuple(finder.suggestions(queries.offered_games()))
    boxes = drawn("catalogue/boxes.html", games=found, group=finder.group)
    return render(request, "catalogue/games.html", {"finder": finder, "games": boxes})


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


@open_to(Audience.MEMBER)
def open_table(request: MemberRequest) -> HttpResponse:
    name = request.GET.get("invite")  # from a profile's Invite
    invited = member_named(name) if name else None
    if not request.GET.get("game"):
        tiles = shelf(request, queries.offered_games(), invited.name if invited else "")
        return render(request, "lobby/choose_a_game.html", {"shelf": tiles, "invited": invited})
    about = queries.offered_game(request.GET["game"]).about
    sent = request.POST if request.method == "POST" else None
    form = TableForm(about, sent, speed=request.GET.get("speed"), seats=request.GET.get("seats"))
    if form.is_valid():
        with shown_beside_its_field(form), transaction.atomic():  # an invitation may be refused
            table = actions.open_table(request.user, form.as_request())
            if invited:
                actions.invite(request.user, table.id, invited)
            elif table.most_seats == 1:
                actions.start(request.user, table.id)
            return redirect(table)
    context: dict[str, Any] = {"form": form, "about": about, "invited": invited}
    if not (invited or sent):
        context["reader"] = PublicTables("1", [request.user], about.key).seen_by(request.user)
    return render(request, "lobby/open_table.html", context)
