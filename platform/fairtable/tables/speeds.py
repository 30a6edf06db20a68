"""How much time a table gives, and how long it waits for its players."""

from dataclasses import dataclass, replace

from django.db import models
from django.utils.translation import gettext_lazy as _

from fairtable.foundation.milliseconds import DAY, HOUR, MINUTE, SECOND

# Limit: Holidays | {HOLIDAY_DAYS_A_YEAR} days in each calendar year
HOLIDAY_DAYS_A_YEAR = 30
LONE_PLAYER_AWAITED_FOR = 30 * DAY
TURN_BASED_TABLE_WAITS = 28 * DAY
TURN_BASED_THUMBS_SEALED_FOR = 7 * DAY
TURN_BASED_LONGEST_PAUSE = 60 * DAY


class Speed(models.TextChoices):
    FAST = "fast", _("Fast")
    NORMAL = "normal", _("Normal")
    SLOW = "slow", _("Slow")
    NONE = "none", _("No clocks")
    CUSTOM = "custom", _("Custom")
    DAY = "day", _("A day a turn")
    THREE_DAYS = "three_days", _("Three days a turn")
    WEEK = "week", _("A week a turn")


@dataclass(frozen=True, slots=True)
class TimeControl:
    """In seconds."""

    start: int
    increment: int  # added after each turn
    move: int  # the limit for one move
    overdraft: int  # how far a clock may go below zero before its player can be expelled


CONTROLS = {
    Speed.FAST: TimeControl(start=180, increment=30, move=120, overdraft=180),
    Speed.NORMAL: TimeControl(start=240, increment=45, move=180, overdraft=240),
    Speed.SLOW: TimeControl(start=360, increment=75, move=300, overdraft=300),
}
# Limit: A figure of a table's own clock | {LONGEST_FIGURE} seconds
LONGEST_FIGURE = 3600


@dataclass(frozen=True, slots=True)
class TurnLimits:
    """The clocks of a turn-based game, in seconds."""

    turn: int
    reserve: int  # for the whole game; a turn that takes longer draws on it

    def as_control(self) -> TimeControl:
        """The nearest live clock, for programs that know no other."""
        both = self.turn + self.reserve
        return TimeControl(start=both, increment=0, move=both, overdraft=0)


_DAY = 24 * 3600
TURN_LIMITS: dict[str, TurnLimits] = {
    Speed.DAY: TurnLimits(turn=_DAY, reserve=3 * _DAY),
    Speed.THREE_DAYS: TurnLimits(turn=3 * _DAY, reserve=6 * _DAY),
    Speed.WEEK: TurnLimits(turn=7 * _DAY, reserve=7 * _DAY),
}
# Limit: A table's own turn-based pace | {LONGEST_TURN:seconds} for a turn, and
#   {LONGEST_RESERVE:seconds} in reserve
LONGEST_TURN = 30 * _DAY
LONGEST_RESERVE = 90 * _DAY


@dataclass(frozen=True, slots=True)
class Pace:
    """Spans are in milliseconds. The defaults are those of live play."""

    control: TimeControl | None
    turns: TurnLimits | None = None  # only in turn-based play

    # Before a live game:
    ready_for: int = 2 * MINUTE  # a member who last confirmed longer ago is called back
    call_back_lasts: int = 2 * MINUTE
    role_passes_after: int = 2 * MINUTE  # of the administrator's absence
    seat_freed_after: int = 10 * MINUTE  # of a member's absence

    # During a game:
    unaware_after: int = 5 * SECOND
    nudge_every: int = MINUTE
    site_expels_after: int = 5 * MINUTE  # of being expellable
    shelter_after_outage: int = MINUTE
    shelter_after_take_back: int = 10 * SECOND
    stalled_after: int = 7 * DAY  # with no move, the game is abandoned
    # Short, so that a player cannot save an offer up and accept it once they are losing.
    proposal_lasts: int = 2 * MINUTE
    propose_again_after: int = 5 * MINUTE  # once a player's proposal has failed
    resume_countdown: int = 2 * MINUTE
    longest_pause: int = 7 * DAY

    # With no clocks, absence makes a player expellable:
    offline_limit: int = 10 * MINUTE
    inactive_limit: int = 30 * MINUTE

    thumbs_sealed_for: int = HOUR

    @classmethod
    def turn_based(cls, turns: TurnLimits) -> "Pace":
        turn = turns.turn * SECOND
        return cls(
            turns.as_control(),
            turns,
            unaware_after=turn // 2,
            nudge_every=min(turn, DAY),
            site_expels_after=turn,
            shelter_after_take_back=turn // 24,
            # Only a table that chose to keep waiting for someone can get this far.
            stalled_after=2 * turn + turns.reserve * SECOND + 30 * DAY,
            proposal_lasts=max(turn, LIVE.proposal_lasts),
            propose_again_after=max(turn, LIVE.propose_again_after),
            resume_countdown=min(turn, DAY),
            longest_pause=TURN_BASED_LONGEST_PAUSE,
            thumbs_sealed_for=TURN_BASED_THUMBS_SEALED_FOR,
        )

    @property
    def is_turn_based(self) -> bool:
        return self.turns is not None

    def for_lone_player(self) -> "Pace":
        """Computer players do not mind waiting, so there are no clocks."""
        waits = LONE_PLAYER_AWAITED_FOR
        return replace(self, control=None, stalled_after=waits, longest_pause=waits)


LIVE = Pace(control=None)
