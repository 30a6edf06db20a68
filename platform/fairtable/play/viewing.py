"""The view of a table. Connecting, reconnecting, a move and the API all get it from here."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import orjson
from django.utils import translation
from msgspec import to_builtins

from fairtable.foundation import milliseconds
from fairtable.play.audience import Spectators
from fairtable.play.referee import attention, departures, limits, proposals
from fairtable.play.state import downtime
from fairtable.play.state.snapshot import Occupant, Snapshot
from fairtable.tables.channels import SPECTATORS, keys_for
from fairtable.tables.log import is_for, told, voice_in
from fairtable.tables.models import MOST_STAND_IN_TURNS
from fairtable.tables.typed_words import withholding
from games.contract import MOST_SECRET_BYTES, TABLE_CHAT, Json
from games.messages import from_json
from games.optional import known_to, optional_movers

# Limit: Spectators named at a table | {MOST_NAMED} | The others are counted
MOST_NAMED = 20


class Reader(NamedTuple):
    """All that a view depends on, besides the table and the language. By default, a visitor."""

    seat: int | None = None
    is_member: bool = False
    with_moves: bool = False
    unread: frozenset[int] = frozenset()  # the seats whose typed words are withheld


class Views:
    """A table at one moment, in one language. What its readers share is built and encoded once."""

    def __init__(
        self,
        snapshot: Snapshot,
        presence: Mapping[int, str],
        audience: Spectators,
        now: int,
        language: str,
    ) -> None:
        self._snapshot = snapshot = downtime.given_back(snapshot)
        rules, is_playing = snapshot.terms.rules, snapshot.is_playing
        occupants = snapshot.terms.occupants
        names = [each.member_name or _computer_name(each, language) for each in occupants]
        self._voice = voice_in(language, names)
        self._public = _public_part(snapshot, names, presence, audience, now)
        self._lines = [self._told(line) for line in snapshot.latest_lines]
        self._may_move = optional_movers(rules, snapshot.position) if is_playing else ()
        self._has_own_logs = snapshot.has_secret_sides or (
            is_playing and snapshot.proceedings.private_lines > 0
        )
        if not self._has_own_logs:
            # Last here or first in the own part, so that the bytes do not show which it was.
            self._public |= self._log(None)
        self._opening = orjson.dumps(self._public)[:-1].decode() + ","
        self._texts: dict[Reader, str] = {}
        self._padded_size = 0

    def as_json(self, reader: Reader) -> Json:
        return self._public | self._own_part(reader)

    def as_text(self, reader: Reader) -> str:
        """With secret sides, all are padded to one size, which depends on nothing secret.

        Otherwise whoever shares the players' network could tell the roles by their traffic.
        """
        if reader not in self._texts:
            if self._snapshot.has_secret_sides and not self._padded_size:
                self._padded_size = len(orjson.dumps(self._own_part(Reader()))) + MOST_SECRET_BYTES
            own = orjson.dumps(self._own_part(reader)).ljust(self._padded_size)
            self._texts[reader] = self._opening + own[1:].decode()
        return self._texts[reader]

    def _own_part(self, reader: Reader) -> Json:
        snapshot, seat = self._snapshot, reader.seat
        rules, position, is_playing = snapshot.terms.rules, snapshot.position, snapshot.is_playing
        own = self._log(seat) if self._has_own_logs else {}
        own |= {"you": seat, "game": None, "channels": [], "can_take_back": False}
        if position is not None:
            # A game can stop before its rules end it, and then nothing is left to be remembered.
            shown = rules.view(position, seat) if is_playing else known_to(rules, position, seat)
            own["game"] = withholding(reader.unread, shown)
        if reader.with_moves:
            own["moves"] = []
        if is_playing and seat is not None:
            self._add_for_a_player(own, seat, reader.with_moves)
        elif reader.is_member:
            own["channels"] = [SPECTATORS if is_playing else TABLE_CHAT]
        return own

    def _add_for_a_player(self, own: Json, seat: int, with_moves: bool) -> None:
        snapshot = self._snapshot
        terms, proceedings = snapshot.terms, snapshot.proceedings
        sitting = proceedings.seats[seat]
        if terms.pace.is_turn_based:
            own["own_move_version"] = sitting.own_move_version
        if terms.devices and len(shared := snapshot.device_of(seat)) > 1:
            own["device"] = {"seats": [*shared], "has_secrets": terms.rules.about.has_secrets}
        if sitting.draft is not None:
            own["draft"] = sitting.draft
        if sitting.departure:
            return
        if snapshot.trail:
            own["can_take_back"] = proposals.can_take_back(snapshot, seat)
        own["channels"] = keys = keys_for(seat, proceedings.channels)
        if proceedings.channels:
            own["channel_labels"] = {
                each.key: self._voice.speak(from_json(each.label))
                for each in proceedings.channels
                if each.key in keys
            }
        if not snapshot.is_paused and (sitting.to_move or seat in self._may_move):
            if not sitting.to_move:
                own["may_move"] = True
            if with_moves:
                own["moves"] = [*terms.rules.legal_moves(snapshot.position, seat)]

    def _log(self, seat: int | None) -> Json:
        """A line that is for other seats is not even counted, until the game is over."""
        snapshot, lines = self._snapshot, self._lines
        private = snapshot.proceedings.private_lines
        if private and snapshot.is_playing:
            both = zip(lines, snapshot.latest_lines, strict=True)
            lines = [shown for shown, stored in both if is_for(seat, stored["line"])]
            private = 0 if seat is None else snapshot.proceedings.seats[seat].private_lines
        return {"log_length": snapshot.log_length + private, "log": lines}

    def _told(self, line: Json) -> Json:
        turn, is_over = self._public["turn_number"], not self._snapshot.is_playing
        text, changes = told(line["line"], self._voice, turn, is_over=is_over)
        return {"version": line["version"], "seat": line["seat"], "text": text, **changes}


def _public_part(
    snapshot: Snapshot,
    names: list[str],
    presence: Mapping[int, str],
    audience: Spectators,
    now: int,
) -> Json:
    terms, proceedings = snapshot.terms, snapshot.proceedings
    time = proceedings.table_time(now)
    proposal, taken = proceedings.proposal, proceedings.last_take_back
    return {
        "type": "view",
        "id": terms.table_id,
        "game_key": terms.rules.about.key,
        "options": terms.options,
        "version": snapshot.version,
        "state": snapshot.state,
        "rated": terms.rated,
        "clock": to_builtins(terms.pace.control),
        "pace": to_builtins(terms.pace.turns),
        "progress": 100 if snapshot.result else snapshot.progress,
        "seats": [
            _seat(snapshot, seat, name, side, presence, time)
            for seat, (name, side) in enumerate(zip(names, snapshot.sides_shown(), strict=True))
        ],
        "watchers": audience.total,
        "watcher_names": sorted(audience.names)[:MOST_NAMED],
        "phase_ms": proceedings.phase and _until(proceedings.phase.ends_at, time),
        "paused": snapshot.is_paused,
        "resumes_in_ms": _until(proceedings.resumes_at, now),
        "ready_to_resume": [*proceedings.ready_to_resume],
        "proposal": proposal and {"kind": proposal.kind, "seats": [*proposal.seats]},
        "free_to_leave": limits.is_free_to_leave(snapshot)
        and not departures.is_elo_at_stake(snapshot),
        "stand_in": terms.has_stand_ins,
        "rates_stayers": terms.rated and terms.rates_stayers,
        "can_concede": departures.can_concede(snapshot),
        "can_abandon": proposals.can_abandon(snapshot),
        "last_take_back": taken and {"version": taken.version, "back_to": taken.back_to},
        "seed_hash": terms.seed_hash,
        "turn_number": snapshot.turn_number,
        "ending": snapshot.ending or None,
        "result": snapshot.result
        and {"ranks": [*snapshot.result.ranks], "scores": [*snapshot.result.scores]},
    }


@lru_cache(maxsize=100)
def _computer_name(occupant: Occupant, language: str) -> str:
    with translation.override(language):
        return occupant.name


def _seat(
    snapshot: Snapshot,
    seat: int,
    name: str,
    side: int | None,
    presence: Mapping[int, str],
    time: int,
) -> Json:
    occupant, pace = snapshot.terms.occupants[seat], snapshot.terms.pace
    member_id, control = occupant.member_id, pace.control
    shown: dict[str, Any] = {
        "name": name,
        "member": member_id,
        "side": side,
        "status": limits.status(snapshot, seat, time),
        "presence": "active" if member_id is None else presence.get(member_id, "offline"),
        "clock_ms": control and control.start * 1000,
        "expellable": False,
    }
    if member_id is None:
        shown["level"] = occupant.computer_level
    elif occupant.is_guest:
        shown["guest"] = True
    elif occupant.is_companion:
        shown["companion"] = True
    if not snapshot.proceedings.seats:
        return shown
    sitting = snapshot.proceedings.seats[seat]
    if snapshot.proceedings.phase or (not snapshot.is_anyone_waiting and snapshot.is_playing):
        control = None
    clock_time = sitting.clock_time(time)
    shown["clock_ms"] = control and sitting.clock.remaining(clock_time)
    if control and pace.is_turn_based:
        shown["reserve_ms"] = sitting.clock.reserve_left(clock_time)
    if sitting.holiday and snapshot.is_playing:
        shown["holiday_until"] = milliseconds.as_datetime(sitting.holiday.until).isoformat()
    if sitting.phases_missed:
        shown["phases_missed"] = sitting.phases_missed
    if sitting.departure:
        shown["departure"] = sitting.departure
    if sitting.has_stand_in:
        shown |= {"stand_in": True, "may_return": sitting.may_return and snapshot.is_playing}
        shown["place_counts"] = sitting.may_return and sitting.stand_in_turns <= MOST_STAND_IN_TURNS
    if sitting.awaits_person:
        expellable_at = limits.expellable_at(snapshot, seat)
        shown |= {
            "expellable": limits.has_come(expellable_at, time) and not snapshot.is_paused,
            "move_ms": control and sitting.clock.bar(clock_time, control),
            "expellable_in_ms": _until(expellable_at, time),
            "site_expels_in_ms": _until(limits.site_expels_at(snapshot, seat), time),
            "kept_by": [*sitting.kept_by],
            "nudge_in_ms": _until(attention.next_nudge_at(snapshot, seat), time),
            "asked": sitting.asked,
            "thinking": sitting.answered,
        }
    return shown


def _until(moment: int | None, now: int) -> int | None:
    return None if moment is None else max(0, moment - now)
