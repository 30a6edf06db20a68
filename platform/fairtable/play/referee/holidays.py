"""A holiday at one table: its member's clock stands still."""

from fairtable.play.referee import limits
from fairtable.play.state.draft import Draft
from fairtable.play.state.proceedings import SeatHoliday
from games.messages import Player, say


def follow(draft: Draft, seat: int, until: int | None) -> None:
    """`until` is the end of the member's holiday, if they are on one."""
    if seat not in draft.snapshot.people_playing():
        return
    if until is None:
        end(draft, seat)
    else:
        start(draft, seat, until)


def start(draft: Draft, seat: int, until: int) -> None:
    """It rescues nobody who can already be expelled."""
    if holiday := draft.seat(seat).holiday:
        if holiday.until != until:
            draft.set_seat(seat, holiday=SeatHoliday(holiday.since, until))
    elif not limits.has_come(limits.expellable_at(draft.snapshot, seat), draft.time):
        draft.set_seat(seat, holiday=SeatHoliday(draft.time, until))
        draft.remark(say("%(player)s is on holiday.", player=Player(seat)))


def end(draft: Draft, seat: int) -> None:
    sitting = draft.seat(seat)
    if sitting.holiday is None:
        return
    # A late sweep must not make the holiday longer than it was.
    ended = min(draft.time, sitting.holiday.until - draft.snapshot.proceedings.skipped)
    stood_still = max(0, ended - sitting.clock_time(draft.time))
    draft.set_seat(seat, clock=sitting.clock.delayed(stood_still), holiday=None)
    draft.set_proceedings(moved_at=draft.time)
    draft.remark(say("%(player)s is back from holiday.", player=Player(seat)))


def end_those_over(draft: Draft) -> None:
    for seat, sitting in enumerate(draft.snapshot.proceedings.seats):
        if sitting.holiday and sitting.holiday.until <= draft.now:
            end(draft, seat)
            draft.set_seat(seat, aware=False)  # of the clock, which runs again
