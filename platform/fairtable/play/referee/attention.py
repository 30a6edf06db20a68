"""Whether a player knows that it is their turn: seeing it, and "Are you still thinking?"."""

from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused
from fairtable.play.referee import departures, limits, phases
from fairtable.play.state.draft import Draft
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.events import Nudged
from games.messages import Player, say


def is_first_sight(snapshot: Snapshot, seat: int, version: int) -> bool:
    if seat not in snapshot.people_to_move():
        return False
    sitting = snapshot.proceedings.seats[seat]
    current = sitting.called_at_version <= version <= snapshot.version
    # With no clocks, someone who was absent is no longer expellable once they are back.
    is_back = sitting.told_expellable and not (snapshot.pace.control or snapshot.proceedings.phase)
    return current and (is_back or not sitting.aware)


def see(draft: Draft, seat: int, version: int) -> None:
    """The player has a view of their own turn in front of them."""
    if not is_first_sight(draft.snapshot, seat, version):
        return
    sitting = draft.seat(seat)
    shown_as_away = sitting.told_expellable or limits.has_come(
        limits.unaware_at(draft.snapshot, seat), draft.time
    )
    set_seat = draft.set_seat if shown_as_away else draft.set_seat_unseen
    set_seat(seat, aware=True, connected_at=draft.time)


def next_nudge_at(snapshot: Snapshot, seat: int) -> int:
    nudged_at = snapshot.proceedings.seats[seat].nudged_at
    return 0 if nudged_at is None else nudged_at + snapshot.pace.nudge_every


def nudge(draft: Draft, by: int, seat: int) -> None:
    departures.require_opponent_to_move(draft.snapshot, by, seat)
    if draft.seat(seat).holiday:
        raise Refused("on_holiday", _("That player is on holiday."))
    if draft.time < next_nudge_at(draft.snapshot, seat):
        raise Refused("too_soon", _("That player was asked only a short while ago."))
    draft.set_seat(seat, nudged_at=draft.time, asked=True, answered=False)
    if draft.snapshot.pace.is_turn_based:
        draft.record(Nudged(draft.table_id, seat))
    draft.remark(
        say(
            "%(player)s asks %(other)s: “Are you still thinking?”",
            player=Player(by),
            other=Player(seat),
        )
    )


def answer(draft: Draft, seat: int) -> None:
    draft.snapshot.require_running()
    sitting, time = draft.seat(seat), draft.time
    if not sitting.asked:
        raise Refused("not_asked", _("Nobody has asked whether you are still thinking."))
    draft.set_seat(
        seat,
        clock=sitting.clock.refilled(time),
        asked=False,
        answered=True,
        aware=True,
        connected_at=time,
        acted_at=time,
    )
    phases.note_present(draft, seat)
    draft.remark(say("%(player)s is still thinking.", player=Player(seat)))
