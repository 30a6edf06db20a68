"""One seat's clock: a value that is handed the time, in milliseconds."""

from msgspec import Struct

from fairtable.core.milliseconds import SECOND
from fairtable.matches.speeds import TimeControl
from games.contract import Completes

MOST_STARTS_HELD = 2
ASIDES_TO_A_TURN = 3


class Clock(Struct, frozen=True):
    banked: int  # what it showed when it last started or stopped; may be below zero
    since: int | None = None  # when the current move began; None while it is stopped
    bar_since: int | None = None  # when the move's bar was last full

    @classmethod
    def full(cls, control: TimeControl | None) -> "Clock":
        return cls(control.start * SECOND if control else 0)

    def elapsed(self, now: int) -> int:
        return 0 if self.since is None else now - self.since

    def remaining(self, now: int) -> int:
        return self.banked - self.elapsed(now)

    def bar(self, now: int, control: TimeControl) -> int | None:
        if self.bar_since is None:
            return None
        return max(0, control.move * SECOND - (now - self.bar_since))

    def runs_out_at(self) -> int | None:
        """The first moment at which it is below zero."""
        return None if self.since is None else self.since + self.banked + 1

    def expellable_at(self, control: TimeControl) -> int | None:
        out_at = self.runs_out_at()
        if out_at is None or self.bar_since is None:
            return None
        return min(self.bar_since + control.move * SECOND, out_at + control.overdraft * SECOND)

    def started(self, now: int) -> "Clock":
        return self if self.since is not None else Clock(self.banked, now, now)

    def stopped(self, now: int, control: TimeControl | None, completes: Completes) -> "Clock":
        if control is None:
            return Clock(0)
        most = MOST_STARTS_HELD * control.start * SECOND
        return Clock(min(most, self.remaining(now) + _earned(control, completes)))

    def refilled(self, now: int) -> "Clock":
        """The bar is full again, unless the clock is below zero."""
        if self.since is None or self.remaining(now) < 0:
            return self
        return Clock(self.banked, self.since, now)


def _earned(control: TimeControl, completes: Completes) -> int:
    match completes:
        case Completes.TURN:
            return control.increment * SECOND
        case Completes.ASIDE:
            return control.increment * SECOND // ASIDES_TO_A_TURN
        case Completes.NOTHING:
            return 0
