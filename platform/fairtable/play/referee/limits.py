"""When a player is unaware, out of time or expellable. Moments are in table time."""

from fairtable.core.moments import DAY, HOUR, MINUTE, SECOND
from fairtable.play.round import Round

UNAWARE_AFTER = 5 * SECOND
NUDGE_EVERY = MINUTE
SITE_EXPELS_AFTER = 5 * MINUTE
SHELTER_AFTER_OUTAGE = MINUTE
STALLED_AFTER = 7 * DAY
# At a table with no clocks:
OFFLINE_LIMIT = 10 * MINUTE
INACTIVE_LIMIT = 30 * MINUTE
FREE_TO_LEAVE_AFTER = HOUR


def _is_timed(round: Round, seat: int) -> bool:
    return round.timing.seats[seat].to_move and not round.is_computer(seat)


def unaware_at(round: Round, seat: int) -> int | None:
    timing = round.timing.seats[seat]
    if timing.aware or timing.clock.since is None or round.is_computer(seat):
        return None
    return timing.clock.since + UNAWARE_AFTER


def out_of_time_at(round: Round, seat: int) -> int | None:
    if round.setting.control is None or not _is_timed(round, seat):
        return None
    return round.timing.seats[seat].clock.runs_out_at()


def marked_at(round: Round, seat: int) -> int | None:
    """When running out of time goes on the player's record, which happens once a game."""
    if round.timing.seats[seat].ran_out_of_time:
        return None
    return _after_shelter(round, out_of_time_at(round, seat))


def expellable_at(round: Round, seat: int) -> int | None:
    if not _is_timed(round, seat):
        return None
    timing, control = round.timing.seats[seat], round.setting.control
    if control:
        return _after_shelter(round, timing.clock.expellable_at(control))
    absent_at = min(timing.connected_at + OFFLINE_LIMIT, timing.acted_at + INACTIVE_LIMIT)
    return _after_shelter(round, absent_at)


def is_kept_waiting_for(round: Round, seat: int) -> bool:
    return any(not round.is_zombie(keeper) for keeper in round.timing.seats[seat].kept_by)


def site_expels_at(round: Round, seat: int) -> int | None:
    expellable = expellable_at(round, seat)
    if expellable is None or is_kept_waiting_for(round, seat):
        return None
    return expellable + SITE_EXPELS_AFTER


def free_to_leave_at(round: Round) -> int | None:
    if any(timing.departure for timing in round.timing.seats):
        return 0
    return None if round.setting.control else round.timing.moved_at + FREE_TO_LEAVE_AFTER


def has_come(moment: int | None, time: int) -> bool:
    return moment is not None and moment <= time


def status(round: Round, seat: int, time: int) -> str:
    if round.is_zombie(seat):
        return "zombie"
    if not round.is_playing or not round.timing.seats[seat].to_move:
        return "waiting"
    if has_come(out_of_time_at(round, seat), time):
        return "out_of_time"
    if has_come(unaware_at(round, seat), time):
        return "unaware"
    return "to_move"


def _after_shelter(round: Round, moment: int | None) -> int | None:
    return None if moment is None else max(moment, round.timing.sheltered_until)
