"""Holidays, which stop a member's clocks in all their turn-based games."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.actions import locked, locked_unless_deleted
from accounts.models import Member
from fairtable.foundation import milliseconds
from fairtable.foundation.refused import Refused
from fairtable.play.models import Holiday
from fairtable.play.moving import uptime
from fairtable.play.moving.changes import change_own_seats, hold_turn_based_games
from fairtable.play.referee import holidays
from fairtable.play.state.proceedings import Proceedings
from fairtable.tables.events import GameStarted, HolidayChanged
from fairtable.tables.models import Table
from fairtable.tables.speeds import HOLIDAY_DAYS_A_YEAR


def current_holiday(member: Member) -> Holiday | None:
    return Holiday.objects.current(member.pk, timezone.now()).first()


def days_left(member: Member) -> int:
    """A holiday counts in the calendar year, in UTC, in which it began."""
    new_year = timezone.now().replace(month=1, day=1, hour=0, minute=0, second=0, microsecond=0)
    taken = Holiday.objects.filter(member=member, started_at__gte=new_year)
    return HOLIDAY_DAYS_A_YEAR - sum(holiday.days for holiday in taken)


def start_holiday(member: Member, days: int) -> Holiday:
    with _then_at_each_table(member, locked_unless_deleted):
        if current_holiday(member):
            raise Refused("on_holiday", _("You are on holiday already. End that one first."))
        _require_days(days, days_left(member))
        now = timezone.now()
        return member.holidays.create(started_at=now, until=now + timedelta(days=days))


def end_holiday(member: Member) -> None:
    with _then_at_each_table(member, locked):
        now = timezone.now()
        Holiday.objects.current(member.pk, now).update(until=now)


def restart_clocks_after_holiday(event: HolidayChanged) -> None:
    """A move at one table has ended the holiday, and the member's other tables follow."""
    with _then_at_each_table(Member(pk=event.member_id), locked):
        pass


def follow_if_just_ended(member: Member, moved_at: int) -> None:
    """Does the event's work at once, so that a program's next request sees its clocks running."""
    if Holiday.objects.filter(member=member, until=milliseconds.as_datetime(moved_at)).exists():
        restart_clocks_after_holiday(HolidayChanged(member.pk))


def stop_clocks_of_those_away(event: GameStarted) -> None:
    """For a holiday that began or ended in the same moment as the game, and did not see it."""
    table = Table.objects.filter(id=event.table_id, turn_seconds__isnull=False).first()
    if table is None:
        return
    members = list(table.seats.values_list("member", flat=True))
    away = ends_of_holidays(members)
    for member_id, sitting in zip(members, Proceedings.from_json(table.timing).seats, strict=True):
        if member_id in away or sitting.holiday:
            restart_clocks_after_holiday(HolidayChanged(member_id))


def ends_of_holidays(member_ids: Collection[int | None]) -> dict[int, int]:
    current = Holiday.objects.filter(member__in=member_ids, until__gt=timezone.now())
    return {holiday.member_id: milliseconds.of(holiday.until) for holiday in current}


def forget(member: Member) -> None:
    """For a deleted account."""
    Holiday.objects.filter(member=member).delete()


def _require_days(days: int, left: int) -> None:
    if days < 1:
        raise Refused("bad_days", _("A holiday lasts at least a day."), HTTPStatus.BAD_REQUEST)
    if days > left:
        message = ngettext(
            "You have %(count)s day of holiday left this year.",
            "You have %(count)s days of holiday left this year.",
            left,
        )
        raise Refused("too_many_days", message % {"count": left}, HTTPStatus.BAD_REQUEST)


@contextmanager
def _then_at_each_table(member: Member, lock: Callable[[Member], Member]) -> Iterator[None]:
    """One transaction, at whose end the member's games follow their holiday as it then stands."""
    now = uptime.now()
    with transaction.atomic():
        tables = hold_turn_based_games(lock(member))
        yield
        until = ends_of_holidays([member.pk]).get(member.pk)
        change_own_seats(member.pk, tables, partial(holidays.follow, until=until), now)
