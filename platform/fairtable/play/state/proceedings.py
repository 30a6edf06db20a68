"""All that a game stores besides its moves: clocks, statuses, pauses and proposals.

Clocks read table time, which stands still during a pause and while the site is down. So giving
time back to every clock is one addition, to `skipped`. A new field needs a default, because games
in progress were stored without it. A default is not stored, so it must never change.
"""

from typing import Any

from msgspec import Struct, convert

from fairtable.play.state.clock import Clock
from fairtable.tables.channels import OpenChannel
from fairtable.tables.models import Driver
from games.contract import Move
from games.options import Value

PAUSE, ABANDON, CONCEDE, TAKE_BACK = "pause", "abandon", "concede", "take_back"  # proposals
# Each seat is asked on every move, and reading a member of an enum is slow.
PERSON, COMPUTER, NEUTRAL = Driver.PERSON.value, Driver.COMPUTER.value, Driver.NEUTRAL.value


class SeatHoliday(Struct, frozen=True):
    since: int  # table time
    until: int  # site time


class TimeAtMove(Struct, frozen=True, array_like=True):
    """What a clock showed as its seat last moved. A take-back gives it no more."""

    left: int
    bar_used: int


class Sitting(Struct, frozen=True, omit_defaults=True):
    """Moments are in table time."""

    clock: Clock
    driver: str = PERSON
    moved_at_version: int = 0
    called_at_version: int = 0  # when this seat was last called on to move
    departure: str = ""
    departure_order: int | None = None
    left_when_out: bool = False  # which is no departure: the seat keeps its result
    may_return: bool = False  # to take the seat back from its stand-in
    has_returned: bool = False
    stand_in_turns: int = 0
    ran_out_of_time: bool = False
    nudged_at: int | None = None
    may_propose_at: int = 0  # site time
    last_moved_at: int = 0  # site time, of a move that its person made themselves
    own_move_version: int = 0  # after that move
    holiday: SeatHoliday | None = None
    # These three are the person's secret: see referee.automatic.
    lets_site_move: bool = False
    orders: dict[str, Value] = {}
    used_orders: dict[str, tuple[int, Value]] = {}  # each with the version that it answered
    time_at_move: TimeAtMove | None = None  # only at a table with take-backs
    private_lines: int = 0  # how many lines of the log are for this seat and not for all
    phases_missed: int = 0  # in a row
    absent_since: int | None = None  # when those became too many
    moves_not_owed: int = 0  # since it was last called on, or the phase began
    # The rest is about the current move only.
    draft: Move | None = None  # what is played if the phase runs out
    aware: bool = False
    asked: bool = False  # "Are you still thinking?" waits for its answer
    answered: bool = False
    reminders_sent: int = 0
    told_expellable: bool = False
    kept_by: tuple[int, ...] = ()  # the seats that chose to keep waiting
    connected_at: int = 0  # these two are read only at a table with no clocks
    acted_at: int = 0

    @property
    def to_move(self) -> bool:
        return self.clock.since is not None

    @property
    def awaits_person(self) -> bool:
        return self.clock.since is not None and self.driver == PERSON

    @property
    def has_stand_in(self) -> bool:
        return bool(self.departure) and self.driver == COMPUTER

    def clock_time(self, time: int) -> int:
        """The moment at which to read the clock, which stands still during a holiday."""
        return max(self.holiday.since, self.clock.since or 0) if self.holiday else time


class Proposal(Struct, frozen=True):
    kind: str
    seats: tuple[int, ...]
    lapses_at: int  # site time


class TimedPhase(Struct, frozen=True):
    number: int
    began_at_version: int
    ends_at: int  # table time
    computers_wait_until: int | None = None  # for the people. None once that time has come.


class TakenBack(Struct, frozen=True):
    version: int
    back_to: int
    count: int  # of the game's take-backs so far


class Proceedings(Struct, frozen=True, omit_defaults=True):
    seats: tuple[Sitting, ...] = ()
    changed_at: int = 0  # site time
    skipped: int = 0  # site time less table time
    paused_at: int | None = None  # site time
    resumes_at: int | None = None  # site time
    ready_to_resume: tuple[int, ...] = ()
    downtime_counted: int = 0  # see downtime.py
    moved_at: int = 0  # table time
    sheltered_until: int = 0  # table time: nobody is marked or expelled just after an outage
    proposal: Proposal | None = None
    edition: int = 0  # counts the changes that views show
    phase: TimedPhase | None = None
    channels: tuple[OpenChannel, ...] = ()
    private_lines: int = 0  # a table's `log_length` leaves them out
    last_take_back: TakenBack | None = None

    @property
    def taken_back_at(self) -> int:
        return self.last_take_back.version if self.last_take_back else 0

    @property
    def has_someone_gone(self) -> bool:
        return any(sitting.departure for sitting in self.seats)

    def table_time(self, now: int) -> int:
        # Another process's clock may be a little ahead, and time must never run backwards.
        site_time = max(now, self.changed_at) if self.paused_at is None else self.paused_at
        return site_time - self.skipped

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Proceedings":
        return convert(stored, cls)
