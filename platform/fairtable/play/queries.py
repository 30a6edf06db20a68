from django.utils.translation import get_language

from accounts.models import Member
from fairtable.matches.log import whole_log
from fairtable.matches.models import TableState
from fairtable.matches.queries import require_visible, visible_table
from fairtable.play import loading, uptime, viewing
from fairtable.play.snapshot import Snapshot
from fairtable.presence.queries import statuses
from games.contract import Json


def member_ids(snapshot: Snapshot) -> list[int]:
    return [occupant.member_id for occupant in snapshot.terms.occupants if occupant.member_id]


def view_for(viewer: Member | None, table_id: str, *, with_moves: bool = False) -> Json:
    now = uptime.now()
    return view_of(loading.load(table_id), viewer, now, with_moves=with_moves)


def view_of(snapshot: Snapshot, viewer: Member | None, now: int, *, with_moves: bool) -> Json:
    require_visible(private=snapshot.terms.private, viewer=viewer)
    seat = snapshot.seat_of(viewer.pk if viewer and not viewer.is_suspended else None)
    public = viewing.public_part(snapshot, statuses(member_ids(snapshot)), now, get_language())
    return public | viewing.own_part(snapshot, seat, with_moves=with_moves)


def log_for(viewer: Member | None, table_id: str) -> list[Json]:
    """It can be read even when the game's rules are gone."""
    table, turn = visible_table(table_id, viewer), None
    if table.state == TableState.PLAYING:
        snapshot = loading.load_many([table_id])[table_id]
        turn = snapshot.turn_number if isinstance(snapshot, Snapshot) else None
    return [entry.as_json() for entry in whole_log(table, turn)]
