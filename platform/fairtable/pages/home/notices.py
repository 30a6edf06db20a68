"""The lobby's small lists. Each is nearly always empty or short, so one query reads them all."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import (
    Case,
    CharField,
    DateTimeField,
    Exists,
    OuterRef,
    Q,
    QuerySet,
    Value,
    When,
)
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.models import Member
from fairtable.challenges.models import Attempt
from fairtable.club.models import Announcement
from fairtable.foundation.prepared import prepared
from fairtable.lobby.models import Withdrawal
from fairtable.lobby.queries import invitations_for
from fairtable.meetings.limits import OVER_AFTER
from fairtable.meetings.models import Meeting
from fairtable.tournaments.limits import CHECK_IN_OPENS
from fairtable.tournaments.models import Entry, Format, State, Tournament

_BLANK, _NO_DATE = Value(""), Value(None, DateTimeField())


class Notice(NamedTuple):
    kind: str
    key: str
    name: str
    note: str
    at: datetime | None


def notices_for(viewer: Member | None) -> defaultdict[str, list[Notice]]:
    """By kind, the earliest first."""
    now, found = timezone.now(), defaultdict(list)
    for row in _all(viewer.pk if viewer else 0, now, now - OVER_AFTER, now + CHECK_IN_OPENS):
        found[row[0]].append(Notice(*row))
    return found


@prepared
def _all(member_id: int, now: datetime, lately: datetime, soon: datetime) -> QuerySet[Any, Any]:
    # Once a meeting has rounds, they are listed in its place, as a tournament.
    meetings = Meeting.objects.filter(last_at__gt=lately, is_cancelled=False, night=None)
    is_a_poll = Case(When(date_keys__1__isnull=False, then=Value("poll")), default=_BLANK)
    tournaments = Tournament.objects.filter(state__in=[State.OPEN, State.RUNNING])
    is_tonight = Q(
        state=State.RUNNING, next_round_at=None, is_turn_based=False, terms__isnull=False
    )
    own_entry = _own_entry(member_id, soon)
    attempts = Attempt.objects.filter(member=member_id, challenge__closes_at__gt=now)
    invitations = invitations_for(Member(pk=member_id))
    first, *others = (
        rows.order_by().values_list(Value(kind), *columns)
        for kind, rows, *columns in (
            ("meeting", meetings, "id", "name", is_a_poll, "last_at"),
            ("tonight", tournaments.filter(is_tonight), "id", "name", own_entry, _NO_DATE),
            (
                "tournament",
                tournaments.exclude(is_tonight),
                "id",
                "name",
                own_entry,
                "next_round_at",
            ),
            ("pinned", Announcement.pinned(), Cast("id", CharField()), "title", "text", "made_at"),
            ("invitation", invitations, "table", "host__name", "table__game", "table__created_at"),
            ("attempt", attempts, "challenge__game", _BLANK, "table__state", _NO_DATE),
            ("withdrawal", Withdrawal.objects.all(), "game", _BLANK, _BLANK, _NO_DATE),
        )
    )
    return first.union(*others, all=True).order_by("last_at", "id")


def _own_entry(member_id: int, soon: datetime) -> Case:
    """How the member stands in a tournament, or else how the tournament does."""
    own = Entry.objects.filter(tournament=OuterRef("pk"), member=member_id)
    entered = own.filter(status=Entry.Status.ENTERED)
    checks_in = Q(is_turn_based=False, terms__isnull=False) | Q(
        format__in=[Format.NIGHT, Format.MIXED], terms__isnull=True
    )
    is_due = checks_in & (Q(next_round_at=None) | Q(next_round_at__lte=soon))
    return Case(
        When(is_due & Exists(entered.filter(is_checked_in=False)), then=Value("not checked in")),
        When(Exists(entered), then=Value("entered")),
        When(Exists(own.filter(status=Entry.Status.WAITING)), then=Value("waiting")),
        default="state",
    )
