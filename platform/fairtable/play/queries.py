from django.utils.translation import get_language

from accounts.models import Member
from fairtable.matches.models import Table, TableState
from fairtable.matches.queries import occupied_seats, require_visible
from fairtable.play import loading, uptime, viewing
from fairtable.play.snapshot import Snapshot
from fairtable.play.timing import Timing
from fairtable.presence.queries import statuses
from games.contract import Json


def member_ids(snapshot: Snapshot) -> list[int]:
    return [occupant.member_id for occupant in snapshot.terms.occupants if occupant.member_id]


def view_for(viewer: Member | None, table_id: str, *, with_moves: bool = False) -> Json:
    now = uptime.now()
    snapshot = loading.load(table_id)
    require_visible(private=snapshot.terms.private, viewer=viewer)
    seat = snapshot.seat_of(viewer.pk if viewer and not viewer.is_suspended else None)
    public = viewing.public_part(snapshot, statuses(member_ids(snapshot)), now, get_language())
    return public | viewing.own_part(snapshot, seat, with_moves=with_moves)


def tables_waiting_for(member: Member) -> list[Table]:
    """The games in which it is the member's turn."""
    seats = (
        occupied_seats(member)
        .filter(table__state=TableState.PLAYING, table__set_aside_at=None)
        .select_related("table")
    )
    return [seat.table for seat in seats if _must_move(seat.table, seat.number or 0)]


def _must_move(table: Table, seat: int) -> bool:
    timing = Timing.from_json(table.timing)
    return timing.paused_at is None and timing.seats[seat].to_move
