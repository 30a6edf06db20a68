"""The order of public tables in a list, so that no host can crowd the others out of it."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet, Value

from accounts.models import Member
from fairtable.foundation.prepared import prepared
from fairtable.ratings.models import Rating
from fairtable.tables.models import Seat, Table, TableState
from fairtable.talk.blocks.models import Block
from reputation.models import Reputation

MOST_LISTED = 30  # on one page
GAMES_CHOSEN_FROM = 200  # the newest; a site may have thousands of turn-based games in progress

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


def public_tables() -> tuple[list[Listed], list[Listed]]:
    """All that are open, the newest first, and the games to watch."""
    tables = [Listed(*row) for row in _public()]
    playing = [table for table in tables if table.state == TableState.PLAYING]
    playing.sort(key=lambda table: table.turn_seconds is not None)  # a move may be days away
    waiting = [table for table in tables if table.state == TableState.OPEN]
    return waiting, _host_by_host(playing)[:MOST_LISTED]


@prepared
def _public() -> QuerySet[Table, Any]:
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
        self._choosy = [
            each
            for each in tables
            if each.turned_away or each.min_reputation or _has_elo_range(each)
        ]
        self._reputations: dict[int, Reputation] = {}
        self._ratings: dict[tuple[int, str], Rating] = {}
        if any(each.min_reputation for each in tables):
            self._reputations = Reputation.objects.in_bulk([member.pk for member in members])
        if games := {each.game for each in tables if _has_elo_range(each)}:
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


def joinable_first(tables: Collection[Listed], closed: Collection[str]) -> list[Listed]:
    joinable = [table for table in tables if table.id not in closed]
    others = [table for table in tables if table.id in closed]
    return _host_by_host(joinable) + _host_by_host(others)


def _has_elo_range(table: Listed) -> bool:
    return (table.min_elo, table.max_elo) != (None, None)


def _host_by_host(tables: Iterable[Listed]) -> list[Listed]:
    """One table from every host before a second from any. Otherwise the order is kept."""
    seen: Counter[int | str] = Counter()

    def count_for_its_host(table: Listed) -> int:
        host = table.administrator or table.id  # a table with no host stands for itself
        seen[host] += 1
        return seen[host]

    return sorted(tables, key=count_for_its_host)
