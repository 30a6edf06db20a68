"""How much a member's mistakes cost them, week by week."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from statistics import fmean
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from fairtable.coach.assessing import seats_until
from fairtable.coach.models import Assessment
from fairtable.foundation.prepared import prepared
from games.contract import About, AnyGame
from games.messages import Message, say
from games.tools.registry import GAMES

STAGES = (
    say("Moves early in the game"),
    say("Moves in the middle of the game"),
    say("Moves late in the game"),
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
    recent = Assessment.objects.filter(seat__in=seats_until(now, member_id)).exclude(lost=None)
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
