from datetime import date, datetime, time, timedelta
from http import HTTPStatus
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.queries import site_settings
from fairtable.challenges.models import COUNTS, Attempt, Challenge
from fairtable.foundation.refused import Refused
from fairtable.lobby.queries import offered_games
from games.contract import About

DAY = timedelta(days=1)


class Day(NamedTuple):
    date: date
    closes_at: datetime


class Standing(NamedTuple):
    member: Member
    score: int
    rank: int
    table_id: str


def offered() -> list[About]:
    return [game.about for game in offered_games().values() if game.about.has_daily_challenge]


def offered_as(key: str) -> About:
    for about in (games := offered()):
        if about.key == key:
            return about
    keys = ", ".join(about.key for about in games) or _("none")
    message = _("That game has no daily challenge here. Those that have one: %(keys)s.")
    raise Refused("no_challenge", message % {"keys": keys}, HTTPStatus.NOT_FOUND)


def today() -> Day:
    """A day that has begun keeps its end, and none comes twice, even if the club changes zone."""
    now, latest = timezone.now(), Challenge.objects.order_by("-date").first()
    if latest and now < latest.closes_at:
        return Day(latest.date, latest.closes_at)
    zone = ZoneInfo(site_settings().time_zone)
    day = max(now.astimezone(zone).date(), latest.date + DAY if latest else date.min)
    return Day(day, datetime.combine(day + DAY, time.min, zone))


def standings(about: About, day: date) -> list[Standing]:
    """The best first. Equal scores share a rank."""
    counted = Attempt.objects.filter(
        COUNTS, challenge__game=about.key, challenge__date=day, member__removed_at=None
    )
    attempts = (
        counted.annotate(score=F("table__seats__score"))
        .select_related("member__presence")
        .order_by("-score" if about.more_is_better else "score", "table__ended_at")
    )
    ranks: dict[int, int] = {}
    return [
        Standing(each.member, each.score, ranks.setdefault(each.score, place), each.table_id)
        for place, each in enumerate(attempts, start=1)
    ]


def attempts_on(member: Member, day: date) -> dict[str, Attempt]:
    own = member.attempts.filter(challenge__date=day).select_related("challenge", "table")
    return {attempt.challenge.game: attempt for attempt in own}


def streak(member: Member, day: date) -> int:
    """The days in a row with a challenge finished. Today breaks none until it is over."""
    days = set(member.attempts.filter(COUNTS).values_list("challenge__date", flat=True))
    last = first = day if day in days else day - DAY
    while first in days:
        first -= DAY
    return (last - first).days
