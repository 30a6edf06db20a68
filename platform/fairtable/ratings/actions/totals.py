"""The running totals of a rating."""

from django.db.models import QuerySet

from fairtable.ratings.models import Outcome, Rating


def locked(ratings: QuerySet[Rating]) -> list[Rating]:
    """Always in the same order, so that two games which share players never deadlock."""
    return list(ratings.select_for_update().order_by("member_id", "game"))


def tally(rating: Rating, outcome: Outcome, times: int) -> None:
    """Add a game to the totals, or with -1 take it out."""
    rating.played += times
    rating.wins += times * (outcome.points > 0)
    rating.points += times * outcome.points
    rating.rated_games += times * (outcome.change is not None)
