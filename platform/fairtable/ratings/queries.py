from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.prepared import prepared
from fairtable.ratings import formulas
from fairtable.ratings.models import RANKED_FROM_GAMES, Outcome, Rating
from fairtable.tables.models import (
    WALKED_OUT,
    Departure,
    Ending,
    Seat,
    Table,
    TableState,
    is_among_people,
    rates_by_ranks,
)
from fairtable.tables.speeds import Speed

RANKED_WHILE_ACTIVE_WITHIN = timedelta(days=90)
CHARTED_GAMES = 100


def rating_of(member: Member, game: str) -> Rating:
    """Costs no query if the member was fetched with `prefetch_related("ratings")`."""
    for rating in member.ratings.all():
        if rating.game == game:
            return rating
    return Rating(member_id=member.pk, game=game)


@prepared
def ratings_of(member_id: int) -> QuerySet[Rating]:
    return Rating.objects.filter(member=member_id)


def latest_rating(member: Member, game: str) -> Rating:
    """Read afresh, for a decision."""
    stored = (rating for rating in ratings_of(member.pk) if rating.game == game)
    return next(stored, None) or Rating(member_id=member.pk, game=game)


def strengths(
    ratings: Sequence[Rating], counted: Sequence[Outcome | None]
) -> list[formulas.Strength]:
    """Each player as they were before they lost any Elo by leaving this same game."""
    changes = [outcome.change if outcome else None for outcome in counted]
    return [
        formulas.Strength(rating.elo - (change or 0), rating.rated_games - (change is not None))
        for rating, change in zip(ratings, changes, strict=True)
    ]


def is_rated_by_ranks(table: Table, seats: Sequence[Seat]) -> bool:
    """For a rated game among people that has finished."""
    return table.ending != Ending.STOPPED and rates_by_ranks(
        (seat.departure for seat in seats),
        after_expulsion=table.rates_stayers,
        after_leaving=table.rates_after_leaving,
    )


def elo_lost_by_going(table: Table, number: int, *, walks_out: bool) -> int:
    """For the first to walk out, or else for conceding, as their profile will show it."""
    seats = list(table.seats.all())
    if not table.rated or not is_among_people(seats):
        return 0
    ratings = [latest_rating(seat.member, table.game) for seat in seats if seat.member]
    counted = Outcome.objects.in_bulk([seat.pk for seat in seats])
    players = strengths(ratings, [counted.get(seat.pk) for seat in seats])
    before = ratings[number].elo
    change = formulas.leavers_change if walks_out else formulas.change_for_last
    return round(before) - round(before + change(players, number, table.about.sides))


@prepared
def outcomes_at(table_id: str) -> QuerySet[Outcome]:
    """Best rank first."""
    outcomes = Outcome.objects.filter(seat__table=table_id).select_related("seat__member__presence")
    return outcomes.order_by("seat__rank", "seat__number")


def outcomes_of(member: Member) -> QuerySet[Outcome]:
    """Newest first."""
    return Outcome.objects.filter(rating__member=member).order_by("-made_at")


def elo_history(rating: Rating) -> list[float]:
    """Oldest first. It is worked back from today's Elo, so that voided games leave no mark."""
    if rating.last_rated_at is None:
        return []
    history = [rating.elo]
    for change in _latest_changes(rating.pk):
        history.append(history[-1] - change)
    return history[::-1]


@prepared
def _latest_changes(rating_id: int) -> QuerySet[Outcome, float]:
    rated = Outcome.objects.filter(rating=rating_id).exclude(change=None).order_by("-made_at")
    return rated.values_list(F("change") + F("correction"), flat=True)[:CHARTED_GAMES]


def leaders(game: str, now: datetime | None = None) -> QuerySet[Rating]:
    """Active members in good standing who have enough rated games, strongest first."""
    now = now or timezone.now()
    return Rating.objects.filter(
        Q(member__suspended_until=None) | Q(member__suspended_until__lte=now),
        member__removed_at=None,
        member__deleted_at=None,
        game=game,
        rated_games__gte=RANKED_FROM_GAMES,
        last_rated_at__gt=now - RANKED_WHILE_ACTIVE_WITHIN,
    ).order_by("-elo", "member_id")


def is_active(rating: Rating) -> bool:
    last = rating.last_rated_at
    return last is not None and timezone.now() - last < RANKED_WHILE_ACTIVE_WITHIN


def why_not_rated(table: Table, seats: Sequence[Seat]) -> str | None:
    """Why a game changed no Elo, or not everyone's. None for one rated in the usual way."""
    if not table.about.can_be_rated:
        return _("This game is never rated.")
    if len(seats) == 1:
        return _("A game played alone is not rated.")
    if any(seat.is_guests for seat in seats):
        return _("A game with a guest is not rated.")
    if not is_among_people(seats):
        return _("A game with a computer player is not rated.")
    if table.speed == Speed.NONE:
        return _("A game with no clocks is not rated.")
    if table.was_restored:
        return _(
            "This game was restored from a backup, and its cards or dice may have been known, "
            "so it is not rated."
        )
    if not table.rated:
        return _("A friendly game is not rated.")
    if table.state == TableState.FINISHED and is_rated_by_ranks(table, seats):
        if table.about.sides and any(seat.departure for seat in seats):
            return _(
                "Someone left or was expelled, and is rated as last. Their partner loses no Elo. "
                "Those who stayed are rated by how their side finished."
            )
        if any(seat.departure for seat in seats):
            return _(
                "Someone left or was expelled, and is rated as last. "
                "Those who stayed are rated by their final ranks."
            )
        return None
    reason = _why_ranks_do_not_count(table, seats)
    if not any(seat.departure in WALKED_OUT for seat in seats):
        return reason
    cost = _("Whoever broke off the game is rated as last, and loses %(points)s more.")
    return f"{reason} {cost % {'points': formulas.LEAVING_COST}}"


def _why_ranks_do_not_count(table: Table, seats: Sequence[Seat]) -> str:
    departures = {seat.departure for seat in seats}
    if table.state == TableState.ABANDONED:
        return _("An abandoned game is not rated.")
    if table.ending == Ending.STOPPED:
        return _("A game that was stopped before its end is not rated.")
    if Departure.REMOVED in departures:
        return _("A player could no longer take part, so nobody wins or loses Elo.")
    if Departure.EXPELLED in departures:
        return _("Someone was expelled, so nobody wins Elo and those who stayed lose none.")
    return _("Nobody wins Elo in this game, and those who stayed lose none.")
