"""Stopping time: by the players' agreement, or because the site was down."""

from django.utils.translation import gettext as _

from fairtable.core.milliseconds import SECOND
from fairtable.core.refused import Refused
from fairtable.matches.models import Ending
from fairtable.play.draft import Draft
from fairtable.play.referee import endings, turns
from fairtable.play.timing import Proposal
from games.messages import Player, say, say_count

PAUSE, ABANDON = "pause", "abandon"


def propose(draft: Draft, seat: int, kind: str) -> None:
    """Propose to pause or abandon, or agree to it. It happens once every person has."""
    if kind == PAUSE and draft.snapshot.is_paused and draft.snapshot.timing.resumes_at is None:
        raise Refused("paused", _("The game is paused."))
    standing = draft.snapshot.timing.proposal
    if standing is None or standing.lapses_at <= draft.now:
        standing = Proposal(kind, (), draft.now + draft.snapshot.pace.proposal_lasts)
    if standing.kind != kind:
        raise Refused("other_proposal", _("Another proposal is waiting for its answer."))
    if seat in standing.seats:
        return
    agreed = (*standing.seats, seat)
    if not set(draft.snapshot.people_playing()) <= set(agreed):
        draft.set_timing(proposal=Proposal(kind, agreed, standing.lapses_at))
    elif kind == ABANDON:
        endings.abandon(draft, Ending.AGREED)
    else:
        paused_at = draft.snapshot.timing.paused_at or draft.now
        draft.set_timing(proposal=None, paused_at=paused_at, resumes_at=None)
        draft.remark(say("The players pause the game."))


def decline(draft: Draft) -> None:
    if draft.snapshot.timing.proposal is None:
        raise Refused("no_proposal", _("Nothing has been proposed."))
    draft.set_timing(proposal=None)


def ask_to_resume(draft: Draft, seat: int) -> None:
    if not draft.snapshot.is_paused:
        raise Refused("not_paused", _("The game is not paused."))
    if draft.snapshot.people_playing() == [seat]:
        resume(draft)  # the countdown would warn nobody
    elif draft.snapshot.timing.resumes_at is None:
        draft.set_timing(resumes_at=draft.now + draft.snapshot.pace.resume_countdown)
        draft.remark(say("%(player)s calls everyone back to the game.", player=Player(seat)))


def resume(draft: Draft) -> None:
    timing = draft.snapshot.timing
    paused_for = draft.now - (timing.paused_at or draft.now)
    draft.set_timing(paused_at=None, resumes_at=None, skipped=timing.skipped + paused_for)
    _forgive_absence(draft)
    draft.remark(say("The game goes on."))
    turns.go_on(draft)


def give_back(draft: Draft, went_down_at: int) -> None:
    timing = draft.snapshot.timing
    lost = draft.now - max(went_down_at, timing.changed_at)
    if timing.paused_at is None:
        draft.set_timing(skipped=timing.skipped + lost)
    elif timing.resumes_at is not None:
        draft.set_timing(resumes_at=timing.resumes_at + lost)
    draft.set_timing(sheltered_until=draft.time + draft.snapshot.pace.shelter_after_outage)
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
