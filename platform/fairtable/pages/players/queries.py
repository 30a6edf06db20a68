from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from accounts.models import Member
from accounts.queries import existing, member_named, members_matching, named_among
from fairtable.foundation.prepared import prepared
from fairtable.foundation.templatetags.charts import Series
from fairtable.play_log.models import Player
from fairtable.ratings import queries as ratings
from fairtable.ratings.models import Rating
from fairtable.tables.models import Seat, TableState
from fairtable.talk.blocks.models import Block
from fairtable.talk.friends.models import Friendship
from fairtable.tournaments.models import Trophy
from games.contract import About
from games.tools.registry import GAMES

MOST_FOUND = 200
MOST_LEADERS = 500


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
