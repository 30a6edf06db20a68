"""The games that a member has played, as one viewer may see them, and their figures."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import Member
from fairtable.foundation.prepared import prepared
from fairtable.foundation.templatetags.charts import Series
from fairtable.play_log.queries import leads_of
from fairtable.ratings import queries as ratings
from fairtable.ratings.models import Outcome, Rating
from fairtable.tables.models import WALKED_OUT, Departure, Seat, Table, is_draw
from fairtable.tables.queries import in_a_draw, in_a_win
from fairtable.tables.speeds import Speed
from games.contract import About
from games.tools.registry import GAMES

RESULTS = {
    "won": in_a_win(),
    "drawn": in_a_draw(),
    "lost": Q(rank__gt=1),
    "left": Q(departure__in=WALKED_OUT),
}


class Headline(NamedTuple):
    """All that the top of a history's row shows."""

    game: str
    table_id: str
    state: str
    departure: str
    players: int
    rank: int | None
    score: int | None
    has_sides: bool
    is_draw: bool
    shares_first_place: bool
    is_voided: bool
    is_second_try: bool
    elo_change: int | None
    ended_at: datetime | None


@dataclass(frozen=True)
class PastGame:
    seat: Seat
    opponents: list[Seat]
    viewer_id: int | None

    @property
    def table(self) -> Table:
        return self.seat.table

    @property
    def outcome(self) -> Outcome | None:
        return getattr(self.seat, "outcome", None)

    @property
    def is_won(self) -> bool:
        return self.seat.rank == 1 and any(other.rank != 1 for other in self.opponents)

    @property
    def is_hidden(self) -> bool:
        """At a private table, only its players see the link and the opponents."""
        players = {seat.member_id for seat in (self.seat, *self.opponents)} - {None}
        return self.table.private and self.viewer_id not in players

    @property
    def headline(self) -> Headline:
        own, table, outcome = self.seat, self.table, self.outcome
        return Headline(
            game=table.about.name,
            table_id="" if self.is_hidden else table.id,
            state="" if own.rank else table.get_state_display(),
            departure=own.departure and own.get_departure_display(),
            players=1 + len(self.opponents),
            rank=own.rank,
            score=own.score,
            has_sides=own.side is not None,
            is_draw=is_draw([own, *self.opponents]),
            shares_first_place=any(
                s.rank == 1 and not s.is_partner_of(own) for s in self.opponents
            ),
            is_voided=outcome is not None and outcome.voided,
            is_second_try=table.origin == "retry",
            elo_change=outcome.shown_change if outcome and outcome.change is not None else None,
            ended_at=own.ended_at,
        )


def past_seats(
    player: Member,
    viewer: Member | None,
    *,
    game: str = "",
    result: str = "",
    opponent: Member | None = None,
) -> QuerySet[Seat]:
    """Newest first. A game that they went from is listed at once, since it may have cost Elo."""
    is_decided = Q(ended_at__isnull=False) | ~Q(departure="") | Q(has_returned=True)
    newest = F("ended_at").desc(nulls_first=True)
    seats = Seat.objects.filter(is_decided, member=player).order_by(newest, "-id")
    if game:
        seats = seats.filter(table__game=game)
    if result:
        seats = seats.filter(RESULTS[result])
    if opponent:
        public = Q(table__private=False)
        seats = seats.filter(
            Exists(_seat_there(opponent)),
            public | Exists(_seat_there(viewer)) if viewer else public,
        )
    return seats


def past_games(seat_ids: list[int], viewer: Member | None) -> list[PastGame]:
    found = {seat.pk: seat for seat in _seats(seat_ids)}
    own = [found[each] for each in seat_ids]
    opponents = defaultdict(list)
    for seat in _opponents([seat.table_id for seat in own], seat_ids):
        opponents[seat.table_id].append(seat)
    viewer_id = viewer.pk if viewer else None
    return [PastGame(seat, opponents[seat.table_id], viewer_id) for seat in own]


@prepared
def _seats(ids: list[int]) -> QuerySet[Seat]:
    return Seat.objects.filter(pk__in=ids).select_related("table", "outcome")


@prepared
def _opponents(table_ids: list[str], own_ids: list[int]) -> QuerySet[Seat]:
    others = Seat.objects.filter(table__in=table_ids).exclude(pk__in=own_ids)
    return others.select_related("member__presence").defer("joined_at", "confirmed_at", "ended_at")


def record_against(viewer: Member, player: Member) -> dict[str, int]:
    """How often the viewer finished ahead, level and behind, here and at real tables."""
    together = Seat.objects.filter(member=viewer, rank__isnull=False, table__voidings=None)
    excused = Seat.objects.filter(table=OuterRef("table"), member__in=[viewer, player]).filter(
        Q(departure=Departure.EXCUSED, outcome=None)
        | (Q(table__speed=Speed.NONE) & ~Q(departure=""))
    )
    together = together.exclude(Exists(excused))
    ranks = together.filter(table__seats__member=player).values_list("rank", "table__seats__rank")
    leads = [their - own for own, their in ranks.order_by() if own and their]
    leads += leads_of(viewer, player)
    return {
        "ahead": sum(lead > 0 for lead in leads),
        "level": leads.count(0),
        "behind": sum(lead < 0 for lead in leads),
        "games": len(leads),
    }


def _seat_there(member: Member) -> QuerySet[Seat]:
    return Seat.objects.filter(table=OuterRef("table"), member=member).order_by()


class Record(NamedTuple):
    """A member's figures in one game."""

    game: str
    elo: int
    played: int
    wins: int
    hits: int
    history: tuple[float, ...]

    @property
    def about(self) -> About:
        return GAMES[self.game].about

    @property
    def series(self) -> list[Series]:
        return [Series("Elo", self.history)]


def ratings_for_every_game(member: Member) -> list[Rating]:
    stored = {rating.game: rating for rating in ratings.ratings_of(member.pk)}
    return [stored.get(game) or Rating(member_id=member.pk, game=game) for game in GAMES]


def records_of(member: Member) -> list[Record]:
    """For each game in which they have figures, the most played first."""
    return [
        Record(
            r.game, r.whole_elo, r.played, r.wins, r.hits, _history(r.pk, r.elo, r.last_rated_at)
        )
        for r in sorted(ratings_for_every_game(member), key=lambda rating: -rating.played)
        if r.played
    ]


@lru_cache(1024)
def _history(rating_id: int, elo: float, last_rated_at: datetime | None) -> tuple[float, ...]:
    """It changes only when the Elo does, or with another rated game."""
    return tuple(ratings.elo_history(Rating(pk=rating_id, elo=elo, last_rated_at=last_rated_at)))
