"""An expelled player takes their seat back from its stand-in, once in a game."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused
from fairtable.play.referee import endings, phases, turns
from fairtable.play.state.clock import Clock
from fairtable.play.state.draft import Draft
from fairtable.play.state.proceedings import PERSON
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.models import Departure
from games.contract import Completes
from games.messages import Player, say


def take_seat_back(draft: Draft, member_id: int) -> None:
    snapshot = draft.snapshot
    seat = snapshot.seat_of(member_id)
    if seat is None or not snapshot.is_playing or not snapshot.is_zombie(seat):
        snapshot.player_seat(member_id)  # it refuses, unless they are playing already
        return
    if not draft.seat(seat).may_return:
        raise Refused("no_return", _why_not(snapshot, seat), HTTPStatus.FORBIDDEN)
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


def _why_not(snapshot: Snapshot, seat: int) -> str:
    sitting = snapshot.proceedings.seats[seat]
    if not snapshot.terms.has_stand_ins:
        return _("This table has no stand-ins, so nobody can come back to it.")
    if sitting.has_returned:
        return _("You can come back to a game only once.")
    if sitting.departure in (Departure.LEFT, Departure.EXCUSED):
        return _("You chose to leave this game, so you cannot come back.")
    return _("You cannot come back to a game after a suspension.")
