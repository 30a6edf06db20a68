"""When a player is unaware, out of time or expellable. Moments are in table time."""

from fairtable.matches.models import Driver
from fairtable.play.snapshot import Snapshot


def _is_timed(snapshot: Snapshot, seat: int) -> bool:
    return snapshot.timing.seats[seat].to_move and snapshot.driver(seat) == Driver.PERSON


def unaware_at(snapshot: Snapshot, seat: int) -> int | None:
    timing = snapshot.timing.seats[seat]
    if timing.aware or timing.clock.since is None or timing.driver != Driver.PERSON:
        return None
    return timing.clock.since + snapshot.pace.unaware_after


def out_of_time_at(snapshot: Snapshot, seat: int) -> int | None:
    if snapshot.pace.control is None or not _is_timed(snapshot, seat):
        return None
    return snapshot.timing.seats[seat].clock.runs_out_at()


def marked_at(snapshot: Snapshot, seat: int) -> int | None:
    """When running out of time goes on the player's record, which happens once a game."""
    if snapshot.timing.seats[seat].ran_out_of_time:
        return None
    return _after_shelter(snapshot, out_of_time_at(snapshot, seat))


def expellable_at(snapshot: Snapshot, seat: int) -> int | None:
    if not _is_timed(snapshot, seat):
        return None
    timing, control = snapshot.timing.seats[seat], snapshot.pace.control
    if control:
        return _after_shelter(snapshot, timing.clock.expellable_at(control))
    absent_at = min(
        timing.connected_at + snapshot.pace.offline_limit,
        timing.acted_at + snapshot.pace.inactive_limit,
    )
    return _after_shelter(snapshot, absent_at)


def is_kept_waiting_for(snapshot: Snapshot, seat: int) -> bool:
    return any(not snapshot.is_zombie(keeper) for keeper in snapshot.timing.seats[seat].kept_by)


def site_expels_at(snapshot: Snapshot, seat: int) -> int | None:
    expellable = expellable_at(snapshot, seat)
    if expellable is None or is_kept_waiting_for(snapshot, seat):
        return None
    return expellable + snapshot.pace.site_expels_after


def free_to_leave_at(snapshot: Snapshot) -> int | None:
    if any(timing.departure for timing in snapshot.timing.seats):
        return 0
    return (
        None
        if snapshot.pace.control
        else snapshot.timing.moved_at + snapshot.pace.free_to_leave_after
    )


def has_come(moment: int | None, time: int) -> bool:
    return moment is not None and moment <= time


def status(snapshot: Snapshot, seat: int, time: int) -> str:
    if snapshot.is_zombie(seat):
        return "zombie"
    if not snapshot.is_playing or not snapshot.timing.seats[seat].to_move:
        return "waiting"
    if has_come(out_of_time_at(snapshot, seat), time):
        return "out_of_time"
    if has_come(unaware_at(snapshot, seat), time):
        return "unaware"
    return "to_move"


def _after_shelter(snapshot: Snapshot, moment: int | None) -> int | None:
    return None if moment is None else max(moment, snapshot.timing.sheltered_until)
