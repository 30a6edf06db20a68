"""A change to a round, worked out in memory and then stored whole or not at all."""

from dataclasses import dataclass
from typing import Any, TypeVar

from fairtable.play.snapshot import Snapshot
from fairtable.play.timing import SeatTiming
from games.contract import Move
from games.messages import Message, to_json

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class MadeMove:
    version: int
    seat: int
    move: Move
    lines: list[Any]
    took_ms: int


def _altered(value: Value, changes: dict[str, Any]) -> Value:
    """As `dataclasses.replace`, in a fraction of its time. A move makes many such copies."""
    assert changes.keys() <= vars(value).keys()
    copy = object.__new__(type(value))
    vars(copy).update(vars(value), **changes)
    return copy


class Draft:
    def __init__(self, before: Snapshot, now: int) -> None:
        self.before = before
        self.snapshot = _altered(before, {})
        self.now = max(now, before.timing.changed_at)
        self.moves: list[MadeMove] = []
        self.remarks: list[tuple[int, Any]] = []
        self.lines: list[dict[str, Any]] = []
        self.departed: list[int] = []
        self.shows = True  # False when no view would differ
        self.needed = True  # False when there turned out to be nothing to do

    @property
    def table_id(self) -> str:
        return self.snapshot.terms.table_id

    @property
    def time(self) -> int:
        """Table time."""
        return self.snapshot.timing.table_time(self.now)

    def seat(self, seat: int) -> SeatTiming:
        return self.snapshot.timing.seats[seat]

    def set_timing(self, **changes: Any) -> None:
        self.snapshot.timing = _altered(self.snapshot.timing, changes)

    def put_seat(self, seat: int, timing: SeatTiming) -> None:
        seats = self.snapshot.timing.seats
        self.set_timing(seats=(*seats[:seat], timing, *seats[seat + 1 :]))

    def set_seat(self, seat: int, **changes: Any) -> None:
        self.put_seat(seat, _altered(self.seat(seat), changes))

    def add_move(self, seat: int, move: Move, log: list[Message], took_ms: int) -> None:
        self.snapshot.version += 1
        lines = [to_json(message) for message in log]
        self.moves.append(MadeMove(self.snapshot.version, seat, move, lines, took_ms))
        self.lines += [{"version": self.snapshot.version, "seat": seat, "line": x} for x in lines]

    def remark(self, message: Message) -> None:
        line = to_json(message)
        self.remarks.append((self.snapshot.version, line))
        self.lines.append({"version": self.snapshot.version, "seat": None, "line": line})

    def seal(self) -> Snapshot:
        self.snapshot.revision += 1
        self.set_timing(changed_at=self.now, edition=self.snapshot.timing.edition + self.shows)
        if self.lines:
            self.snapshot.log_length += len(self.lines)
            self.snapshot.latest_lines = self.lines
        return self.snapshot
