"""When a player is unaware, out of time or expellable. Moments are in table time."""

from fairtable.foundation.milliseconds import SECOND
from fairtable.play.state.snapshot import Snapshot


def _is_timed(snapshot: Snapshot, seat: int) -> bool:
    sitting = snapshot.proceedings.seats[seat]
    return sitting.awaits_person and sitting.holiday is None and snapshot.is_anyone_waiting


def unaware_at(snapshot: Snapshot, seat: int) -> int | None:
    sitting = snapshot.proceedings.seats[seat]
    if sitting.aware or sitting.clock.since is None or not _is_timed(snapshot, seat):
        return None
    return sitting.clock.since + snapshot.pace.unaware_after


def out_of_time_at(snapshot: Snapshot, seat: int) -> int | None:
    if snapshot.proceedings.phase or snapshot.pace.control is None or not _is_timed(snapshot, seat):
        return None
    return snapshot.proceedings.seats[seat].clock.runs_out_at()


def marked_at(snapshot: Snapshot, seat: int) -> int | None:
    """When running out of time goes on the player's record, which happens once a game."""
    if snapshot.proceedings.seats[seat].ran_out_of_time:
        return None
    return _after_shelter(snapshot, out_of_time_at(snapshot, seat))


def expellable_at(snapshot: Snapshot, seat: int) -> int | None:
    if not _is_timed(snapshot, seat):
        return None
    sitting, pace = snapshot.proceedings.seats[seat], snapshot.terms.pace
    if snapshot.proceedings.phase:
        return _after_shelter(snapshot, sitting.absent_since)
    if pace.control:
        return _after_shelter(snapshot, sitting.clock.expellable_at(pace.control))
    absent_at = min(
        sitting.connected_at + pace.offline_limit, sitting.acted_at + pace.inactive_limit
    )
    return _after_shelter(snapshot, absent_at)


def reminders_at(snapshot: Snapshot, seat: int) -> list[int]:
    """In turn-based play: halfway through the turn, and a quarter turn before time runs out."""
    turns = snapshot.pace.turns
    expellable = expellable_at(snapshot, seat) if turns else None
    if turns is None or expellable is None or snapshot.proceedings.phase:
        return []
    turn, reserve = turns.turn * SECOND, snapshot.proceedings.seats[seat].clock.reserve
    return [expellable - reserve - turn // 2, expellable - turn // 4]


def site_expels_at(snapshot: Snapshot, seat: int) -> int | None:
    """With no clocks the site expels nobody. Opponents still may."""
    expellable = expellable_at(snapshot, seat)
    if expellable is None or snapshot.pace.control is None:
        return None
    if not all(map(snapshot.is_zombie, snapshot.proceedings.seats[seat].kept_by)):
        return None
    return expellable + snapshot.pace.site_expels_after


def stalled_at(snapshot: Snapshot) -> int | None:
    if any(sitting.to_move and sitting.holiday for sitting in snapshot.proceedings.seats):
        return None
    return snapshot.proceedings.moved_at + snapshot.pace.stalled_after


def is_free_to_leave(snapshot: Snapshot) -> bool:
    has_no_clocks = snapshot.pace.control is None
    return snapshot.proceedings.has_someone_gone or has_no_clocks or snapshot.terms.was_restored


def has_come(moment: int | None, time: int) -> bool:
    return moment is not None and moment <= time


def status(snapshot: Snapshot, seat: int, time: int) -> str:
    if snapshot.is_zombie(seat):
        return "zombie"
    if not snapshot.is_playing or not snapshot.proceedings.seats[seat].to_move:
        return "waiting"
    if has_come(out_of_time_at(snapshot, seat), time):
        return "out_of_time"
    if has_come(unaware_at(snapshot, seat), time):
        return "unaware"
    return "to_move"


def _after_shelter(snapshot: Snapshot, moment: int | None) -> int | None:
    return None if moment is None else max(moment, snapshot.proceedings.sheltered_until)
