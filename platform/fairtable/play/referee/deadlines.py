"""What the passing of time does to a game, and when it next will."""

from fairtable.core.milliseconds import MINUTE, SECOND
from fairtable.matches.models import Ending
from fairtable.play.draft import Draft
from fairtable.play.referee import departures, endings, limits, pauses, turns
from fairtable.play.referee.limits import has_come
from fairtable.play.snapshot import Snapshot
from games.messages import Player, say

# A computer player's move is a job. If that job has been lost, the sweep asks for it again.
ASK_COMPUTER_AGAIN_AFTER = 10 * SECOND
READ_PRESENCE_EVERY = MINUTE


def next_deadline(snapshot: Snapshot) -> int | None:
    """The site time at which a view would next differ, or the site must act."""
    if not snapshot.is_playing:
        return None
    timing = snapshot.timing
    due = [timing.proposal.lapses_at if timing.proposal else None, timing.resumes_at]
    if timing.paused_at is not None:
        due.append(timing.paused_at + snapshot.pace.longest_pause)
    else:
        due += [moment + timing.skipped for moment in _due_in_table_time(snapshot)]
    return min(moment for moment in due if moment is not None)


def _due_in_table_time(snapshot: Snapshot) -> list[int]:
    time = snapshot.timing.table_time(snapshot.timing.changed_at)
    only_shown = [limits.free_to_leave_at(snapshot)]
    to_act_on: list[int | None] = [snapshot.timing.moved_at + snapshot.pace.stalled_after]
    if snapshot.computer_to_move() is not None:
        to_act_on.append(time + ASK_COMPUTER_AGAIN_AFTER)
    for seat in snapshot.people_to_move():
        only_shown += [limits.unaware_at(snapshot, seat), limits.out_of_time_at(snapshot, seat)]
        to_act_on += [limits.marked_at(snapshot, seat), limits.site_expels_at(snapshot, seat)]
        if not snapshot.timing.seats[seat].told_expellable:
            to_act_on.append(limits.expellable_at(snapshot, seat))
        else:
            only_shown.append(limits.expellable_at(snapshot, seat))
        if snapshot.pace.control is None:
            to_act_on.append(time + READ_PRESENCE_EVERY)
    to_act_on += [moment for moment in only_shown if not has_come(moment, time)]
    return [moment for moment in to_act_on if moment is not None]


def is_due(draft: Draft) -> bool:
    return has_come(next_deadline(draft.snapshot), draft.now)


def act(draft: Draft) -> None:
    snapshot, timing = draft.snapshot, draft.snapshot.timing
    draft.set_timing(changed_at=draft.now)  # by itself, this renews views and the deadline
    if timing.proposal and timing.proposal.lapses_at <= draft.now:
        draft.set_timing(proposal=None)
    if timing.paused_at is not None:
        if has_come(timing.resumes_at, draft.now):
            pauses.resume(draft)
        elif has_come(timing.paused_at + snapshot.pace.longest_pause, draft.now):
            endings.abandon(draft, Ending.STALLED)
        return
    for seat in snapshot.people_to_move():
        if draft.snapshot.is_playing:
            _act_on_seat(draft, seat)
    snapshot = draft.snapshot
    if snapshot.is_playing and has_come(
        snapshot.timing.moved_at + snapshot.pace.stalled_after, draft.time
    ):
        endings.abandon(draft, Ending.STALLED)


def _act_on_seat(draft: Draft, seat: int) -> None:
    turns.mark_if_late(draft, seat)
    expellable = has_come(limits.expellable_at(draft.snapshot, seat), draft.time)
    if expellable and not draft.seat(seat).told_expellable:
        draft.remark(say("%(player)s can now be expelled.", player=Player(seat)))
    draft.set_seat(seat, told_expellable=expellable)
    if has_come(limits.site_expels_at(draft.snapshot, seat), draft.time):
        departures.expel_unasked(draft, seat)
