"""A table at one revision, as an immutable value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from typing import Any, NamedTuple, TypeAlias

from django.utils.translation import gettext as _
from msgspec import Struct

from fairtable.foundation.refused import Refused
from fairtable.play.state.proceedings import COMPUTER, PERSON, Proceedings
from fairtable.tables.models import Origin, TableState, computer_name
from fairtable.tables.speeds import Pace
from games.abilities import abilities_of
from games.contract import AnyGame, Completes, Result
from games.optional import can_be_taken_back, seats_out, sides_at_the_end, turn_number
from games.options import Options

# Limit: How far moves can be taken back | {LONGEST_TRAIL} moves
LONGEST_TRAIL = 40


class Footprint(NamedTuple):
    version: int  # after the move
    seat: int
    completes: Completes
    position: Any  # before it


# The latest moves that could be taken back. It is not stored: replaying the moves gives it.
Trail: TypeAlias = tuple[Footprint, ...]


def trail_after(trail: Trail, rules: AnyGame, made: Footprint, position: Any) -> Trail:
    if not can_be_taken_back(rules, made.position, position):
        return ()
    return (*trail[1 - LONGEST_TRAIL :], made)


@dataclass(frozen=True, slots=True)
class Occupant:
    member_id: int | None  # for a companion, that of the member whose device they play on
    member_name: str
    computer_number: int | None
    computer_level: str
    is_program: bool
    side: int | None = None
    is_guest: bool = False
    is_companion: bool = False

    @property
    def name(self) -> str:
        return self.member_name or computer_name(self.computer_number or 0)


@dataclass(frozen=True, slots=True)
class Terms:
    """What stays the same from a game's first move to its last."""

    table_id: str
    rules: AnyGame
    options: Options
    pace: Pace
    origin: str
    private: bool
    rated: bool
    has_stand_ins: bool
    rates_stayers: bool
    rates_after_leaving: bool
    was_restored: bool
    has_take_backs: bool
    seed_hash: str | None
    occupants: tuple[Occupant, ...]
    # By member, for those with companions: the seats on that device, the member's own first.
    devices: Mapping[int | None, tuple[int, ...]]


class Snapshot(Struct, frozen=True, dict=True):
    terms: Terms
    revision: int
    version: int
    state: str
    position: Any  # the game's own state; None before the start
    progress: int
    proceedings: Proceedings
    log_length: int
    latest_lines: list[dict[str, Any]]
    ending: str = ""
    result: Result | None = None
    trail: Trail = ()  # only at a table with take-backs

    @property
    def pace(self) -> Pace:
        return self.terms.pace

    @cached_property
    def is_playing(self) -> bool:
        return self.state == TableState.PLAYING

    @property
    def is_paused(self) -> bool:
        return self.proceedings.paused_at is not None

    @cached_property
    def is_anyone_waiting(self) -> bool:
        """Computer players do not mind waiting, nor do those who share a device.

        The rest of a tournament does.
        """
        devices = {self.terms.occupants[seat].member_id for seat in self.people_playing()}
        return len(devices) > 1 or self.terms.origin == Origin.TOURNAMENT

    @cached_property
    def has_secret_sides(self) -> bool:
        """Whether they are still secret."""
        return self.is_playing and abilities_of(self.terms.rules).has_secret_sides

    @property
    def turn_number(self) -> int | None:
        """For a game whose log shows some details only for a while."""
        return None if self.position is None else turn_number(self.terms.rules, self.position)

    def seat_of(self, member_id: int | None) -> int | None:
        """On a shared device, the seat of whoever should be holding it now."""
        if member_id in self.terms.devices:
            return self._holding(self.terms.devices[member_id])
        if member_id is not None:
            for seat, occupant in enumerate(self.terms.occupants):
                if occupant.member_id == member_id:
                    return seat
        return None

    def _holding(self, shared: tuple[int, ...]) -> int:
        if not self.is_playing:
            return shared[0]
        seats = self.proceedings.seats
        due = [seat for seat in shared if seats[seat].to_move]
        return min(due) if due else max(shared, key=lambda seat: seats[seat].moved_at_version)

    def device_of(self, seat: int) -> tuple[int, ...]:
        """The seats that are played where this one is. They agree, leave and return as one."""
        return self.terms.devices.get(self.terms.occupants[seat].member_id) or (seat,)

    def is_only_device(self, seat: int) -> bool:
        """Whether there is nobody elsewhere to ask."""
        return {*self.people_playing()} <= {*self.device_of(seat)}

    def is_zombie(self, seat: int) -> bool:
        return bool(self.proceedings.seats and self.proceedings.seats[seat].departure)

    def has_moved(self, seat: int | None, since_version: int) -> bool:
        seats = self.proceedings.seats
        if seat is None or not seats:
            return False
        # A second tap is not the next player's.
        if self.terms.devices and not seats[seat].departure:
            return any(seats[s].moved_at_version > since_version for s in self.device_of(seat))
        return seats[seat].moved_at_version > since_version

    def still_playing(self) -> list[int]:
        return [
            seat for seat, sitting in enumerate(self.proceedings.seats) if not sitting.departure
        ]

    def people_playing(self) -> list[int]:
        seats = enumerate(self.proceedings.seats)
        return [seat for seat, sitting in seats if sitting.driver == PERSON]

    def is_out(self, seat: int) -> bool:
        """By the game's own rules, as a dead player is in Werewolf. So are all on its device."""
        return {*self.device_of(seat)} <= {*seats_out(self.terms.rules, self.position)}

    def people_in_play(self) -> list[int]:
        return [seat for seat in self.people_playing() if not self.is_out(seat)]

    def sides_shown(self) -> Sequence[int | None]:
        """By seat. Before the start, those that were chosen. Secret ones wait for the end."""
        if self.position is None or self.is_playing:
            return [occupant.side for occupant in self.terms.occupants]
        return sides_at_the_end(self.terms.rules, self.position, len(self.terms.occupants))

    def partners_of(self, seat: int) -> list[int]:
        """In a game with fixed sides."""
        about, seats = self.terms.rules.about, range(len(self.terms.occupants))
        if not about.sides:
            return []
        return [s for s in seats if s != seat and about.side_of(s) == about.side_of(seat)]

    def people_to_move(self) -> list[int]:
        seats = enumerate(self.proceedings.seats)
        return [seat for seat, each in seats if each.awaits_person]

    def computers_to_move(self) -> list[int]:
        if not self.is_playing or self.is_paused:
            return []
        phase = self.proceedings.phase
        if phase and phase.computers_wait_until and self.people_to_move():
            return []
        seats = enumerate(self.proceedings.seats)
        return [seat for seat, each in seats if each.to_move and each.driver == COMPUTER]

    def turn_awaited(self, seat: int) -> int | None:
        """While the game waits for the seat's person, the version at which it began to."""
        if self.is_playing and not self.is_paused and seat in self.people_to_move():
            return self.proceedings.seats[seat].called_at_version
        return None

    def computer_to_move(self) -> int | None:
        return next(iter(self.computers_to_move()), None)

    def player_seat(self, member_id: int) -> int:
        """The seat of a member who may act in this game."""
        seat = self.seat_of(member_id)
        if seat is None:
            raise Refused("not_seated", _("You have no seat at this table."), HTTPStatus.FORBIDDEN)
        if self.state == TableState.OPEN:
            raise Refused("not_started", _("The game has not started yet."))
        if not self.is_playing:
            raise Refused("game_over", _("This game is over."))
        if self.is_zombie(seat):
            raise Refused("zombie", _("You are no longer in this game."), HTTPStatus.FORBIDDEN)
        return seat

    def require_running(self) -> None:
        if self.is_paused:
            raise Refused("paused", _("The game is paused."))
