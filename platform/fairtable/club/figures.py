"""How the club is doing."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import Member
from fairtable.club import queries
from fairtable.foundation.prepared import many_ids
from fairtable.play_log.models import Player
from fairtable.tables.models import Table, TableState

WEEKS = 12
WEEK = timedelta(weeks=1)
NEW_FOR = timedelta(days=30)
LAPSED_AFTER = timedelta(days=30)


@dataclass(frozen=True)
class Week:
    began_at: datetime
    games: int
    players: int


def weeks() -> list[Week]:
    """Oldest first. They count back from now, so that the last is as long as the others."""
    now = timezone.now()
    starts = [now - ago * WEEK for ago in range(WEEKS, 0, -1)]
    counts, members = {}, Q(seats__member__is_guest=False)
    logged = _logged_by_week()
    for number, start in enumerate(starts):
        in_week = Q(ended_at__gt=start, ended_at__lte=start + WEEK)
        counts[f"games_{number}"] = Count("id", filter=in_week, distinct=True)
        counts[f"players_{number}"] = Count(
            "seats__member", filter=in_week & members, distinct=True
        )
        if at_real_tables := logged[number][1]:  # who must not be counted twice
            both = in_week & Q(seats__member__in=many_ids(at_real_tables))
            counts[f"both_{number}"] = Count("seats__member", filter=both, distinct=True)
    finished = Table.objects.filter(state=TableState.FINISHED, ended_at__gt=starts[0])
    found = finished.aggregate(**counts)
    return [
        Week(
            starts[n],
            found[f"games_{n}"] + len(plays),
            found[f"players_{n}"] + len(people) - found.get(f"both_{n}", 0),
        )
        for n, (plays, people) in enumerate(logged)
    ]


def _logged_by_week() -> list[tuple[set[int], set[int]]]:
    """The plays at real tables, and the members in them."""
    today = timezone.localdate()
    logged: list[tuple[set[int], set[int]]] = [(set(), set()) for _week in range(WEEKS)]
    players = Player.objects.filter(play__date__gt=today - WEEKS * WEEK).order_by()
    for day, play, member in players.values_list("play__date", "play", "member"):
        plays, members = logged[WEEKS - 1 - max(0, (today - day) // WEEK)]
        plays.add(play)
        members.update([member] if member else [])
    return logged


def new_members() -> QuerySet[Member]:
    return queries.joined().filter(joined_at__gt=timezone.now() - NEW_FOR).order_by("-joined_at")


def lapsed_members() -> QuerySet[Member]:
    """Those who went most lately come first, since they are the easiest to win back."""
    gone = Q(last_seen__lt=timezone.now() - LAPSED_AFTER)
    return queries.joined().filter(gone).order_by("-last_seen")
