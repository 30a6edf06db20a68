"""Reading a member's part out of their reviews, and what their mistakes cost week by week."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from statistics import fmean
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from fairtable.coach.models import Assessment, Puzzle
from fairtable.foundation.prepared import prepared
from fairtable.reviews import queries
from fairtable.reviews.decisions import versions_to_judge
from fairtable.reviews.models import Review
from fairtable.tables import history
from fairtable.tables.models import Seat
from games.contract import About, AnyGame
from games.messages import Message, say
from games.tools.registry import GAMES

WEEKS = 12
# Limit: The coach | The last {WEEKS} weeks, and {PUZZLES_A_GAME} puzzles from a game
PUZZLES_A_GAME = 3
CLEAR_CHANCE, CLEAR_POINTS = 0.05, 2  # the least that a puzzle's mistake has cost
FEWEST_MOVES = 5  # a game conceded at once would look like flawless play
MOST_AT_ONCE = 20  # the next page that is opened takes the rest
STAGES = (
    say("Moves early in the game"),
    say("Moves in the middle of the game"),
    say("Moves late in the game"),
)


def recent_seats(member: Member) -> QuerySet[Seat]:
    return _seats_until(timezone.now(), member.pk)


def _seats_until(now: datetime, member_id: int) -> QuerySet[Seat]:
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
    return _seats_until(now, member_id).filter(assessment=None, table__in=reviewed)[:MOST_AT_ONCE]


def _assess(seat: Seat, review: Review) -> None:
    table, is_in_points = review.table, bool(review.points)
    made = history.moves(table)
    found = queries.slips(review) if is_in_points else queries.findings(review).mistakes
    own = sorted((m for m in found if m["seat"] == seat.number), key=lambda m: -m["loss"])
    moves = sum(made[version][0] == seat.number for version in versions_to_judge(table))
    # Whoever plays alone is sure to win, so only points can say how well they played.
    says_something = moves >= FEWEST_MOVES and (is_in_points or len(review.chances[0]) > 1)
    summary = {
        "lost": sum(mistake["loss"] for mistake in own) if says_something else None,
        "is_in_points": is_in_points,
        "mistakes": [
            {"type": m["played"].get("type"), "stage": len(STAGES) * m["version"] // len(made)}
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


class Week(NamedTuple):
    monday: date
    games: int
    lost: float  # in a game, on average: points, or the chance of winning out of 100


class Kind(NamedTuple):
    words: Message
    mistakes: int
    of_all: int


class Progress(NamedTuple):
    about: About
    is_in_points: bool
    weeks: list[Week]  # the oldest first
    commonest: Kind | None

    @property
    def most_lost(self) -> float:
        return max(1, *(week.lost for week in self.weeks))


def progress_of(member: Member) -> list[Progress]:
    """For each game of which they have reviews, the latest played first."""
    by_game: defaultdict[str, list[Assessment]] = defaultdict(list)
    for each in _assessments(timezone.now(), member.pk):
        by_game[each.seat.table.game].append(each)
    return [_progress(GAMES[key], found) for key, found in by_game.items() if key in GAMES]


@prepared
def _assessments(now: datetime, member_id: int) -> QuerySet[Assessment]:
    recent = Assessment.objects.filter(seat__in=_seats_until(now, member_id)).exclude(lost=None)
    return recent.select_related("seat__table").order_by("-seat__ended_at")


def _progress(game: AnyGame, assessments: Sequence[Assessment]) -> Progress:
    is_in_points = assessments[0].is_in_points
    by_week: defaultdict[date, list[float]] = defaultdict(list)
    for each in assessments:
        if each.is_in_points == is_in_points:  # a game's reviews may have changed their unit
            day = timezone.localdate(each.seat.ended_at)
            by_week[day - timedelta(days=day.weekday())].append(each.lost or 0)
    scale = 1 if is_in_points else 100
    weeks = [Week(day, len(lost), scale * fmean(lost)) for day, lost in sorted(by_week.items())]
    return Progress(game.about, is_in_points, weeks, _commonest(game, assessments))


def _commonest(game: AnyGame, assessments: Sequence[Assessment]) -> Kind | None:
    """By the game's own names for its kinds of move, or else by when the mistakes were made."""
    named = dict(game.about.kinds_of_move)
    kinds = Counter(
        mistake["type"] if mistake["type"] in named else mistake["stage"]
        for each in assessments
        for mistake in each.mistakes
    )
    for kind, count in kinds.most_common(1):
        return Kind(named.get(kind) or STAGES[kind], count, kinds.total())
    return None
