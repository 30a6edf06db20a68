"""What finishing and leaving a game do to a rating, and voiding one in which someone cheated."""

from collections.abc import Collection, Sequence

from django.db import transaction

from accounts.models import Member
from fairtable.foundation.background import events
from fairtable.foundation.database.locks import hold, save_held
from fairtable.ratings import formulas
from fairtable.ratings.events import VoidingChanged
from fairtable.ratings.models import Outcome, Rating, Voiding
from fairtable.ratings.queries import is_rated_by_ranks, strengths
from fairtable.tables.models import (
    WALKED_OUT,
    Departure,
    Seat,
    Table,
    TableState,
    is_among_people,
    is_spoilt_without_clocks,
    was_deserted,
)


@transaction.atomic(savepoint=False)
def settle(table: Table, seats: Sequence[Seat]) -> None:
    """Count each seat whose game is decided, once: a leaver at once, the others at the end."""
    due = [number for number, seat in enumerate(seats) if _counts(table, seats, seat)]
    is_a_contest = len(seats) > 1 and is_among_people(seats)
    if not due or not is_a_contest or is_spoilt_without_clocks(table, seats):
        return
    ratings = _ratings(table.game, seats)
    counted = Outcome.objects.in_bulk([seat.pk for seat in seats])
    players = strengths(ratings, [counted.get(seat.pk) for seat in seats])
    ranks = [seat.rank or 0 for seat in seats]
    outcomes = []
    for number in due:
        seat, rating = seats[number], ratings[number]
        change = _change(table, seats, players, number) if table.rated else None
        if earlier := counted.get(seat.pk):
            if seat.departure or not seat.has_returned:
                continue
            # They came back and finished, so this outcome takes the place of their expulsion's.
            change = _after_returning(change, earlier.change)
            _tally(rating, earlier, -1)
            rating.elo -= earlier.change or 0
        if change is not None and table.about.sides and was_deserted(seat, seats):
            change = max(0, change)
        outcome = Outcome(
            seat=seat,
            rating=rating,
            elo_before=rating.elo,
            change=change,
            points=0 if seat.departure else formulas.victory_points(ranks, number),
        )
        _tally(rating, outcome, 1)
        if outcome.change is not None:
            rating.elo += outcome.change
            rating.last_rated_at = outcome.made_at
        outcomes.append(outcome)
    Outcome.objects.filter(pk__in=[each.pk for each in outcomes if each.pk in counted]).delete()
    Outcome.objects.bulk_create(outcomes)
    save_held(Rating, [outcome.rating for outcome in outcomes])


def _counts(table: Table, seats: Sequence[Seat], seat: Seat) -> bool:
    # A suspended player loses no Elo for the seat, so a successful appeal has no Elo to restore.
    if seat.departure == Departure.REMOVED:
        return False
    # Where those who stay are rated, leaving second must be no way out of a loss.
    if seat.departure == Departure.EXCUSED and not (
        table.rated and is_rated_by_ranks(table, seats)
    ):
        return False
    return seat.departure in WALKED_OUT or table.state == TableState.FINISHED


def _ratings(game: str, seats: Sequence[Seat]) -> list[Rating]:
    ids = [seat.member_id for seat in seats if seat.member_id]
    new = [Rating(member_id=member_id, game=game) for member_id in sorted(ids)]
    Rating.objects.bulk_create(new, ignore_conflicts=True)
    ratings = hold(Rating.objects.filter(game=game, member__in=ids))
    return sorted(ratings, key=lambda rating: ids.index(rating.member_id))


def _change(
    table: Table, seats: Sequence[Seat], players: Sequence[formulas.Strength], number: int
) -> float | None:
    if seats[number].departure in WALKED_OUT:
        return formulas.leavers_change(players, number, table.about.sides)
    if not is_rated_by_ranks(table, seats):
        return None
    leavers = [
        other for other, seat in enumerate(seats) if seat.departure or seat.returned_too_late
    ]
    ranks = [seat.rank or 0 for seat in seats]
    return formulas.elo_change(players, ranks, number, leavers, table.about.sides)


def _after_returning(by_rank: float | None, as_leaver: float | None) -> float | None:
    if as_leaver is None:
        return None
    return (by_rank or 0) - formulas.LEAVING_COST_AFTER_RETURNING


def _tally(rating: Rating, outcome: Outcome, times: int) -> None:
    """Add a game to the totals, or with -1 take it out."""
    rating.played += times
    rating.wins += times * (outcome.points > 0)
    rating.points += times * outcome.points
    rating.rated_games += times * (outcome.change is not None)


@transaction.atomic
def void_games(cheat: Member, table_ids: Collection[str]) -> None:
    """Of those games, the ones that the cheat played and that are over."""
    over = (TableState.FINISHED, TableState.ABANDONED)
    theirs = Table.objects.filter(id__in=table_ids, state__in=over, seats__member=cheat)
    tables = list(theirs.values_list("id", flat=True))
    ratings = _lock_ratings(tables)
    voidings = [Voiding(table_id=table_id, cheat=cheat) for table_id in tables]
    Voiding.objects.bulk_create(voidings, ignore_conflicts=True)
    _correct(tables, ratings)


@transaction.atomic
def restore_games(cheat: Member, table_ids: Collection[str]) -> None:
    """A game in which someone else also cheated stays void."""
    ratings = _lock_ratings(table_ids)
    Voiding.objects.filter(table__in=table_ids, cheat=cheat).delete()
    _correct(table_ids, ratings)


def _lock_ratings(table_ids: Collection[str]) -> dict[int, Rating]:
    concerned = Outcome.objects.filter(seat__table__in=table_ids).values("rating")
    return {rating.pk: rating for rating in hold(Rating.objects.filter(pk__in=concerned))}


def _correct(table_ids: Collection[str], ratings: dict[int, Rating]) -> None:
    """Bring the games' outcomes into line with who is now held to have cheated in them."""
    cheats = set(Voiding.objects.filter(table__in=table_ids).values_list("table", "cheat"))
    void_tables = {table_id for table_id, _cheat in cheats}
    for outcome in Outcome.objects.filter(seat__table__in=table_ids).select_related("seat"):
        rating, table_id = ratings[outcome.rating_id], outcome.seat.table_id
        voided = table_id in void_tables
        cheated = (table_id, rating.member_id) in cheats
        correction = _correction(outcome.change or 0, cheated=cheated) if voided else 0
        _tally(rating, outcome, outcome.voided - voided)
        rating.elo += correction - outcome.correction
        outcome.voided, outcome.correction = voided, correction
        outcome.save()
    save_held(Rating, ratings.values())
    events.record(*map(VoidingChanged, table_ids))


def _correction(change: float, *, cheated: bool) -> float:
    """A cheat keeps no gain, and nobody else keeps a loss."""
    return -max(change, 0) if cheated else -min(change, 0)
