"""Proposals to pause, abandon, concede or take a move back. All whom one concerns must agree."""

from dataclasses import replace
from math import ceil

from django.utils.translation import gettext as _

from fairtable.foundation.durations import in_words
from fairtable.foundation.milliseconds import HOUR, MINUTE
from fairtable.foundation.refused import Refused
from fairtable.play.referee import departures, endings, pauses, take_backs
from fairtable.play.state.draft import Draft
from fairtable.play.state.proceedings import ABANDON, CONCEDE, PAUSE, TAKE_BACK, Proposal
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.events import ProposalFailed, ProposalMade
from fairtable.tables.models import Ending, Origin
from games.messages import Message, Player, say

_DECLINED = {
    PAUSE: say("%(player)s declines to pause."),
    TAKE_BACK: say("%(player)s declines the take-back."),
    CONCEDE: say("%(player)s declines to concede."),
    ABANDON: say("%(player)s declines to abandon the game."),
}


def can_abandon(snapshot: Snapshot) -> bool:
    return snapshot.terms.origin != Origin.TOURNAMENT


def can_take_back(snapshot: Snapshot, seat: int) -> bool:
    """Whether the seat may propose it now."""
    proceedings = snapshot.proceedings
    has_waited = proceedings.seats[seat].may_propose_at <= proceedings.changed_at
    return (
        take_backs.is_possible(snapshot, seat)
        and proceedings.proposal is None
        and (has_waited or snapshot.is_only_device(seat))
    )


def take_back(draft: Draft, seat: int, version: int | None = None) -> None:
    """With the version that was on the screen, a second click takes back no second move."""
    if version is not None and version < draft.snapshot.proceedings.taken_back_at:
        raise Refused("stale", _("A move has just been taken back."))
    propose(draft, seat, TAKE_BACK)


def voters(snapshot: Snapshot, kind: str, proposer: int) -> list[int]:
    """Every person still in play, or for conceding those of the proposer's side."""
    people = snapshot.people_in_play()
    if kind != CONCEDE:
        return people
    return [seat for seat in people if seat == proposer or seat in snapshot.partners_of(proposer)]


def concede(draft: Draft, seat: int) -> None:
    departures.require_can_concede(draft.snapshot)
    if voters(draft.snapshot, CONCEDE, seat) == [seat]:
        departures.concede(draft, seat)
    else:
        propose(draft, seat, CONCEDE)


def propose(draft: Draft, seat: int, kind: str) -> None:
    """Proposing what another has proposed is agreeing to it."""
    if kind == ABANDON and not can_abandon(draft.snapshot):
        raise Refused("tournament", _("A tournament's game cannot be abandoned."))
    if kind == PAUSE and draft.snapshot.is_paused and draft.snapshot.proceedings.resumes_at is None:
        raise Refused("paused", _("The game is paused."))
    drop_if_lapsed(draft)
    standing = draft.snapshot.proceedings.proposal
    if standing is None:
        if kind == TAKE_BACK:
            take_backs.require_possible(draft.snapshot, seat)
        if not draft.snapshot.is_only_device(seat):
            _require_waited(draft, seat)
            draft.record(ProposalMade(draft.table_id, seat, kind))
        standing = Proposal(kind, (), draft.now + draft.snapshot.pace.proposal_lasts)
    if standing.kind != kind or not _has_a_say(draft.snapshot, standing, seat):
        raise Refused("other_proposal", _("Another proposal is waiting for its answer."))
    _add_to(draft, standing, seat)


def agree(draft: Draft, seat: int, kind: str) -> None:
    """Unlike `propose`, it makes no new proposal if this one has gone meanwhile."""
    standing = draft.snapshot.proceedings.proposal
    if standing is None or standing.kind != kind or standing.lapses_at <= draft.now:
        raise Refused("no_proposal", _("That proposal is no longer open."))
    _require_a_say(draft.snapshot, standing, seat)
    _add_to(draft, standing, seat)


def decline(draft: Draft, seat: int) -> None:
    standing = draft.snapshot.proceedings.proposal
    if standing is None:
        raise Refused("no_proposal", _("Nothing has been proposed."))
    _require_a_say(draft.snapshot, standing, seat)
    if standing.seats[0] in draft.snapshot.device_of(seat):
        _close(draft, standing, say("%(player)s withdraws the proposal.", player=Player(seat)))
    else:
        _fail(draft, standing, replace(_DECLINED[standing.kind], params={"player": Player(seat)}))


def drop_if_lapsed(draft: Draft) -> None:
    standing = draft.snapshot.proceedings.proposal
    if standing and standing.lapses_at <= draft.now:
        proposer = Player(standing.seats[0])
        said = say("Not everyone answered, so the proposal by %(player)s lapses.", player=proposer)
        _fail(draft, standing, said)


def _has_a_say(snapshot: Snapshot, standing: Proposal, seat: int) -> bool:
    if not standing.seats:
        return True
    proposer = standing.seats[0]
    concerned = {proposer, *voters(snapshot, standing.kind, proposer)}
    return not concerned.isdisjoint(snapshot.device_of(seat))


def _require_a_say(snapshot: Snapshot, standing: Proposal, seat: int) -> None:
    if not _has_a_say(snapshot, standing, seat):
        if snapshot.is_out(seat):
            raise Refused("out", _("That is for those who are still in the game to decide."))
        raise Refused("other_side", _("That is for the other side to decide."))


def _add_to(draft: Draft, standing: Proposal, seat: int) -> None:
    if seat in standing.seats:
        return
    agreed = tuple(dict.fromkeys((*standing.seats, seat, *draft.snapshot.device_of(seat))))
    if not set(voters(draft.snapshot, standing.kind, agreed[0])) <= set(agreed):
        draft.set_proceedings(proposal=Proposal(standing.kind, agreed, standing.lapses_at))
    elif standing.kind == ABANDON:
        endings.abandon(draft, Ending.AGREED)
    elif standing.kind == CONCEDE:
        departures.concede(draft, agreed[0])
    elif standing.kind == TAKE_BACK:
        take_backs.take_back(draft, agreed[0])
    else:
        pauses.pause(draft)


def _fail(draft: Draft, proposal: Proposal, said: Message) -> None:
    _close(draft, proposal, said)
    if draft.snapshot.pace.is_turn_based:
        draft.record(ProposalFailed(draft.table_id, proposal.seats[0], proposal.kind))


def _close(draft: Draft, proposal: Proposal, said: Message) -> None:
    again_at = min(draft.now, proposal.lapses_at) + draft.snapshot.pace.propose_again_after
    draft.set_seat(proposal.seats[0], may_propose_at=again_at)
    draft.set_proceedings(proposal=None)
    draft.remark(said)


def _require_waited(draft: Draft, seat: int) -> None:
    wait = draft.seat(seat).may_propose_at - draft.now
    if wait <= 0:
        return
    unit = HOUR if wait > HOUR else MINUTE
    message = _("Your last proposal did not pass. You can make another in %(time)s.")
    raise Refused("too_soon", message % {"time": in_words(ceil(wait / unit) * unit)})
