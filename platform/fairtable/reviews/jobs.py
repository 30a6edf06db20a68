import time
from datetime import timedelta

from django.db import transaction

from fairtable.background import events
from fairtable.background.jobs import Queue, TryLater, job
from fairtable.matches.models import Table, TableState
from fairtable.reviews.events import ReviewMade
from fairtable.reviews.models import Review
from fairtable.thinking import asking
from fairtable.thinking.pool import ThinkingFailed
from games.contract import Json
from games.review import shares_of_the_win

LONGEST_TURN_SECONDS = 45  # then it queues again, so that its lease never runs out


@job("review", queue=Queue.ANALYSIS, lease=timedelta(minutes=2), retry_seconds=(2, 10, 60))
def make_review(table_id: str) -> None:
    """Each part is stored as it comes, so after a restart it goes on from there."""
    review = Review.objects.select_related("table").get(table=table_id)
    table, stop_at = review.table, time.monotonic() + LONGEST_TURN_SECONDS
    task = asking.review_task(table, _versions_answered_by_people(table))
    while not review.is_ready:
        if time.monotonic() > stop_at:
            make_review.enqueue(key=table_id, table_id=table_id)
            return
        try:
            part = asking.review_from(task, len(review.chances))
        except ThinkingFailed as failure:
            raise TryLater(str(failure)) from None
        if part["ready"]:
            _add(review, part)


def _versions_answered_by_people(table: Table) -> list[int]:
    """A zombie's moves are not its player's, and nobody learns from a computer's mistakes."""
    until = {
        seat.number: table.version if seat.departed_at_version is None else seat.departed_at_version
        for seat in table.seats.exclude(member=None)
    }
    moves = table.moves.values_list("version", "seat")
    return [version - 1 for version, seat in moves if version <= until.get(seat, 0)]


def _add(review: Review, part: Json) -> None:
    table = review.table
    review.chances += map(_rounded, part["chances"])
    review.mistakes += part["mistakes"]
    review.progress = 100 * len(review.chances) // (table.version + 1)
    if review.is_ready and table.state == TableState.FINISHED:
        # Someone who conceded or left has lost, whatever the position says.
        review.chances[-1] = shares_of_the_win([seat.rank or 0 for seat in table.seats.all()])
    with transaction.atomic():
        review.save()
        if review.is_ready:
            events.record(ReviewMade(table.pk))


def _rounded(chances: list[float]) -> list[float]:
    """They still add up to 1."""
    rounded = [round(chance, 4) for chance in chances]
    largest = rounded.index(max(rounded))
    rounded[largest] = round(rounded[largest] + 1 - sum(rounded), 4)
    return rounded
