"""Keeps dead tables out of the lobby."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction

from fairtable.foundation import milliseconds
from fairtable.foundation.concurrency.loops import surviving
from fairtable.lobby.actions.seating import (
    LOOK_AGAIN_AFTER,
    NotOpen,
    close,
    lock,
    save,
    unseat,
)
from fairtable.lobby.queries import seats_yet_to_agree
from fairtable.play.moving import uptime
from fairtable.tables.models import Closure, Seat, Table, TableState
from games.messages import say


def tidy_open_tables() -> None:
    now = milliseconds.as_datetime(uptime.now())
    due = Table.objects.filter(state=TableState.OPEN, deadline__lte=now)
    for table_id in list(due.values_list("id", flat=True)):
        with surviving(f"Tidying table {table_id}"), suppress(NotOpen), transaction.atomic():
            table = lock(table_id)
            if _tidy(table, now):
                save(table)
            else:
                table.deadline = now + LOOK_AGAIN_AFTER
                table.save(update_fields=["deadline"])


def _tidy(table: Table, now: datetime) -> bool:
    if table.is_turn_based:
        if table.start_asked_at:
            _stop_calling_back(table)
        else:
            close(table, Closure.EXPIRED)
        return True
    before = (table.administrator_id, table.start_asked_at)
    people = table.seats.exclude(member=None).select_related("member__presence")
    away = {seat: milliseconds.between(_last_here(seat), now) for seat in people}
    gone = [seat for seat in away if away[seat] >= table.pace.seat_freed_after]
    here = [s.member_id for s in away if s.is_members and away[s] < table.pace.role_passes_after]
    if here and table.administrator_id not in here:
        table.administrator_id = here[0]
    for seat in sorted(gone, key=lambda seat: seat.is_members):  # the last member's closes it
        news = say(
            "Your seat at a table of %(game)s was freed, because you were away.",
            game=table.about.name,
        )
        unseat(table, seat, news)
    asked_at = table.start_asked_at
    if asked_at and milliseconds.between(asked_at, now) >= table.pace.call_back_lasts:
        _stop_calling_back(table)
    return bool(gone) or before != (table.administrator_id, table.start_asked_at)


def _stop_calling_back(table: Table) -> None:
    """A blocker who has not agreed gives up their seat, so that a block shuts nobody out."""
    table.start_asked_at = None
    while undecided := seats_yet_to_agree(table):
        news = say(
            "You did not agree to play someone whom you have blocked, so your seat at a table of "
            "%(game)s was freed. It cost you nothing.",
            game=table.about.name,
        )
        unseat(table, undecided[-1], news)  # of two who block each other, the later to sit down


def _last_here(seat: Seat) -> datetime:
    presence = getattr(seat.member, "presence", None)
    return max(seat.confirmed_at, presence.seen_at) if presence else seat.confirmed_at
