from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Member
from accounts.permissions import Audience, member_of, open_to
from accounts.queries import existing_member, sees_real_names
from fairtable.foundation.web.error_pages import refusal_as_invalid
from fairtable.foundation.web.paging import page_of
from fairtable.pages.players import history, queries
from fairtable.presence.queries import presence_of
from fairtable.ratings import queries as ratings
from fairtable.ratings.models import RANKED_FROM_GAMES
from fairtable.tables.models import TableState
from fairtable.tables.queries import occupied_seats
from games.tools.registry import GAMES
from reputation.queries import reputation_of

GAMES_A_PAGE = 15
MEMBERS_A_PAGE = 24
LEADERS_A_PAGE = 50


@open_to(Audience.ANYONE)
def profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer = member_of(request)
    player = queries.profiled(name, viewer)
    wanted = HistoryFilter(request.GET)
    seats = history.past_seats(player, viewer, **(wanted.cleaned_data if wanted.is_valid() else {}))
    page = page_of(request, list(seats.values_list("pk", flat=True)), GAMES_A_PAGE)
    context: dict[str, object] = {
        "player": player,
        "real_name": player.real_name if viewer == player or sees_real_names(viewer) else "",
        "presence": presence_of(player),
        "reputation": reputation_of(player),
        "records": queries.records_of(player),
        "wanted": wanted,
        "page": page,
        "past_games": history.past_games(list(page), viewer),
    }
    may_have_met = vars(player)["has_met_viewer"] or vars(player)["has_logged_plays"]
    if viewer and viewer != player and may_have_met:
        context["against"] = history.record_against(viewer, player)
    if viewer and vars(player)["is_viewer_waiting"]:
        context["own_seat"] = occupied_seats(viewer).filter(table__state=TableState.OPEN).last()
    return render(request, "players/profile.html", context)


@open_to(Audience.ANYONE)
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    viewer = member_of(request)
    found = queries.found_ids(form.cleaned_data["q"], viewer) if form.is_valid() else []
    page = page_of(request, found, MEMBERS_A_PAGE)
    context = {
        "shows_real_names": sees_real_names(viewer),
        "form": form,
        "page": page,
        "members": queries.members_in_order(list(page)),
        "most": queries.MOST_FOUND if len(found) >= queries.MOST_FOUND else None,
    }
    return render(request, "players/search.html", context)


@open_to(Audience.ANYONE)
def leaderboard(request: HttpRequest, game: str = next(iter(GAMES))) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    board = queries.leader_ids(game, timezone.now())
    page = page_of(request, board, LEADERS_A_PAGE)
    context: dict[str, object] = {
        "about": GAMES[game].about,
        "games": [rules.about for rules in GAMES.values()],
        "page": page,
        "leaders": list(enumerate(queries.leaders_among(list(page)), page.start_index())),
        "least_games": RANKED_FROM_GAMES,
        "active_days": ratings.RANKED_WHILE_ACTIVE_WITHIN.days,
    }
    if (viewer := member_of(request)) and not viewer.is_suspended:
        own = ratings.latest_rating(viewer, game)
        context |= {
            "own": own,
            "own_place": board.index(own.pk) + 1 if own.pk in board else None,
            "games_to_go": max(0, RANKED_FROM_GAMES - own.rated_games),
            "is_active": ratings.is_active(own),
        }
    return render(request, "players/leaderboard.html", context)


class HistoryFilter(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        required=False,
        choices=[("", _("All games")), *((key, game.about.name) for key, game in GAMES.items())],
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Any result")),
            ("won", _("Won")),
            ("drawn", _("Draw")),
            ("lost", _("Lost")),
            ("left", _("Left or expelled")),
        ],
    )
    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=names.MAX_LENGTH)

    def clean_opponent(self) -> Member | None:
        name = self.cleaned_data["opponent"]
        with refusal_as_invalid():
            return existing_member(name) if name else None


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("Part of a name"),
        required=False,
        max_length=names.MAX_LENGTH,
        widget=forms.SearchInput,
    )
