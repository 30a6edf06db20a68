"""What a change to a turn-based game stores beside its row. A live move pays for none of this."""

from fairtable.background import events
from fairtable.core import milliseconds
from fairtable.matches.events import HolidayChanged, TurnBegan
from fairtable.matches.models import Seat, table_url
from fairtable.notifications import actions as notifications
from fairtable.notifications.models import ABOUT_A_TURN, Kind
from fairtable.play.draft import Change
from fairtable.play.models import Holiday
from fairtable.play.snapshot import Snapshot


def store(change: Change) -> None:
    for seat, occupant in enumerate(change.after.terms.occupants):
        if occupant.member_id:
            _store_for_member(change, seat, occupant.member_id)


def turn_awaited(snapshot: Snapshot, seat: int) -> int | None:
    """While the game waits for the seat's person, the version at which it began to."""
    if snapshot.is_playing and not snapshot.is_paused and seat in snapshot.people_to_move():
        return snapshot.timing.seats[seat].called_at_version
    return None


def _store_for_member(change: Change, seat: int, member_id: int) -> None:
    before, after = change.before, change.after
    now, page = milliseconds.as_datetime(after.timing.changed_at), table_url(change.table_id)
    old_turn, new_turn = turn_awaited(before, seat), turn_awaited(after, seat)
    if old_turn != new_turn:
        awaited_since = None if new_turn is None else now
        Seat.objects.filter(table=change.table_id, number=seat).update(awaited_since=awaited_since)
        if old_turn is not None:
            notifications.take_back(member_id, kind__in=ABOUT_A_TURN, url=page)
        if new_turn is not None and not after.timing.seats[seat].aware:
            events.record(TurnBegan(change.table_id, seat, new_turn))
    elif new_turn is not None and after.timing.seats[seat].aware > before.timing.seats[seat].aware:
        notifications.mark_read_for(member_id, kind=Kind.YOUR_TURN, url=page)
    has_moved = bool(before.timing.seats) and (
        after.timing.seats[seat].last_moved_at != before.timing.seats[seat].last_moved_at
    )
    if has_moved and Holiday.objects.current(member_id, now).update(until=now):
        events.record(HolidayChanged(member_id))
