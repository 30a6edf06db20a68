"""How long a table waits for its players, before the game and during it."""

from dataclasses import dataclass

from fairtable.core.milliseconds import DAY, HOUR, MINUTE, SECOND
from fairtable.matches.speeds import TimeControl


@dataclass(frozen=True, slots=True)
class Pace:
    """Spans are in milliseconds. The defaults are those of live play."""

    control: TimeControl | None

    # Before the game:
    ready_for: int = 2 * MINUTE  # a member who last confirmed longer ago is called back
    call_back_lasts: int = 2 * MINUTE
    role_passes_after: int = 2 * MINUTE  # of the administrator's absence
    seat_freed_after: int = 10 * MINUTE  # of a member's absence

    # During it:
    unaware_after: int = 5 * SECOND
    nudge_every: int = MINUTE
    site_expels_after: int = 5 * MINUTE  # of being expellable
    shelter_after_outage: int = MINUTE
    stalled_after: int = 7 * DAY  # with no move, the game is abandoned
    # Short, so that a player cannot save an offer up and accept it once they are losing.
    proposal_lasts: int = 2 * MINUTE
    resume_countdown: int = 2 * MINUTE
    longest_pause: int = 7 * DAY

    # With no clocks, absence makes a player expellable:
    offline_limit: int = 10 * MINUTE
    inactive_limit: int = 30 * MINUTE
    free_to_leave_after: int = HOUR  # with no move


LIVE = Pace(control=None)
