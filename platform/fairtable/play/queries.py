import logging

from django.utils.translation import get_language

from accounts.models import Member
from fairtable.play import audience, typed_moves
from fairtable.play.moving import loading, uptime
from fairtable.play.moving.faults import set_aside
from fairtable.play.state.snapshot import Snapshot
from fairtable.play.viewing import Reader, Views
from fairtable.presence.queries import statuses
from fairtable.tables.log import whole_log
from fairtable.tables.models import CannotBePlayed, Origin, Table, TableState
from fairtable.tables.queries import require_visible, visible_table
from games.contract import Json

log = logging.getLogger(__name__)


def member_ids(snapshot: Snapshot) -> list[int]:
    occupants = snapshot.terms.occupants
    return [each.member_id for each in occupants if each.member_id and not each.is_companion]


def is_anothers_challenge(snapshot: Snapshot, viewer: Member | None) -> bool:
    is_challenge = snapshot.terms.origin == Origin.CHALLENGE
    return is_challenge and snapshot.seat_of(viewer.pk if viewer else None) is None


def view_for(viewer: Member | None, table_id: str, *, with_moves: bool = False) -> Json:
    now, snapshot = uptime.now(), loading.load(table_id)
    require_visible(private=snapshot.terms.private, viewer=viewer, table_id=table_id)
    if is_anothers_challenge(snapshot, viewer):
        visible_table(table_id, viewer)
    return _view(snapshot, viewer, now, with_moves=with_moves)


def view_after_own_change(player: Member, after: Snapshot) -> Json:
    return _view(after, player, uptime.now(), with_moves=True)


def spectators_view(table: Table) -> Json:
    """For a big screen, whoever opens it. The caller has checked that they may see the table."""
    return _view(loading.load(table.id), None, uptime.now(), with_moves=False)


def _view(snapshot: Snapshot, viewer: Member | None, now: int, *, with_moves: bool) -> Json:
    table_id = snapshot.terms.table_id
    seat = snapshot.seat_of(viewer.pk if viewer and not viewer.is_suspended else None)
    unread = typed_moves.unread_at(table_id, snapshot.terms.rules).by(viewer)
    presence, watching = statuses(member_ids(snapshot)), audience.at_table(table_id)
    try:
        views = Views(snapshot, presence, watching, now, get_language())
        return views.as_json(Reader(seat, viewer is not None, with_moves, unread))
    except Exception as fault:
        log.exception("The view of table %s failed", table_id)
        if seat is not None:  # a player who cannot see the game must not run out of time
            set_aside(table_id, now)
        raise CannotBePlayed from fault


def log_for(viewer: Member | None, table_id: str, *, as_spectator: bool = False) -> list[Json]:
    """It can be read even when the game's rules are gone."""
    table, turn = visible_table(table_id, viewer), None
    own = viewer.pk if viewer and not (viewer.is_suspended or as_spectator) else None
    seat = next((seat.number for seat in table.seats.all() if own and seat.member_id == own), None)
    if table.state == TableState.PLAYING:
        snapshot = loading.load_many([table_id])[table_id]
        if isinstance(snapshot, Snapshot):
            turn, seat = snapshot.turn_number, snapshot.seat_of(own)
    return [entry.as_json() for entry in whole_log(table, turn, seat)]
