"""A member's profile, the search for members, leaderboards, and the Block button."""

from datetime import datetime

from django import forms
from django.contrib import messages
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import names
from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, member_of, open_to
from accounts.queries import (
    existing,
    existing_member,
    existing_player,
    member_named,
    members_matching,
    named_among,
    sees_real_names,
)
from fairtable.foundation.prepared import prepared
from fairtable.foundation.web.error_pages import refusal_as_invalid
from fairtable.foundation.web.navigation import back, page_of
from fairtable.lobby.actions import blocking
from fairtable.pages import history
from fairtable.play_log.models import Player
from fairtable.presence.queries import presence_of
from fairtable.ratings import queries as ratings
from fairtable.ratings.models import RANKED_FROM_GAMES, Rating
from fairtable.tables.models import Seat, TableState
from fairtable.tables.queries import occupied_seats
from fairtable.talk.blocks.models import Block
from fairtable.talk.blocks.queries import blocked_by
from fairtable.talk.chat.views import lines
from fairtable.talk.friends.models import Friendship
from fairtable.tournaments.models import Trophy
from games.tools.registry import GAMES
from reputation.queries import reputation_of

MOST_FOUND = 200
MOST_LEADERS = 500

GAMES_A_PAGE = 15
MEMBERS_A_PAGE = 24
LEADERS_A_PAGE = 50


def profiled(name: str, viewer: Member | None) -> Member:
    """With what they are to the viewer, and a flag for each part of a profile that may be empty."""
    viewer_id = viewer.pk if viewer else 0
    return existing(named_among(name, lambda skeleton: _players(skeleton, viewer_id)), viewer)


@prepared
def _players(skeleton: str, viewer_id: int) -> QuerySet[Member]:
    theirs = {"member": OuterRef("pk")}
    beside_them = Seat.objects.filter(table=OuterRef("table"), member=OuterRef(OuterRef("pk")))
    friendship = Friendship.objects.filter(
        Q(asker=viewer_id, asked=OuterRef("pk")) | Q(asker=OuterRef("pk"), asked=viewer_id)
    )
    waiting = Seat.objects.filter(member=viewer_id, occupied=True, table__state=TableState.OPEN)
    return (
        Member.objects.filter(folded_skeleton=skeleton)
        .select_related("presence", "reputation")
        .annotate(
            has_trophies=Exists(Trophy.objects.filter(**theirs)),
            has_logged_plays=Exists(Player.objects.filter(**theirs)),
            has_met_viewer=Exists(Seat.objects.filter(Exists(beside_them), member=viewer_id)),
            friendship=Subquery(friendship.values("state")[:1]),
            was_asked=Exists(friendship.filter(asker=viewer_id)),
            is_viewer_waiting=Exists(waiting),
            is_blocked=Exists(Block.objects.filter(member=viewer_id, blocked=OuterRef("pk"))),
        )
    )


@prepared
def leader_ids(game: str, now: datetime) -> QuerySet[Rating, int]:
    return ratings.leaders(game, now).values_list("pk", flat=True)[:MOST_LEADERS]


@prepared
def leaders_among(ids: list[int]) -> QuerySet[Rating]:
    shown = Rating.objects.filter(pk__in=ids).select_related("member__presence")
    return shown.order_by("-elo", "member_id")


def found_ids(text: str, viewer: Member | None) -> list[int]:
    """The member with just that name, and then the newest whose names hold the text."""
    exact = member_named(text, viewer) if text else None
    first = [exact.pk] if exact and not (exact.removed_at or exact.deleted_at) else []
    matching = members_matching(text, viewer).filter(removed_at=None).values_list("pk", flat=True)
    return first + [each for each in matching[:MOST_FOUND] if each not in first]


def members_in_order(ids: list[int]) -> list[Member]:
    return sorted(_members(ids), key=lambda member: ids.index(member.pk))


@prepared
def _members(ids: list[int]) -> QuerySet[Member]:
    return Member.objects.filter(pk__in=ids).select_related("presence")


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


@open_to(Audience.ANYONE)
def profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer = member_of(request)
    player = profiled(name, viewer)
    wanted = HistoryFilter(request.GET)
    seats = history.past_seats(player, viewer, **(wanted.cleaned_data if wanted.is_valid() else {}))
    page = page_of(request, list(seats.values_list("pk", flat=True)), GAMES_A_PAGE)
    context: dict[str, object] = {
        "player": player,
        "real_name": player.real_name if viewer == player or sees_real_names(viewer) else "",
        "presence": presence_of(player),
        "reputation": reputation_of(player),
        "records": history.records_of(player),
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
    found = found_ids(form.cleaned_data["q"], viewer) if form.is_valid() else []
    page = page_of(request, found, MEMBERS_A_PAGE)
    context = {
        "shows_real_names": sees_real_names(viewer),
        "form": form,
        "page": page,
        "members": members_in_order(list(page)),
        "most": MOST_FOUND if len(found) >= MOST_FOUND else None,
    }
    return render(request, "players/search.html", context)


@open_to(Audience.ANYONE)
def leaderboard(request: HttpRequest, game: str = next(iter(GAMES))) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    board = leader_ids(game, timezone.now())
    page = page_of(request, board, LEADERS_A_PAGE)
    context: dict[str, object] = {
        "about": GAMES[game].about,
        "games": [rules.about for rules in GAMES.values()],
        "page": page,
        "leaders": list(enumerate(leaders_among(list(page)), page.start_index())),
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


@open_to(Audience.MEMBER)
def blocked_members(request: MemberRequest) -> HttpResponse:
    members = blocked_by(request.user).select_related("presence").order_by("name")
    return render(request, "players/blocked.html", {"page": page_of(request, members)})


@open_to(Audience.MEMBER)
@require_POST
def block(request: MemberRequest, name: str) -> HttpResponse:
    other = existing_player(name)
    blocking.block(request.user, other)
    if place := request.POST.get("place"):
        return lines(request, place)
    messages.success(request, _("You have blocked %(name)s.") % {"name": other.name})
    return back(request, "blocked_members")


@open_to(Audience.MEMBER)
@require_POST
def unblock(request: MemberRequest, name: str) -> HttpResponse:
    other = existing_player(name)
    blocking.unblock(request.user, other)
    messages.success(request, _("You have unblocked %(name)s.") % {"name": other.name})
    return back(request, "blocked_members")
