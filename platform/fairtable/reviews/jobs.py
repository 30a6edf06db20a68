import time

from django.db.models import QuerySet
from django.utils import timezone

from fairtable.foundation.background.jobs import Queue, job
from fairtable.foundation.background.models import Job
from fairtable.play.computers import asking
from fairtable.reviews.decisions import versions_to_judge
from fairtable.reviews.models import Review
from fairtable.tables.models import TableState
from games.contract import Json
from games.levels import shares_of_the_win
from games.tools.findings import adding_up_to_one

TURN_SECONDS = 1


@job("review", queue=Queue.ANALYSIS, retry_seconds=asking.RETRY_SECONDS)
def make_review(table_id: str, asker: int = 0) -> None:
    """Members take turns: after one, all of the asker's reviews go to the back of the queue."""
    review = Review.objects.select_related("table").get(table=table_id)
    _take_a_turn(review)
    if not review.is_ready:
        make_review.enqueue(key=table_id, table_id=table_id, asker=asker)
    now = timezone.now()
    waiting_for(asker).filter(run_at__lte=now).update(run_at=now)


def waiting_for(asker: int) -> QuerySet[Job]:
    """`asker` is a member's id, or 0 for the site."""
    return make_review.pending().filter(holder="", arguments__asker=asker)


def _take_a_turn(review: Review) -> None:
    """Each part is stored as it comes, so the next turn goes on from there."""
    table, stop_at = review.table, time.monotonic() + TURN_SECONDS
    judged = versions_to_judge(table)
    while not review.is_ready:
        part = asking.review_from(table, judged, len(review.chances))
        if part["ready"]:
            _add(review, part)
        if time.monotonic() >= stop_at:
            return


def _add(review: Review, part: Json) -> None:
    table = review.table
    review.chances += map(adding_up_to_one, part["chances"])
    review.mistakes += part["mistakes"]
    review.points += part["points"]
    review.progress = 100 * len(review.chances) // (table.moves_standing + 1)
    if review.is_ready and table.state == TableState.FINISHED:
        # Someone who conceded or left has lost, whatever the position says.
        review.chances[-1] = shares_of_the_win([seat.rank or 0 for seat in table.seats.all()])
    review.save()
