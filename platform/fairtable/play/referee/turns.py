"""Making moves, and passing the turn."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused
from fairtable.play.referee import automatic, endings, holidays, limits, phases
from fairtable.play.state.clock import Clock
from fairtable.play.state.draft import Draft
from fairtable.play.state.proceedings import (
    COMPUTER,
    NEUTRAL,
    PERSON,
    TAKE_BACK,
    Proceedings,
    Sitting,
    TimeAtMove,
)
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.channels import OpenChannel
from fairtable.tables.events import GameStarted
from fairtable.tables.log import voice
from fairtable.tables.models import CannotBePlayed, Ending
from games.abilities import abilities_of
from games.contract import Completes, IllegalMove, Move
from games.messages import Player, say
from games.optional import chat_channels

log = logging.getLogger(__name__)

# Limit: Moves that are not owed, such as changes of a vote | {MOST_NOT_OWED} in a turn or phase
MOST_NOT_OWED = 30
MOST_MOVES_TO_END_A_PHASE = 1000  # an installed game's phase might never end


def begin(
    draft: Draft,
    holidays_until: Mapping[int, int],
    downtime: int,
    made: Sequence[tuple[int, Move]] = (),
) -> None:
    """`holidays_until` is by member, and `downtime` is the site's total so far.

    `made` are the moves of an earlier game that this one goes on from.
    """
    terms = draft.snapshot.terms
    drivers = (PERSON if each.member_id else COMPUTER for each in terms.occupants)
    seats = tuple(
        Sitting(Clock.full(terms.pace.control, terms.pace.turns), driver) for driver in drivers
    )
    draft.set(
        proceedings=Proceedings(
            seats, changed_at=draft.now, moved_at=draft.now, downtime_counted=downtime
        )
    )
    draft.remark(say("The game begins."))
    draft.record(GameStarted(draft.table_id))
    rules = terms.rules
    for seat, move in made:
        draft.add_move(seat, move, rules.apply(draft.snapshot.position, seat, move), took_ms=0)
    if made:
        draft.remark(say("The moves so far were taken from an earlier game."))
    for seat, occupant in enumerate(terms.occupants):
        if until := holidays_until.get(occupant.member_id or 0):
            holidays.start(draft, seat, until)
    phases.follow(draft)
    go_on(draft)


def move(draft: Draft, seat: int, version: int, move: Move) -> None:
    _require_current(draft.snapshot, seat, version)
    holidays.end(draft, seat)
    sitting = draft.seat(seat)
    clock = sitting.clock
    if not sitting.to_move:
        if sitting.moves_not_owed >= MOST_NOT_OWED:
            message = _("You have changed your mind %(most)s times. Your last choice stands.")
            raise Refused("too_many", message % {"most": MOST_NOT_OWED})
        draft.set_seat(seat, moves_not_owed=sitting.moves_not_owed + 1)
    phases.note_present(draft, seat)
    with _refusing_if_illegal(draft.snapshot, seat, move):
        completes = _make(draft, seat, move)
    version = draft.snapshot.version
    try:
        go_on(draft, just_moved=seat)
    except Exception as fault:
        log.exception("The rules failed after a move at table %s", draft.table_id)
        raise CannotBePlayed from fault
    turns = draft.snapshot.pace.turns
    has_more_to_do = draft.seat(seat).to_move and draft.snapshot.version == version
    is_on_own_clock = turns and not draft.snapshot.proceedings.phase
    if turns and is_on_own_clock and has_more_to_do and completes == Completes.NOTHING:
        draft.set_seat(seat, clock=clock.within_the_turn(draft.time, turns))


def leave_draft(draft: Draft, seat: int, version: int, move: Move) -> None:
    _require_current(draft.snapshot, seat, version)
    phases.note_present(draft, seat)
    with _refusing_if_illegal(draft.snapshot, seat, move):
        phases.leave_draft(draft, seat, move)


def end_phase(draft: Draft) -> None:
    """Its time is up, so the site moves for each seat that has not."""
    snapshot, rules = draft.snapshot, draft.snapshot.terms.rules
    seats, phase = snapshot.proceedings.seats, snapshot.proceedings.phase
    silent = [s for s in snapshot.people_to_move() if seats[s].draft is None]
    if silent:
        draft.remark(say("Time is up for %(players)s.", players=[Player(s) for s in silent]))
    for seat in silent:
        if not seats[seat].holiday:
            phases.note_missed(draft, seat)
    for _move in range(MOST_MOVES_TO_END_A_PHASE):
        due = rules.to_move(draft.snapshot.position)
        if not due or draft.snapshot.proceedings.phase != phase:
            go_on(draft)
            return
        _make(draft, due[0], phases.last_moment_move(draft.snapshot, due[0]), by_site=True)
    log.error("The rules never end a phase at table %s", draft.table_id)
    raise CannotBePlayed


def _require_current(snapshot: Snapshot, seat: int, version: int) -> None:
    """The other seats' moves make none stale, or all could not move at once."""
    snapshot.require_running()
    is_old = snapshot.has_moved(seat, version) or phases.began_after(snapshot, version)
    if is_old or not snapshot.proceedings.taken_back_at <= version <= snapshot.version:
        raise Refused("stale", _("The game has moved on. Please choose again."))


@contextmanager
def _refusing_if_illegal(snapshot: Snapshot, seat: int, move: Move) -> Iterator[None]:
    try:
        yield
    except IllegalMove as illegal:
        names = [occupant.name for occupant in snapshot.terms.occupants]
        raise Refused("illegal", voice(names).speak(illegal.reason)) from None
    except Refused:
        raise
    except Exception as fault:
        log.exception("The rules failed on a move at table %s", snapshot.terms.table_id)
        if _is_unlisted(snapshot, seat, move):
            raise Refused("illegal", _("That move is not allowed now.")) from fault
        raise CannotBePlayed from fault


def _is_unlisted(snapshot: Snapshot, seat: int, move: Move) -> bool:
    """Rules that raise on junk must not let a player who is losing stop the game with it."""
    try:
        return move not in snapshot.terms.rules.legal_moves(snapshot.position, seat)
    except Exception:
        return False


def go_on(draft: Draft, just_moved: int | None = None) -> None:
    """Make the moves that need nobody, then start the clocks or end the game."""
    rules = draft.snapshot.terms.rules
    while to_move := rules.to_move(draft.snapshot.position):
        zombie = next((s for s in to_move if draft.seat(s).driver == NEUTRAL), None)
        if draft.snapshot.is_paused:
            break
        if zombie is not None:
            _make(draft, zombie, rules.neutral_move(draft.snapshot.position, zombie))
        elif asked_for := automatic.take_next(draft):
            _make(draft, *asked_for, by_site=True)
        else:
            break
    if not to_move:
        endings.finish(draft, Ending.PLAYED_OUT)
        return
    if abilities_of(rules).has_channels:
        channels = chat_channels(rules, draft.snapshot.position)
        draft.set_proceedings(channels=tuple(map(OpenChannel.of, channels)))
    for seat, sitting in enumerate(draft.snapshot.proceedings.seats):
        if seat in to_move and not sitting.to_move and sitting.driver != NEUTRAL:
            call_on(draft, seat, aware=seat == just_moved)
        elif sitting.to_move and seat not in to_move:
            endings.stop_clock(draft, seat, Completes.NOTHING)


def mark_if_late(draft: Draft, seat: int) -> None:
    if limits.has_come(limits.marked_at(draft.snapshot, seat), draft.time):
        draft.set_seat(seat, ran_out_of_time=True)
        draft.remark(say("%(player)s is out of time.", player=Player(seat)))


def _make(draft: Draft, seat: int, move: Move, *, by_site: bool = False) -> Completes:
    snapshot, rules = draft.snapshot, draft.snapshot.terms.rules
    step = rules.apply(snapshot.position, seat, move)
    mark_if_late(draft, seat)
    # An outage counts from the last heartbeat, so a little more may come back than has passed.
    took_ms = max(0, draft.seat(seat).clock.elapsed(draft.time))
    draft.add_move(seat, rules.tidy(move), step, took_ms)
    sitting = draft.seat(seat)
    noted: dict[str, object] = {"moved_at_version": draft.snapshot.version}
    if draft.snapshot.trail and snapshot.pace.control:
        clock, time = sitting.clock, sitting.clock_time(draft.time)
        noted["time_at_move"] = TimeAtMove(clock.remaining(time), time - (clock.bar_since or time))
    earns_time = not sitting.departure and (sitting.to_move or by_site)
    earned = step.completes if earns_time else Completes.NOTHING
    if not sitting.departure and not by_site:
        noted |= {"last_moved_at": draft.now, "own_move_version": draft.snapshot.version}
    elif sitting.has_stand_in and step.completes == Completes.TURN:
        noted["stand_in_turns"] = sitting.stand_in_turns + 1
    endings.stop_clock(draft, seat, earned, **noted)
    draft.set_proceedings(moved_at=draft.time)
    phases.follow(draft)
    if (asked := snapshot.proceedings.proposal) and asked.kind == TAKE_BACK:
        _drop_if_overtaken(draft, asked.seats[0], mover=seat)
    return step.completes


def _drop_if_overtaken(draft: Draft, proposer: int, mover: int) -> None:
    own = draft.snapshot.device_of(proposer)
    if mover in own or not any(each.seat in own for each in draft.snapshot.trail):
        draft.set_proceedings(proposal=None)
        draft.remark(say("The game has moved on, so no move is taken back."))


def call_on(draft: Draft, seat: int, *, aware: bool) -> None:
    time = draft.time
    draft.set_seat(
        seat,
        clock=draft.seat(seat).clock.started(time),
        called_at_version=draft.snapshot.version,
        aware=aware,
        moves_not_owed=0,
        connected_at=time,
        acted_at=time,
    )
