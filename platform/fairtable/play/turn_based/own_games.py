"""A member's games in progress, and which of them wait for that member. No move is replayed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Member
from fairtable.foundation import milliseconds
from fairtable.foundation.prepared import prepared
from fairtable.play.moving import loading, uptime
from fairtable.play.referee import limits
from fairtable.play.state import downtime
from fairtable.play.state.proceedings import Proceedings
from fairtable.tables.models import Seat, Table, TableState

_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class OwnGame:
    table: Table
    opponents: tuple[str, ...]
    away: tuple[tuple[str, datetime], ...]  # the opponents who are on holiday, and until when
    holiday_until: datetime | None = None  # the member's own
    your_move: bool = False
    due_at: datetime | None = None  # when the member can be expelled
    awaited: tuple[str, ...] = ()  # the names of those who must move, when the member need not
    is_paused: bool = False

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()


def tables_of(member: Member) -> list[OwnGame]:
    """The member's turns, soonest due first, then the tables not yet started, then the rest."""
    tables = [list(seats) for _id, seats in groupby(_seats_with(member.pk), attrgetter("table_id"))]
    if any(seats[0].table.is_turn_based for seats in tables):
        uptime.now()  # so that the total of downtime is current
    return sorted(
        (_own_game(seats[0].table, seats, member) for seats in tables),
        key=lambda own: (
            own.due_at or _NEVER,
            not own.your_move,
            own.table.state != TableState.OPEN,
        ),
    )


def games_of(member: Member) -> list[OwnGame]:
    return [own for own in tables_of(member) if own.table.state == TableState.PLAYING]


def on_holiday(table: Table, seats: Sequence[Seat]) -> list[tuple[Seat, datetime]]:
    """Whose clock a holiday has stopped in this game, and until when."""
    if not table.is_turn_based or table.state != TableState.PLAYING:
        return []
    return [
        (seat, milliseconds.as_datetime(sitting.holiday.until))
        for seat, sitting in zip(seats, Proceedings.from_json(table.timing).seats, strict=True)
        if sitting.holiday and sitting.holiday.until > milliseconds.now() and seat.occupied
    ]


@prepared
def _seats_with(member_id: int) -> QuerySet[Seat]:
    own = Seat.objects.filter(member=member_id, occupied=True)
    seats = Seat.objects.filter(table__in=own.values("table")).select_related("table", "member")
    return seats.order_by("table__created_at", "table", "number", "id")


def _own_game(table: Table, seats: Sequence[Seat], member: Member) -> OwnGame:
    away = on_holiday(table, seats)
    own = OwnGame(
        table,
        opponents=tuple(seat.name for seat in seats if seat.member_id != member.pk),
        away=tuple((seat.name, until) for seat, until in away if seat.member_id != member.pk),
        holiday_until=next((until for seat, until in away if seat.member_id == member.pk), None),
    )
    if table.state != TableState.PLAYING or not table.has_rules:
        return own
    snapshot = downtime.given_back(loading.without_position(table, seats))
    seat = snapshot.seat_of(member.pk)
    if table.set_aside_at or snapshot.is_paused:
        return replace(own, is_paused=snapshot.is_paused)
    if seat not in snapshot.people_to_move():
        sittings = zip(seats, snapshot.proceedings.seats, strict=True)
        return replace(own, awaited=tuple(who.name for who, sitting in sittings if sitting.to_move))
    # With no clocks only absence counts, and whoever reads this is here.
    due = limits.expellable_at(snapshot, seat) if snapshot.pace.control else None
    due_at = None if due is None else milliseconds.as_datetime(due + snapshot.proceedings.skipped)
    return replace(own, your_move=True, due_at=due_at)


@prepared
def seats_in_demand(member_id: int) -> QuerySet[Seat]:
    """The member's and their companions': all at live tables, and the others where it is a turn."""
    seats = Seat.objects.filter(
        Q(member=member_id) | Q(holder=member_id),
        Q(awaited_since__isnull=False) | Q(table__turn_seconds=None),
        occupied=True,
    )
    return seats.select_related("table", "member__presence").order_by("id")


def tables_waiting_for(member: Member) -> list[Table]:
    """Where it is the member's turn, or a companion's: live games, then the longest waiting."""
    seats = [seat for seat in _in_play(member) if not seat.table.set_aside_at]
    live = [s for s in seats if not s.awaited_since and _must_move(s.table, s.number or 0)]
    slow = sorted((s for s in seats if s.awaited_since), key=lambda s: s.awaited_since or _NEVER)
    return list(dict.fromkeys(seat.table for seat in live + slow))


def tables_resuming_for(member: Member) -> list[Table]:
    """Paused live games that are about to go on, and have not yet heard from the member."""
    return [
        seat.table
        for seat in _in_play(member)
        if seat.member_id and not seat.table.is_turn_based
        for proceedings in [Proceedings.from_json(seat.table.timing)]
        if proceedings.resumes_at is not None and seat.number not in proceedings.ready_to_resume
    ]


def _in_play(member: Member) -> list[Seat]:
    return [seat for seat in seats_in_demand(member.pk) if seat.table.state == TableState.PLAYING]


def _must_move(table: Table, seat: int) -> bool:
    proceedings = Proceedings.from_json(table.timing)
    return proceedings.paused_at is None and proceedings.seats[seat].to_move
