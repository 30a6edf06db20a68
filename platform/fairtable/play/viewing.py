"""The view of a table. Connecting, reconnecting, a move and the API all get it from here."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.utils import translation

from fairtable.matches.log import voice_in
from fairtable.play.referee import departures, limits, nudges
from fairtable.play.round import Round, Sitter
from games.contract import Json
from games.messages import from_json


def public_part(round: Round, presence: Mapping[int, str], now: int, language: str) -> Json:
    """What everyone who reads this language sees alike."""
    setting, timing = round.setting, round.timing
    time = timing.table_time(now)
    names = tuple(s.member_name or _computer_name(s, language) for s in setting.sitters)
    speaker = voice_in(language, names)
    control, proposal = setting.control, timing.proposal
    return {
        "type": "view",
        "id": setting.table_id,
        "game_key": setting.rules.about.key,
        "version": round.version,
        "state": round.state,
        "rated": setting.rated,
        "clock": control
        and {
            "start": control.start,
            "increment": control.increment,
            "move": control.move,
            "overdraft": control.overdraft,
        },
        "progress": _progress(round),
        "seats": [_seat(round, seat, name, presence, time) for seat, name in enumerate(names)],
        "paused": round.is_paused,
        "resumes_in_ms": _until(timing.resumes_at, now),
        "proposal": proposal and {"kind": proposal.kind, "seats": [*proposal.seats]},
        "free_to_leave": limits.has_come(limits.free_to_leave_at(round), time),
        "can_concede": departures.can_concede(round),
        "seed_hash": setting.seed_hash,
        "log_length": round.log_length,
        "log": [
            {
                "version": x["version"],
                "seat": x["seat"],
                "text": speaker.speak(from_json(x["line"])),
            }
            for x in round.latest_lines
        ],
        "ending": round.ending or None,
        "result": round.result
        and {"ranks": [*round.result.ranks], "scores": [*round.result.scores]},
    }


def own_part(round: Round, seat: int | None, *, with_moves: bool) -> Json:
    rules, position = round.setting.rules, round.position
    own: Json = {"you": seat, "game": None if position is None else rules.view(position, seat)}
    if with_moves:
        may_move = seat is not None and round.is_playing and not round.is_paused
        own["moves"] = []
        if seat is not None and may_move and round.timing.seats[seat].to_move:
            own["moves"] = [*rules.legal_moves(position, seat)]
    return own


@lru_cache(maxsize=100)
def _computer_name(sitter: Sitter, language: str) -> str:
    with translation.override(language):
        return sitter.name


def _progress(round: Round) -> int:
    if round.result:
        return 100
    return 0 if round.position is None else round.setting.rules.progress(round.position)


def _seat(round: Round, seat: int, name: str, presence: Mapping[int, str], time: int) -> Json:
    member_id, control = round.setting.sitters[seat].member_id, round.setting.control
    shown: dict[str, Any] = {
        "name": name,
        "member": member_id,
        "status": limits.status(round, seat, time),
        "presence": "active" if member_id is None else presence.get(member_id, "offline"),
        "clock_ms": control and control.start * 1000,
        "expellable": False,
    }
    if not round.timing.seats:
        return shown
    timing = round.timing.seats[seat]
    shown["clock_ms"] = control and timing.clock.remaining(time)
    if timing.departure:
        shown["departure"] = timing.departure
    if timing.to_move and member_id is not None:
        expellable_at = limits.expellable_at(round, seat)
        shown |= {
            "expellable": limits.has_come(expellable_at, time) and not round.is_paused,
            "move_ms": control and timing.clock.bar(time, control),
            "expellable_in_ms": _until(expellable_at, time),
            "site_expels_in_ms": _until(limits.site_expels_at(round, seat), time),
            "kept_by": [*timing.kept_by],
            "nudge_in_ms": _until(nudges.next_nudge_at(round, seat), time),
            "asked": timing.asked,
            "thinking": timing.answered,
        }
    return shown


def _until(moment: int | None, now: int) -> int | None:
    return None if moment is None else max(0, moment - now)
