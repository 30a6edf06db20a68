"""The lists of public tables. Each table's card is drawn once, for everyone who looks."""

import time
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from django.core.paginator import Paginator
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.models import Member, Site
from fairtable.foundation.news import live
from fairtable.lobby.queries.listing import (
    MOST_LISTED,
    Conditions,
    Listed,
    joinable_first,
    public_tables,
)
from fairtable.pages.table.seating import Seating
from fairtable.play.turn_based.own_games import on_holiday
from fairtable.presence.parts import Part
from fairtable.tables.models import Table, TableState
from fairtable.tables.queries import with_seats
from fairtable.talk.blocks.models import Block

KEPT_SECONDS = 25  # how long a live game's progress, or a player's old avatar, may still show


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


_cards: dict[tuple[str, int | None], Card] = {}  # by `_edition`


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
        waiting, playing = public_tables()
        self._waiting = [table for table in waiting if game in ("", table.game)]
        self._playing = [] if game else playing
        self._conditions = Conditions(self._waiting, members)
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
        page = Paginator(joinable_first(self._waiting, closed), MOST_LISTED).get_page(self.key)
        cards = _cards_of([*page, *self._playing], self.site)
        waiting, playing = (
            [cards[t.id] for t in each if t.id in cards] for each in (page, self._playing)
        )
        return waiting, playing, page.number, page.paginator.num_pages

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
    editions, oldest = (
        {table.id: _edition(table) for table in tables},
        time.monotonic() - KEPT_SECONDS,
    )
    kept = {edition: card for edition, card in _cards.items() if card.read_at > oldest}
    if missing := [table_id for table_id, edition in editions.items() if edition not in kept]:
        kept |= {
            editions[each.id]: Card(each, site) for each in with_seats().filter(id__in=missing)
        }
        _cards = kept  # replaced whole, since other threads read it
    return {table_id: kept[edition] for table_id, edition in editions.items() if edition in kept}


def _edition(table: Listed) -> tuple[str, int | None]:
    """A change shows at once, except in a live game, whose revision moves with every move."""
    is_live_game = table.state == TableState.PLAYING and table.turn_seconds is None
    return table.id, None if is_live_game else table.revision
