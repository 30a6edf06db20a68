"""What can happen at a table. An ordinary move at a live table is no event."""

from dataclasses import dataclass
from enum import StrEnum

from fairtable.foundation.background.events import Event


@dataclass(frozen=True)
class AtATable(Event):
    table_id: str


class GameStarted(AtATable):
    pass


class GameEnded(AtATable):
    """It was finished or abandoned."""


class TableSetAside(AtATable):
    pass


@dataclass(frozen=True)
class AtASeat(AtATable):
    seat: int


class Nudged(AtASeat):
    """In a turn-based game, the seat was asked "Are you still thinking?"."""


class ResumeAsked(AtASeat):
    pass


class PlayerDeparted(AtASeat):
    pass


class Standstill(StrEnum):
    PAUSE = "pause"
    HOLIDAY = "holiday"


@dataclass(frozen=True)
class TurnBegan(AtASeat):
    """In a turn-based game."""

    version: int
    after: str = ""  # a `Standstill`, if the turn is an old one whose clock runs again


class Urgency(StrEnum):
    REMINDER = "reminder"
    LAST_WARNING = "last_warning"
    EXPELLABLE = "expellable"


@dataclass(frozen=True)
class TimeRunningOut(AtASeat):
    """In a turn-based game, for the turn that began at that version."""

    version: int
    urgency: str


@dataclass(frozen=True)
class ProposalMade(AtASeat):
    kind: str


@dataclass(frozen=True)
class ProposalFailed(AtASeat):
    """In a turn-based game, the seat's proposal was declined or lapsed."""

    kind: str


@dataclass(frozen=True)
class HolidayChanged(Event):
    member_id: int
