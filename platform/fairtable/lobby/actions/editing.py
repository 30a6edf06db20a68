"""How an open table changes: under a lock, and with everyone told afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.lobby.queries.starting import TURN_BASED_AGREEMENT_AWAITED_FOR
from fairtable.tables.models import Table, TableState
from fairtable.tables.pace import TURN_BASED_TABLE_WAITS
from fairtable.tables.queries import find

LOOK_AGAIN_AFTER = timedelta(seconds=20)


class NotOpen(Refused):
    def __init__(self, table: Table) -> None:
        started = table.state == TableState.PLAYING
        message = _("This game has already started.") if started else _("This table has closed.")
        super().__init__("not_open", message)


def lock(table_id: str) -> Table:
    table = find(table_id, Table.objects.select_for_update(no_key=True))
    if table.state != TableState.OPEN:
        raise NotOpen(table)
    return table


@contextmanager
def editing(table_id: str) -> Iterator[Table]:
    with transaction.atomic():
        table = lock(table_id)
        yield table
        if table.state != TableState.PLAYING:  # a game that began has stored itself
            save(table)


def save(table: Table) -> None:
    table.revision += 1
    table.deadline = next_look_at(table) if table.state == TableState.OPEN else None
    table.save()
    live.publish(live.table_topic(table.id), news={"revision": table.revision})
    announce(table)


def next_look_at(table: Table) -> datetime:
    """A live table is checked for members who have gone. A turn-based one waits much longer."""
    if table.is_turn_based and table.start_asked_at:
        return table.start_asked_at + timedelta(milliseconds=TURN_BASED_AGREEMENT_AWAITED_FOR)
    if table.is_turn_based:
        return table.created_at + timedelta(milliseconds=TURN_BASED_TABLE_WAITS)
    return timezone.now() + LOOK_AGAIN_AFTER


def announce(table: Table) -> None:
    members = table.seats.exclude(member=None).values_list("member", flat=True)
    guests = table.invitations.values_list("guest", flat=True)
    topics = [live.member_topic(member_id) for member_id in [*members, *guests] if member_id]
    live.publish(*topics, *([] if table.private else [live.LOBBY]))


def require_administrator(member: Member, table: Table) -> None:
    if table.administrator_id != member.pk:
        raise Refused(
            "not_administrator",
            _("Only the table's administrator can do that."),
            HTTPStatus.FORBIDDEN,
        )
