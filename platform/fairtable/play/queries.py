from django.utils.translation import get_language

from accounts.models import Member
from fairtable.matches.models import Table, TableState
from fairtable.matches.queries import occupied_seats, require_visible
from fairtable.play import rounds, uptime, viewing
from fairtable.play.round import Round
from fairtable.play.timing import Timing
from fairtable.presence.queries import statuses
from games.contract import Json


def member_ids(round: Round) -> list[int]:
    return [sitter.member_id for sitter in round.setting.sitters if sitter.member_id]


def view_for(viewer: Member | None, table_id: str, *, with_moves: bool = False) -> Json:
    now = uptime.now()
    round = rounds.load(table_id)
    require_visible(private=round.setting.private, viewer=viewer)
    seat = round.seat_of(viewer.pk if viewer and not viewer.is_suspended else None)
    public = viewing.public_part(round, statuses(member_ids(round)), now, get_language())
    return public | viewing.own_part(round, seat, with_moves=with_moves)


def tables_waiting_for(member: Member) -> list[Table]:
    """The games in which it is the member's turn."""
    seats = occupied_seats(member).filter(table__state=TableState.PLAYING).select_related("table")
    return [seat.table for seat in seats if _must_move(seat.table, seat.number or 0)]


def _must_move(table: Table, seat: int) -> bool:
    timing = Timing.from_json(table.timing)
    return timing.paused_at is None and timing.seats[seat].to_move
