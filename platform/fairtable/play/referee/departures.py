"""Leaving, conceding, being expelled, and coming back after that."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused
from fairtable.play.referee import endings, limits, phases, turns
from fairtable.play.state.clock import Clock
from fairtable.play.state.draft import Draft
from fairtable.play.state.proceedings import COMPUTER, NEUTRAL, PERSON
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.events import PlayerDeparted
from fairtable.tables.models import Departure, Ending, rates_by_ranks
from games.contract import Completes
from games.messages import Message, Player, say

# Stored logs still hold these words, so they keep their translation.
_IN_OLD_LOGS = [say("%(player)s can no longer play on this site.")]


def leave(draft: Draft, seat: int) -> None:
    if draft.snapshot.is_out(seat):
        if not draft.seat(seat).left_when_out:
            for each in draft.snapshot.device_of(seat):
                draft.set_seat(each, left_when_out=True)
            draft.remark(say("%(player)s is out, and leaves the table.", player=Player(seat)))
        return
    if leaving_concedes(draft.snapshot):
        concede(draft, seat)
        return
    free = limits.is_free_to_leave(draft.snapshot)
    said = say("%(player)s leaves the game.", player=Player(seat))
    _depart(draft, seat, Departure.EXCUSED if free else Departure.LEFT, said)


def leaving_concedes(snapshot: Snapshot) -> bool:
    is_for_two = len(snapshot.terms.occupants) == 2
    return is_for_two and can_concede(snapshot) and not limits.is_free_to_leave(snapshot)


def is_elo_at_stake(snapshot: Snapshot, *, if_all_return: bool = False) -> bool:
    """Whether the final ranks will be rated, if nobody else goes."""
    terms, seats = snapshot.terms, snapshot.proceedings.seats
    return terms.rated and rates_by_ranks(
        (seat.departure for seat in seats if not (if_all_return and seat.may_return)),
        after_expulsion=terms.rates_stayers,
        after_leaving=terms.rates_after_leaving,
    )


def remove(draft: Draft, seat: int) -> None:
    if not draft.snapshot.is_zombie(seat):
        said = say("%(player)s cannot play on in this game.", player=Player(seat))
        _depart(draft, seat, Departure.REMOVED, said)
    elif draft.seat(seat).may_return:
        for each in draft.snapshot.device_of(seat):
            draft.set_seat(each, may_return=False)


def expel(draft: Draft, by: int, seat: int) -> None:
    _require_expellable(draft, by, seat)
    said = say("%(player)s expels %(absent)s.", player=Player(by), absent=Player(seat))
    _depart(draft, seat, Departure.EXPELLED, said)


def expel_unasked(draft: Draft, seat: int) -> None:
    said = say("%(player)s has not come back, and is expelled.", player=Player(seat))
    _depart(draft, seat, Departure.EXPELLED, said)


def keep_waiting(draft: Draft, by: int, seat: int) -> None:
    _require_expellable(draft, by, seat)
    if by in draft.seat(seat).kept_by:
        return
    draft.set_seat(seat, kept_by=(*draft.seat(seat).kept_by, by))
    draft.remark(
        say("%(player)s keeps waiting for %(absent)s.", player=Player(by), absent=Player(seat))
    )


def can_concede(snapshot: Snapshot) -> bool:
    """Not to a stand-in, which ranks last whatever happens."""
    sides = snapshot.terms.rules.about.sides or len(snapshot.terms.occupants)
    return sides == 2 and not snapshot.proceedings.has_someone_gone


def require_can_concede(snapshot: Snapshot) -> None:
    if can_concede(snapshot):
        return
    if snapshot.terms.rules.about.sides == 2:
        raise Refused("not_for_two", _("Someone has gone, so this game cannot be conceded."))
    raise Refused("not_for_two", _("Only a game for two can be conceded."))


def concede(draft: Draft, seat: int) -> None:
    """For the seat's whole side."""
    require_can_concede(draft.snapshot)
    side = sorted([seat, *draft.snapshot.partners_of(seat)])
    for each in side:
        turns.mark_if_late(draft, each)
    if len(side) == 1:
        draft.remark(say("%(player)s concedes.", player=Player(seat)))
    else:
        draft.remark(say("%(players)s concede.", players=[Player(each) for each in side]))
    endings.finish(draft, Ending.CONCEDED, conceded_by=side)


def require_opponent_to_move(snapshot: Snapshot, by: int, seat: int) -> None:
    snapshot.require_running()
    if seat in snapshot.device_of(by) or seat not in snapshot.people_to_move():
        raise Refused("not_to_move", _("That seat is not an opponent who has to move."))


def _require_expellable(draft: Draft, by: int, seat: int) -> None:
    require_opponent_to_move(draft.snapshot, by, seat)
    if not limits.has_come(limits.expellable_at(draft.snapshot, seat), draft.time):
        raise Refused("not_expellable", _("That player still has time, and cannot be expelled."))


def _depart(draft: Draft, seat: int, departure: Departure, said: Message) -> None:
    stands_in = draft.snapshot.terms.has_stand_ins
    device = draft.snapshot.device_of(seat)
    for each in device:
        _empty(draft, each, departure)
    draft.record(PlayerDeparted(draft.table_id, device[0]))
    draft.remark(said)
    if others := [Player(each) for each in device if each != seat]:
        draft.remark(say("Gone too, being on the same device: %(players)s.", players=others))
    draft.set_proceedings(proposal=None)
    if not draft.snapshot.people_playing():
        endings.abandon(draft, Ending.DESERTED)
    elif stands_in:
        for each in device:
            draft.remark(say("A computer player stands in for %(player)s.", player=Player(each)))
        turns.go_on(draft)
    elif _is_one_side_left(draft.snapshot):
        endings.finish(draft, Ending.LAST_PLAYER)
    else:
        turns.go_on(draft)


def _empty(draft: Draft, seat: int, departure: Departure) -> None:
    turns.mark_if_late(draft, seat)
    order = 1 + max(sitting.departure_order or 0 for sitting in draft.snapshot.proceedings.seats)
    stands_in = draft.snapshot.terms.has_stand_ins
    endings.stop_clock(draft, seat, Completes.NOTHING)
    draft.set_seat(
        seat,
        departure=departure.value,
        departure_order=order,
        driver=COMPUTER if stands_in else NEUTRAL,
        may_return=stands_in
        and departure == Departure.EXPELLED
        and not draft.seat(seat).has_returned,
        holiday=None,
    )


def _is_one_side_left(snapshot: Snapshot) -> bool:
    first, *others = snapshot.still_playing()
    return set(others) <= set(snapshot.partners_of(first))


def take_seat_back(draft: Draft, member_id: int) -> None:
    """An expelled player takes it from its stand-in, once in a game."""
    snapshot = draft.snapshot
    seat = snapshot.seat_of(member_id)
    if seat is None or not snapshot.is_playing or not snapshot.is_zombie(seat):
        snapshot.player_seat(member_id)  # it refuses, unless they are playing already
        return
    if not draft.seat(seat).may_return:
        raise Refused("no_return", _why_no_return(snapshot, seat), HTTPStatus.FORBIDDEN)
    # Someone left alone with computer players has had no clock, and must not find it run down.
    untimed = [] if snapshot.is_anyone_waiting else snapshot.people_playing()
    device = snapshot.device_of(seat)
    for each in (*device, *untimed):
        endings.stop_clock(draft, each, Completes.NOTHING)
        draft.set_seat(each, clock=Clock.full(snapshot.pace.control, snapshot.pace.turns))
    for each in device:
        draft.set_seat(
            each,
            driver=PERSON,
            departure="",
            departure_order=None,
            may_return=False,
            has_returned=True,
            last_moved_at=draft.now,  # their absence is over
        )
        phases.note_present(draft, each)
        said = say("%(player)s is back, and takes over from the stand-in.", player=Player(each))
        draft.remark(said)
    draft.set_proceedings(proposal=None)
    turns.go_on(draft, just_moved=seat)


def _why_no_return(snapshot: Snapshot, seat: int) -> str:
    sitting = snapshot.proceedings.seats[seat]
    if not snapshot.terms.has_stand_ins:
        return _("This table has no stand-ins, so nobody can come back to it.")
    if sitting.has_returned:
        return _("You can come back to a game only once.")
    if sitting.departure in (Departure.LEFT, Departure.EXCUSED):
        return _("You chose to leave this game, so you cannot come back.")
    return _("You cannot come back to a game after a suspension.")
