"""Working out a change to a game in memory: `judge` gives the referee a draft to edit."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from fairtable.foundation import milliseconds
from fairtable.foundation.background.events import Event
from fairtable.play.state.proceedings import Sitting, TakenBack
from fairtable.play.state.snapshot import Footprint, Snapshot, trail_after
from fairtable.tables.log import is_for
from games.contract import Json, Move, Step
from games.messages import Message, to_json


class MadeMove(Struct, frozen=True):
    version: int
    seat: int
    move: Move
    lines: list[Any]
    took_ms: int


class Change(Struct, frozen=True):
    """All that one action does to a table. It is stored whole or not at all."""

    before: Snapshot
    after: Snapshot
    moves: Sequence[MadeMove]
    remarks: Sequence[Json]  # the lines of the log that are about no move
    events: Sequence[Event]
    take_backs: Sequence[TakenBack]

    @property
    def table_id(self) -> str:
        return self.after.terms.table_id

    @property
    def made_at(self) -> datetime:
        return milliseconds.as_datetime(self.after.proceedings.changed_at)

    @property
    def departed(self) -> list[int]:
        if not self.events:
            return []
        seats = range(len(self.after.proceedings.seats))
        return [s for s in seats if self.after.is_zombie(s) and not self.before.is_zombie(s)]

    @property
    def returned(self) -> list[int]:
        if not self.remarks:
            return []
        seats = range(len(self.after.proceedings.seats))
        return [s for s in seats if self.before.is_zombie(s) and not self.after.is_zombie(s)]


class Draft:
    """Each step puts a new snapshot in the place of the last, so read `snapshot` after the step."""

    def __init__(self, before: Snapshot, now: int) -> None:
        self.before = self.snapshot = before
        self.now = max(now, before.proceedings.changed_at)
        self._moves: tuple[MadeMove, ...] = ()
        self._lines: tuple[Json, ...] = ()
        self._events: tuple[Event, ...] = ()
        self._take_backs: tuple[TakenBack, ...] = ()
        self._looks_as_before = before  # the latest snapshot whose views are those of `before`

    @property
    def table_id(self) -> str:
        return self.snapshot.terms.table_id

    @property
    def time(self) -> int:
        """Table time."""
        return self.snapshot.proceedings.table_time(self.now)

    def seat(self, seat: int) -> Sitting:
        return self.snapshot.proceedings.seats[seat]

    def set(self, **changes: Any) -> None:
        self.snapshot = replace(self.snapshot, **changes)

    def set_proceedings(self, **changes: Any) -> None:
        self.snapshot = replace(
            self.snapshot, proceedings=replace(self.snapshot.proceedings, **changes)
        )

    def set_seat(self, seat: int, **changes: Any) -> None:
        seats = self.snapshot.proceedings.seats
        self.set_proceedings(
            seats=(*seats[:seat], replace(seats[seat], **changes), *seats[seat + 1 :])
        )

    def set_seat_unseen(self, seat: int, **changes: Any) -> None:
        """For what no view shows, so that nobody is sent the same view again."""
        looked_as_before = self.snapshot is self._looks_as_before
        self.set_seat(seat, **changes)
        if looked_as_before:
            self._looks_as_before = self.snapshot

    def add_move(self, seat: int, move: Move, step: Step[Any], took_ms: int) -> None:
        version, lines = self.snapshot.version + 1, [to_json(message) for message in step.log]
        was, rules = self.snapshot, self.snapshot.terms.rules
        left = was.trail
        if was.terms.has_take_backs:
            made = Footprint(version, seat, step.completes, was.position)
            left = trail_after(left, rules, made, step.state)
        self.set(
            version=version, position=step.state, progress=rules.progress(step.state), trail=left
        )
        self._moves += (MadeMove(version, seat, move, lines, took_ms),)
        self._lines += tuple({"version": version, "seat": seat, "line": line} for line in lines)
        for message in step.log:
            if message.readers is not None:
                self.set_proceedings(private_lines=self.snapshot.proceedings.private_lines + 1)
                for reader in {*message.readers}:
                    self.set_seat(reader, private_lines=self.seat(reader).private_lines + 1)

    def go_back(self, steps: int) -> None:
        """To the position before the last so many moves of the trail, under a new version."""
        was = self.snapshot
        first, last = was.trail[-steps], was.proceedings.last_take_back
        taken = TakenBack(was.version + 1, first.version - 1, 1 + (last.count if last else 0))
        self.set(
            version=taken.version,
            position=first.position,
            progress=was.terms.rules.progress(first.position),
            trail=was.trail[:-steps],
        )
        self.set_proceedings(last_take_back=taken)
        self._take_backs += (taken,)

    def remark(self, message: Message) -> None:
        self._lines += ({"version": self.snapshot.version, "seat": None, "line": to_json(message)},)

    def record(self, event: Event) -> None:
        self._events += (event,)

    def attempt(self, edit: "Edit") -> None:
        """An edit that raises leaves no trace, so several can share a change."""
        kept = self.snapshot, self._looks_as_before
        added = self._moves, self._lines, self._events, self._take_backs
        try:
            edit(self)
        except Exception:
            self.snapshot, self._looks_as_before = kept
            self._moves, self._lines, self._events, self._take_backs = added
            raise

    def as_change(self) -> Change | None:
        snapshot = self.snapshot
        if snapshot is self.before and not self._lines and not self._events:
            return None
        shows = snapshot is not self._looks_as_before or bool(self._lines)
        edition = snapshot.proceedings.edition + shows
        # Lines for some seats must not show in the others' views, even by displacing earlier ones.
        public = sum(is_for(None, each["line"]) for each in self._lines)
        after = replace(
            snapshot,
            revision=snapshot.revision + 1,
            proceedings=replace(snapshot.proceedings, changed_at=self.now, edition=edition),
            log_length=snapshot.log_length + public,
            latest_lines=[*(() if public else snapshot.latest_lines), *self._lines],
        )
        remarks = [each for each in self._lines if each["seat"] is None]
        return Change(self.before, after, self._moves, remarks, self._events, self._take_backs)


Edit: TypeAlias = Callable[[Draft], None]
SeatEdit: TypeAlias = Callable[[Draft, int], None]


def judge(snapshot: Snapshot, edit: Edit, now: int) -> Change | None:
    """What the edit changes, or None if nothing. It raises Refused, and stores nothing."""
    draft = Draft(snapshot, now)
    edit(draft)
    return draft.as_change()


def if_seated(member_id: int, edit: SeatEdit) -> Edit:
    """It does nothing unless the game goes on, and the member has or had a seat in it."""

    def at_the_seat(draft: Draft) -> None:
        seat = draft.snapshot.seat_of(member_id)
        if seat is not None and draft.snapshot.is_playing:
            edit(draft, seat)

    return at_the_seat
