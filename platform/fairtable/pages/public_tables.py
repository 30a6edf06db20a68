"""The lists of public tables. Each table's card is drawn once, for everyone who looks."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from datetime import datetime
from functools import cache, cached_property
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, QuerySet, Value
from django.forms import model_to_dict
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.models import Member, Site
from fairtable.foundation.news import live
from fairtable.foundation.prepared import prepared
from fairtable.pages.table.seating import Seating
from fairtable.play.turn_based.own_games import on_holiday
from fairtable.presence.parts import Part
from fairtable.ratings.models import Rating
from fairtable.tables.models import Seat, Table, TableState
from fairtable.tables.queries import with_seats
from fairtable.talk.blocks.models import Block
from reputation.models import Reputation

MOST_LISTED = 30  # on one page
GAMES_CHOSEN_FROM = 200  # the newest; a site may have thousands of turn-based games in progress
KEPT_SECONDS = 25  # how long a live game's progress, or a player's old avatar, may still show

_NEW_REPUTATION, _NEW_RATING = Reputation(), Rating()


class Listed(NamedTuple):
    """What decides a table's place in a list. It is far cheaper to read than the table."""

    id: str
    game: str
    state: str
    revision: int
    created_at: datetime
    administrator: int | None
    turn_seconds: int | None
    most_seats: int
    min_reputation: int | None
    min_elo: int | None
    max_elo: int | None
    turned_away: list[int]
    seats_taken: int  # of an open table
    seats_someone_blocked: bool  # by anyone

    @property
    def has_elo_range(self) -> bool:
        return (self.min_elo, self.max_elo) != (None, None)

    @property
    def shown_revision(self) -> int | None:
        """A change shows at once, except in a live game, whose revision moves with every move."""
        is_live_game = self.state == TableState.PLAYING and self.turn_seconds is None
        return None if is_live_game else self.revision


@prepared
def _public() -> QuerySet[Table, Any]:
    """All that are open, and the games to watch. The newest come first."""
    public = Table.objects.filter(private=False)
    seats = Seat.objects.filter(table=OuterRef("pk")).order_by()
    waiting = public.filter(state=TableState.OPEN).annotate(
        seats_taken=seats.values("table").annotate(count=Count("pk")).values("count"),
        seats_someone_blocked=Exists(Block.objects.filter(blocked__seats__table=OuterRef("pk"))),
    )
    newest = public.filter(state=TableState.PLAYING).order_by("-created_at")[:GAMES_CHOSEN_FROM]
    playing = Table.objects.filter(id__in=newest.values("id")).annotate(
        seats_taken=Value(0), seats_someone_blocked=Value(False)
    )
    columns = Listed._fields
    both = waiting.values_list(*columns).union(playing.values_list(*columns), all=True)
    return both.order_by("-created_at")


class Conditions:
    """Whom these tables would turn away. Figures are read only if a table asks for them."""

    def __init__(self, tables: Collection[Listed], members: Collection[Member]) -> None:
        self._full = frozenset(each.id for each in tables if each.seats_taken == each.most_seats)
        self._choosy = [t for t in tables if t.turned_away or t.min_reputation or t.has_elo_range]
        self._reputations: dict[int, Reputation] = {}
        self._ratings: dict[tuple[int, str], Rating] = {}
        if any(each.min_reputation for each in tables):
            self._reputations = Reputation.objects.in_bulk([member.pk for member in members])
        if games := {each.game for each in tables if each.has_elo_range}:
            ratings = Rating.objects.filter(member__in=members, game__in=games)
            self._ratings = {(rating.member_id, rating.game): rating for rating in ratings}

    def closed_to(self, member: Member | None) -> frozenset[str]:
        member_id = member.pk if member else 0
        return self._full | {each.id for each in self._choosy if not self._admits(each, member_id)}

    def _admits(self, table: Listed, member_id: int) -> bool:
        score = self._reputations.get(member_id, _NEW_REPUTATION).score
        elo = self._ratings.get((member_id, table.game), _NEW_RATING).whole_elo
        return (
            member_id not in table.turned_away
            and score >= (table.min_reputation or 0)
            and (table.min_elo or 0) <= elo <= (elo if table.max_elo is None else table.max_elo)
        )


def _host_by_host(tables: Iterable[Listed]) -> list[Listed]:
    """One table from every host before a second from any. Otherwise the order is kept."""
    seen: Counter[int | str] = Counter()

    def count_for_its_host(table: Listed) -> int:
        host = table.administrator or table.id  # a table with no host stands for itself
        seen[host] += 1
        return seen[host]

    return sorted(tables, key=count_for_its_host)


class Card:
    def __init__(self, table: Table, site: Site) -> None:
        self.id, self.read_at = table.id, time.monotonic()
        self._room, self._site = Seating(table, None), site
        self.seated = {seat.member_id for seat in self._room.seats if seat.occupied}
        self._drawn: dict[tuple[str | None, bool], str] = {}

    def for_members(self) -> str:
        return self._html(for_a_member=True)

    def for_visitors(self) -> str:
        return self._html(for_a_member=False)

    def _html(self, *, for_a_member: bool) -> str:
        kind, room, table = (get_language(), for_a_member), self._room, self._room.table
        if kind not in self._drawn:
            name = "table_card" if table.state == TableState.OPEN else "game_card"
            away = [(seat.name, until) for seat, until in on_holiday(table, room.seats)]
            shown = {"table": table, "room": room, "away": away, "for_a_member": for_a_member}
            page = {"site_settings": self._site}
            self._drawn[kind] = render_to_string(f"lobby/{name}.html", shown | page)
        return self._drawn[kind]


_cards: dict[Hashable, Card] = {}  # by edition


class Sight(NamedTuple):
    """The lists as one reader sees them: without their own tables, which have a list apart."""

    is_member: bool
    open_tables: tuple[tuple[Card, tuple[str, ...]], ...]  # with those there whom they have blocked
    games: tuple[Card, ...]
    page: int
    pages: int


class PublicTables(Part):
    """Its key is the number of a page."""

    name, hears_me = "lobby", True

    def __init__(self, key: str, members: Collection[Member] = (), game: str = "") -> None:
        """With a game, only the open tables of that."""
        super().__init__(key, members)
        tables = [Listed(*row) for row in _public()]
        self._waiting = [t for t in tables if t.state == TableState.OPEN and game in ("", t.game)]
        playing = [t for t in tables if t.state == TableState.PLAYING and not game]
        playing.sort(key=lambda table: table.turn_seconds is not None)  # a move may be days away
        self._playing = _host_by_host(playing)[:MOST_LISTED]
        self._for_those_kept_from = cache(self._lists)

    @classmethod
    def topics(cls, key: str) -> list[str]:
        return [live.LOBBY]

    def regions(self, member: Member | None) -> dict[str, Hashable]:
        return {"lobby/tables.html": self.seen_by(member)}

    def seen_by(self, member: Member | None) -> Sight:
        waiting, playing, *pages = self._for_those_kept_from(self._conditions.closed_to(member))
        own, blocked = member.pk if member else 0, self._blocked
        return Sight(
            member is not None,
            tuple(
                (card, blocked.get((own, card.id), ()))
                for card in waiting
                if own not in card.seated
            ),
            tuple(card for card in playing if own not in card.seated),
            *pages,
        )

    def _lists(self, closed: frozenset[str]) -> tuple[list[Card], list[Card], int, int]:
        joinable = _host_by_host(table for table in self._waiting if table.id not in closed)
        others = _host_by_host(table for table in self._waiting if table.id in closed)
        page = Paginator(joinable + others, MOST_LISTED).get_page(self.key)
        cards = _cards_of([*page, *self._playing], self.site)
        waiting, playing = (
            [cards[t.id] for t in each if t.id in cards] for each in (page, self._playing)
        )
        return waiting, playing, page.number, page.paginator.num_pages

    @cached_property
    def _conditions(self) -> Conditions:
        tables = self._waiting
        if self.site.hides_reputation:  # it then keeps nobody out
            tables = [table._replace(min_reputation=None) for table in tables]
        return Conditions(tables, self.members)

    @cached_property
    def _blocked(self) -> dict[tuple[int, str], tuple[str, ...]]:
        """Names, by who blocked them and where they sit."""
        names: dict[tuple[int, str], tuple[str, ...]] = defaultdict(tuple)
        if doubtful := [table.id for table in self._waiting if table.seats_someone_blocked]:
            blocks = Block.objects.filter(blocked__seats__table__in=doubtful)
            columns = "member", "blocked__seats__table", "blocked__name"
            for member_id, table_id, name in blocks.values_list(*columns):
                names[member_id, table_id] += (name,)
        return names


def _cards_of(tables: Sequence[Listed], site: Site) -> dict[str, Card]:
    """By id. Only those that have changed, or have been kept long enough, are read again."""
    global _cards
    settings = repr(model_to_dict(site))  # they decide what a card shows, such as reputation
    editions = {table.id: (table.id, table.shown_revision, settings) for table in tables}
    oldest = time.monotonic() - KEPT_SECONDS
    kept = {edition: card for edition, card in _cards.items() if card.read_at > oldest}
    if missing := [table_id for table_id, edition in editions.items() if edition not in kept]:
        for table in with_seats().filter(id__in=missing):
            kept[editions[table.id]] = Card(table, site)
        _cards = kept  # replaced whole, since other threads read it
    return {table_id: kept[edition] for table_id, edition in editions.items() if edition in kept}
