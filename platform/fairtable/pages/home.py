"""The lobby page, and the parts of it and of every page that refresh by themselves."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import (
    Case,
    CharField,
    DateTimeField,
    Exists,
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Value,
    When,
)
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.models import Member
from accounts.permissions import Audience, member_of, open_to
from fairtable.challenges.models import Attempt
from fairtable.club.models import Announcement
from fairtable.foundation.prepared import prepared
from fairtable.lobby import queries as lobby
from fairtable.lobby.models import Withdrawal
from fairtable.lobby.queries import are_friends, invitations_for
from fairtable.meetings.limits import OVER_AFTER
from fairtable.meetings.models import Meeting
from fairtable.pages.catalogue import shelf
from fairtable.pages.public_tables import PublicTables
from fairtable.play.turn_based.own_games import (
    OwnGame,
    seats_in_demand,
    tables_of,
    tables_resuming_for,
    tables_waiting_for,
)
from fairtable.presence.models import Presence
from fairtable.presence.queries import online
from fairtable.tables.models import Table, TableState
from fairtable.tournaments.limits import CHECK_IN_OPENS
from fairtable.tournaments.models import Entry, Format, State, Tournament
from fairtable.tournaments.queries.calls import calls_for
from games.contract import About
from games.tools.registry import GAMES

_BLANK, _NO_DATE = Value(""), Value(None, DateTimeField())

MOST_FACES = 12
MOST_COMING_UP = 8

PARTS = ("own", "agenda", "present")


class Notice(NamedTuple):
    kind: str
    key: str
    name: str
    note: str
    at: datetime | None


def notices_for(viewer: Member | None) -> defaultdict[str, list[Notice]]:
    """By kind, the earliest first."""
    now, found = timezone.now(), defaultdict(list)
    for row in _all(viewer.pk if viewer else 0, now, now - OVER_AFTER, now + CHECK_IN_OPENS):
        found[row[0]].append(Notice(*row))
    return found


@prepared
def _all(member_id: int, now: datetime, lately: datetime, soon: datetime) -> QuerySet[Any, Any]:
    # Once a meeting has rounds, they are listed in its place, as a tournament.
    meetings = Meeting.objects.filter(last_at__gt=lately, is_cancelled=False, night=None)
    is_a_poll = Case(When(date_keys__1__isnull=False, then=Value("poll")), default=_BLANK)
    tournaments = Tournament.objects.filter(state__in=[State.OPEN, State.RUNNING])
    is_tonight = Q(
        state=State.RUNNING, next_round_at=None, is_turn_based=False, terms__isnull=False
    )
    own_entry = _own_entry(member_id, soon)
    attempts = Attempt.objects.filter(member=member_id, challenge__closes_at__gt=now)
    invitations = invitations_for(Member(pk=member_id))
    first, *others = (
        rows.order_by().values_list(Value(kind), *columns)
        for kind, rows, *columns in (
            ("meeting", meetings, "id", "name", is_a_poll, "last_at"),
            ("tonight", tournaments.filter(is_tonight), "id", "name", own_entry, _NO_DATE),
            (
                "tournament",
                tournaments.exclude(is_tonight),
                "id",
                "name",
                own_entry,
                "next_round_at",
            ),
            ("pinned", Announcement.pinned(), Cast("id", CharField()), "title", "text", "made_at"),
            ("invitation", invitations, "table", "host__name", "table__game", "table__created_at"),
            ("attempt", attempts, "challenge__game", _BLANK, "table__state", _NO_DATE),
            ("withdrawal", Withdrawal.objects.all(), "game", _BLANK, _BLANK, _NO_DATE),
        )
    )
    return first.union(*others, all=True).order_by("last_at", "id")


def _own_entry(member_id: int, soon: datetime) -> Case:
    """How the member stands in a tournament, or else how the tournament does."""
    own = Entry.objects.filter(tournament=OuterRef("pk"), member=member_id)
    entered = own.filter(status=Entry.Status.ENTERED)
    checks_in = Q(is_turn_based=False, terms__isnull=False) | Q(
        format__in=[Format.NIGHT, Format.MIXED], terms__isnull=True
    )
    is_due = checks_in & (Q(next_round_at=None) | Q(next_round_at__lte=soon))
    return Case(
        When(is_due & Exists(entered.filter(is_checked_in=False)), then=Value("not checked in")),
        When(Exists(entered), then=Value("entered")),
        When(Exists(own.filter(status=Entry.Status.WAITING)), then=Value("waiting")),
        default="state",
    )


@dataclass
class Lobby:
    viewer: Member | None

    @cached_property
    def own_games(self) -> list[OwnGame]:
        return tables_of(self.viewer) if self.viewer else []

    @property
    def waiting_count(self) -> int:
        return sum(game.your_move for game in self.own_games)

    @property
    def own_holiday_until(self) -> datetime | None:
        return next((game.holiday_until for game in self.own_games if game.holiday_until), None)

    @property
    def invitations(self) -> list[tuple[Notice, About]]:
        received = reversed(self._notices["invitation"])
        return [(each, GAMES[each.note].about) for each in received if each.note in GAMES]

    @property
    def pinned(self) -> list[Announcement]:
        return [
            Announcement(pk=int(each.key), title=each.name, text=each.note, made_at=each.at)
            for each in reversed(self._notices["pinned"])
            if each.at
        ]

    @cached_property
    def coming_up(self) -> list[Notice]:
        """The next meeting, tonight's rounds, and then by date: a long league hides nothing."""
        meetings, tournaments = self._notices["meeting"], self._notices["tournament"]
        dated = sorted(meetings[1:] + [t for t in tournaments if t.at], key=attrgetter("at"))
        undated = [each for each in tournaments if not each.at]
        return [*meetings[:1], *self._notices["tonight"], *dated, *undated][:MOST_COMING_UP]

    @cached_property
    def offered(self) -> list[str]:
        withdrawn = {each.key for each in self._notices["withdrawal"]}
        return [key for key in GAMES if key not in withdrawn]

    @property
    def challenges(self) -> list[tuple[About, str]]:
        """Each with the state of the viewer's try at it today, if they have begun one."""
        if self.viewer is None or self.viewer.is_suspended:
            return []
        tries = {each.key: each.note for each in self._notices["attempt"]}
        games = (GAMES[key].about for key in self.offered)
        return [(about, tries.get(about.key, "")) for about in games if about.has_daily_challenge]

    @cached_property
    def present(self) -> list[Any]:
        """Friends first, and by name, so that the faces keep their places between refreshes."""
        here = _others_here(self.viewer.pk if self.viewer else 0)
        return sorted(here, key=lambda each: (not each.is_friend, each.member.name.casefold()))

    @property
    def present_but_not_shown(self) -> int:
        return self.present[0].total - len(self.present) if self.present else 0

    @cached_property
    def _notices(self) -> defaultdict[str, list[Notice]]:
        return notices_for(self.viewer)


@prepared
def _others_here(member_id: int) -> QuerySet[Presence]:
    others = online().exclude(member=member_id)
    total = others.values(total=Func("pk", function="COUNT", output_field=IntegerField()))
    here = others.annotate(is_friend=are_friends(member_id, "member"), total=total)
    return here.select_related("member").order_by("-is_friend", "announced", "-acted_at")[
        :MOST_FACES
    ]


@open_to(Audience.ANYONE)
def home(request: HttpRequest) -> HttpResponse:
    shown = Lobby(member_of(request))
    context = {"lobby": shown, "shelf": shelf(request, shown.offered)}
    return render(request, "pages/home.html", context | _public_tables(request))


@open_to(Audience.ANYONE)
def part(request: HttpRequest) -> HttpResponse:
    """The part of the lobby that `?part=` names, or else its public tables."""
    if (name := request.GET.get("part")) in PARTS:
        return render(request, f"lobby/{name}.html", {"lobby": Lobby(member_of(request))})
    return HttpResponse(_public_tables(request)["drawn"]["tables"])


def _public_tables(request: HttpRequest) -> dict[str, Any]:
    page = request.GET.get("page", "")
    return PublicTables.of(
        request, page if page.isascii() and page.isdigit() and len(page) < 6 else "1"
    )


@open_to(Audience.FRONT_DOOR)  # it tells a visitor nothing, and is part of a removed member's pages
def calls(request: HttpRequest) -> HttpResponse:
    """The bar that leads back to a table that waits for the member, unless they are at it."""
    member, page = member_of(request), request.GET.get("page", "")
    if member is None:
        return render(request, "lobby/calls.html", {"page": page, "own_turns": []})
    resuming, own_turns = tables_resuming_for(member), tables_waiting_for(member)
    waiting = [*_calling_back(member), *resuming, *own_turns]
    elsewhere = [table for table in waiting if table.get_absolute_url() != page]
    context: dict[str, Any] = {"calling": elsewhere, "resuming": resuming, "page": page}
    context["own_turns"] = own_turns
    # Another table goes first only if its clock is live, and the tournament's call can wait.
    is_needed_elsewhere = any(not table.is_turn_based for table in elsewhere)
    for call in calls_for(member):
        is_there = page in (call.url, call.tournament.get_absolute_url())
        if not is_there and (call.is_urgent or not is_needed_elsewhere):
            return render(request, "lobby/calls.html", context | {"call": call})
    return render(request, "lobby/calls.html", context)


def _calling_back(member: Member) -> list[Table]:
    return [
        seat.table
        for seat in seats_in_demand(member.pk)
        if seat.table.state == TableState.OPEN
        and seat.table.start_asked_at
        and not lobby.is_ready(seat)
    ]
