"""People with no account, who play on a seated member's device."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Member
from accounts.permissions import require_right_to_write
from fairtable.foundation.refused import Refused
from fairtable.lobby import sides
from fairtable.lobby.actions.seating import editing, free_seats, own_seat, require_free_seat, unseat
from fairtable.lobby.models import Rematch
from fairtable.tables.models import Seat, Table
from games.abilities import abilities_of


def why_no_companions(table: Table) -> str:
    if table.is_turn_based:
        return _("Only a live game can be played on one device.")
    if not table.has_rules or abilities_of(table.rules).needs_own_screens:
        return _("In this game, each player needs a screen of their own.")
    return ""


def add_companion(member: Member, table_id: str, typed: str, side: int | None = None) -> Seat:
    require_right_to_write(member)
    name = names.GUEST_MARK + names.checked_for_a_guest(typed)
    with editing(table_id) as table:
        own_seat(member, table)
        if reason := why_no_companions(table):
            raise Refused("no_companions", reason, HTTPStatus.BAD_REQUEST)
        if name.casefold() in (seat.name.casefold() for seat in table.seats.all()):
            raise Refused("name_taken", _("Someone at this table has that name already."))
        require_free_seat(table)
        seat = _seat(table, member, name)
        if side is not None:
            sides.choose(table, seat, side)
    return seat


def remove_companion(member: Member, table_id: str, seat_id: int) -> None:
    with editing(table_id) as table:
        seat = table.seats.filter(holder=member, pk=seat_id).first()
        if seat is None:
            raise Refused("no_seat", _("That player has already left the table."))
        unseat(table, seat)


def bring_to_rematch(member: Member, table_id: str) -> None:
    """Those who shared the member's device in the last game, as far as seats are free."""
    previous = Rematch.objects.filter(table=table_id).values("previous")
    earlier = list(member.companions.filter(table__in=previous))
    if not earlier or member.companions.filter(table=table_id).exists():
        return
    with editing(table_id) as table:
        for seat in earlier[: free_seats(table)]:
            _seat(table, member, seat.companion_name)


def _seat(table: Table, holder: Member, name: str) -> Seat:
    """Whether they are ready is asked of the holder."""
    return table.seats.create(holder=holder, companion_name=name, always_ready=True)
