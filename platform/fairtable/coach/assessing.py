"""Reading a member's part out of their reviews."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from fairtable.coach.models import Assessment, Puzzle
from fairtable.foundation.prepared import prepared
from fairtable.reviews import points, queries
from fairtable.reviews.decisions import versions_to_judge
from fairtable.reviews.models import Review
from fairtable.tables import history
from fairtable.tables.models import Seat

WEEKS = 12
# Limit: The coach | The last {WEEKS} weeks, and {PUZZLES_A_GAME} puzzles from a game
PUZZLES_A_GAME = 3
CLEAR_CHANCE, CLEAR_POINTS = 0.05, 2  # the least that a puzzle's mistake has cost
FEWEST_MOVES = 5  # a game conceded at once would look like flawless play
MOST_AT_ONCE = 20  # the next page that is opened takes the rest
STAGES = 3


def recent_seats(member: Member) -> QuerySet[Seat]:
    return seats_until(timezone.now(), member.pk)


def seats_until(now: datetime, member_id: int) -> QuerySet[Seat]:
    recent = Seat.objects.filter(member=member_id, ended_at__gt=now - timedelta(weeks=WEEKS))
    return recent.select_related("table").order_by("-ended_at")


def is_clear(loss: float, *, is_in_points: bool) -> bool:
    return loss >= (CLEAR_POINTS if is_in_points else CLEAR_CHANCE)


def assess_new_reviews(member: Member) -> None:
    """Done when the member looks, so that those who never use the coach cost nothing."""
    for seat in _to_assess(timezone.now(), member.pk):
        if seat.table.has_rules:
            _assess(seat, Review.objects.select_related("table").get(table=seat.table_id))


@prepared
def _to_assess(now: datetime, member_id: int) -> QuerySet[Seat]:
    reviewed = Review.objects.filter(progress=100).values("table")
    return seats_until(now, member_id).filter(assessment=None, table__in=reviewed)[:MOST_AT_ONCE]


def _assess(seat: Seat, review: Review) -> None:
    table, is_in_points = review.table, bool(review.points)
    made = history.moves(table)
    if is_in_points:
        found = [slip | {"loss": slip["lost"]} for slip in points.slips(review)]
    else:
        found = queries.findings(review).mistakes
    own = sorted((m for m in found if m["seat"] == seat.number), key=lambda m: -m["loss"])
    moves = sum(made[version][0] == seat.number for version in versions_to_judge(table))
    # Whoever plays alone is sure to win, so only points can say how well they played.
    says_something = moves >= FEWEST_MOVES and (is_in_points or len(review.chances[0]) > 1)
    summary = {
        "lost": sum(mistake["loss"] for mistake in own) if says_something else None,
        "is_in_points": is_in_points,
        "mistakes": [
            {"type": m["played"].get("type"), "stage": STAGES * m["version"] // len(made)}
            for m in own
        ],
    }
    with transaction.atomic():
        assessment, is_new = Assessment.objects.get_or_create(seat=seat, defaults=summary)
        Puzzle.objects.bulk_create(
            Puzzle(assessment=assessment, version=mistake["version"], loss=mistake["loss"])
            for mistake in own[:PUZZLES_A_GAME]
            if is_new and is_clear(mistake["loss"], is_in_points=is_in_points)
        )
