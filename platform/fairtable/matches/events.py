"""What can happen at a table. An ordinary move at a live table is no event."""

from dataclasses import dataclass

from fairtable.background.events import Event


@dataclass(frozen=True)
class GameStarted(Event):
    table_id: str


@dataclass(frozen=True)
class PlayerDeparted(Event):
    table_id: str
    seat: int


@dataclass(frozen=True)
class GameEnded(Event):
    """It was finished or abandoned."""

    table_id: str


@dataclass(frozen=True)
class TableSetAside(Event):
    table_id: str
