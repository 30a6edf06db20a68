"""Keeping time from the clocks: a pause, an outage, or a step back of the machine's clock."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from fairtable.foundation.milliseconds import SECOND
from fairtable.foundation.refused import Refused
from fairtable.play.referee import turns
from fairtable.play.state.draft import Draft
from fairtable.tables.events import ResumeAsked
from games.messages import Player, say, say_count


def pause(draft: Draft) -> None:
    paused_at = draft.snapshot.proceedings.paused_at or draft.now
    draft.set_proceedings(proposal=None, paused_at=paused_at, resumes_at=None, ready_to_resume=())
    draft.remark(say("The players pause the game."))


def ask_to_resume(draft: Draft, seat: int) -> None:
    """The first to ask starts a countdown. Once everyone has asked, the game goes on at once."""
    proceedings = draft.snapshot.proceedings
    if not draft.snapshot.is_paused:
        raise Refused("not_paused", _("The game is not paused."))
    ready = (*proceedings.ready_to_resume, *draft.snapshot.device_of(seat))
    if set(draft.snapshot.people_in_play()) <= {*ready}:
        resume(draft)
    elif seat not in proceedings.ready_to_resume:
        draft.set_proceedings(ready_to_resume=ready)
        if proceedings.resumes_at is None:
            draft.set_proceedings(resumes_at=draft.now + draft.snapshot.pace.resume_countdown)
            draft.remark(say("%(player)s calls everyone back to the game.", player=Player(seat)))
            draft.record(ResumeAsked(draft.table_id, seat))


def resume(draft: Draft) -> None:
    proceedings = draft.snapshot.proceedings
    paused_for = draft.now - (proceedings.paused_at or draft.now)
    draft.set_proceedings(
        paused_at=None,
        resumes_at=None,
        ready_to_resume=(),
        skipped=proceedings.skipped + paused_for,
    )
    _forgive_absence(draft)
    if draft.snapshot.pace.is_turn_based:  # whoever saw their turn before the pause is told again
        for seat in draft.snapshot.people_to_move():
            draft.set_seat(seat, aware=False)
    draft.remark(say("The game goes on."))
    turns.go_on(draft)


def give_back(draft: Draft, went_down_at: int) -> None:
    proceedings = draft.snapshot.proceedings
    lost = draft.now - max(went_down_at, proceedings.changed_at)
    if proceedings.paused_at is None:
        draft.set_proceedings(skipped=proceedings.skipped + lost)
    elif proceedings.resumes_at is not None:
        draft.set_proceedings(resumes_at=proceedings.resumes_at + lost)
    draft.set_proceedings(sheltered_until=draft.time + draft.snapshot.pace.shelter_after_outage)
    _forgive_absence(draft)
    draft.remark(
        say_count(
            "The site was down for %(count)s second. Every clock has that time back.",
            "The site was down for %(count)s seconds. Every clock has that time back.",
            round(lost / SECOND),
        )
    )


def _forgive_absence(draft: Draft) -> None:
    for seat in draft.snapshot.people_to_move():
        draft.set_seat(seat, connected_at=draft.time, acted_at=draft.time)


def step_back(draft: Draft, step: int) -> None:
    """Table time stays as it was, so no clock gains or loses. A holiday keeps its chosen end."""
    proceedings = draft.snapshot.proceedings

    def earlier(moment: int | None) -> int | None:
        return None if moment is None else moment - step

    proposal = proceedings.proposal
    draft.now = proceedings.changed_at - step
    draft.set_proceedings(
        skipped=proceedings.skipped - step,
        paused_at=earlier(proceedings.paused_at),
        resumes_at=earlier(proceedings.resumes_at),
        proposal=proposal and replace(proposal, lapses_at=proposal.lapses_at - step),
        seats=tuple(
            replace(seat, may_propose_at=max(0, seat.may_propose_at - step))
            for seat in proceedings.seats
        ),
    )
