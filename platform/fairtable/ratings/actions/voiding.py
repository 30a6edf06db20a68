"""Striking out games in which someone cheated, and bringing them back after an appeal."""

from collections.abc import Collection

from django.db import transaction

from accounts.models import Member
from fairtable.foundation.background import events
from fairtable.ratings.actions.games import locked, tally
from fairtable.ratings.events import VoidingChanged
from fairtable.ratings.models import Outcome, Rating, Voiding
from fairtable.tables.models import Table, TableState


@transaction.atomic
def void_games(cheat: Member, table_ids: Collection[str]) -> list[str]:
    """Void those of the games that the cheat played and that are over.

    Returns the ones not already voided for this cheat: what an appeal should restore.
    """
    over = (TableState.FINISHED, TableState.ABANDONED)
    theirs = Table.objects.filter(id__in=table_ids, state__in=over, seats__member=cheat)
    tables = list(theirs.values_list("id", flat=True))
    ratings = _lock_ratings(tables)
    voided = [
        table_id
        for table_id in tables
        if Voiding.objects.get_or_create(table_id=table_id, cheat=cheat)[1]
    ]
    _correct(voided, ratings)
    return voided


@transaction.atomic
def restore_games(cheat: Member, table_ids: Collection[str]) -> None:
    """A game in which someone else also cheated stays void."""
    ratings = _lock_ratings(table_ids)
    Voiding.objects.filter(table__in=table_ids, cheat=cheat).delete()
    _correct(table_ids, ratings)


def _lock_ratings(table_ids: Collection[str]) -> dict[int, Rating]:
    concerned = Outcome.objects.filter(seat__table__in=table_ids).values("rating")
    return {rating.pk: rating for rating in locked(Rating.objects.filter(pk__in=concerned))}


def _correct(table_ids: Collection[str], ratings: dict[int, Rating]) -> None:
    """Bring the games' outcomes into line with who is now held to have cheated in them."""
    cheats = set(Voiding.objects.filter(table__in=table_ids).values_list("table", "cheat"))
    void_tables = {table_id for table_id, _cheat in cheats}
    for outcome in Outcome.objects.filter(seat__table__in=table_ids).select_related("seat"):
        rating, table_id = ratings[outcome.rating_id], outcome.seat.table_id
        voided = table_id in void_tables
        cheated = (table_id, rating.member_id) in cheats
        correction = _correction(outcome.change or 0, cheated=cheated) if voided else 0
        tally(rating, outcome, outcome.voided - voided)
        rating.elo += correction - outcome.correction
        outcome.voided, outcome.correction = voided, correction
        outcome.save()
    for rating in ratings.values():
        rating.save()
    events.record(*map(VoidingChanged, table_ids))


def _correction(change: float, *, cheated: bool) -> float:
    """A cheat keeps no gain, and nobody else keeps a loss."""
    return -max(change, 0) if cheated else -min(change, 0)
