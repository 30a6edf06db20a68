"""Ringing a player's bell for what happens at a table that they may not be watching."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from math import ceil

from django.db import transaction
from django.urls import reverse

from accounts.models import Member
from fairtable.foundation.durations import as_message, rounded_down
from fairtable.foundation.milliseconds import HOUR, MINUTE
from fairtable.notifications.actions import mark_read, notify_all
from fairtable.notifications.models import Kind
from fairtable.play.departure_costs import costs_of
from fairtable.play.moving import loading, uptime
from fairtable.play.referee import limits
from fairtable.play.referee.proposals import voters
from fairtable.play.state import downtime
from fairtable.play.state.proceedings import ABANDON, CONCEDE, PAUSE, TAKE_BACK
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables import events
from fairtable.tables.events import Standstill, Urgency
from fairtable.tables.models import Departure, Ending, Origin, Seat, Table, is_draw, table_url
from games.messages import Message, say

# `_tell` names the game in each of these.
_YOUR_TURN: dict[str, Message] = {
    "": say("It is your turn in %(game)s."),
    Standstill.PAUSE: say("Your paused game of %(game)s goes on, and it is your turn."),
    Standstill.HOLIDAY: say("Your holiday is over, and it is your turn in %(game)s."),
}
_RUNNING_OUT: dict[str, Message] = {
    Urgency.REMINDER: say("A game of %(game)s is waiting for your move. You have %(time)s left."),
    Urgency.LAST_WARNING: say(
        "Last warning: move in %(game)s within %(time)s, or you can be expelled."
    ),
    Urgency.EXPELLABLE: say(
        "Your time in %(game)s has run out. Move now: the others can expel you, "
        "and the site will in %(time)s."
    ),
}
_BY_OPPONENT = {
    PAUSE: say("An opponent proposes to pause your game of %(game)s."),
    ABANDON: say("An opponent proposes to abandon your game of %(game)s."),
    TAKE_BACK: say("An opponent asks to take a move back in your game of %(game)s."),
}
_BY_PARTNER = {
    TAKE_BACK: say("Your partner asks to take a move back in your game of %(game)s."),
    PAUSE: say("Your partner proposes to pause your game of %(game)s."),
    ABANDON: say("Your partner proposes to abandon your game of %(game)s."),
    CONCEDE: say("Your partner proposes to concede your game of %(game)s."),
}
_FAILED = {
    PAUSE: say("Your proposal to pause your game of %(game)s did not pass."),
    TAKE_BACK: say("Your move in %(game)s stands: not everyone agreed to undo it."),
    CONCEDE: say("Your proposal to concede your game of %(game)s did not pass."),
    ABANDON: say("Your proposal to abandon your game of %(game)s did not pass."),
}


def tell_of_turn(event: events.TurnBegan) -> None:
    with _held(event) as snapshot:
        is_current = snapshot.turn_awaited(event.seat) == event.version
        if is_current and not snapshot.proceedings.seats[event.seat].aware:
            _tell(snapshot, [event.seat], Kind.YOUR_TURN, _YOUR_TURN[event.after])


def tell_of_time_running_out(event: events.TimeRunningOut) -> None:
    now = uptime.now()
    with _held(event) as snapshot:
        expellable = limits.expellable_at(snapshot, event.seat)
        if snapshot.turn_awaited(event.seat) != event.version or expellable is None:
            return
        left = expellable - snapshot.proceedings.table_time(now)
        if event.urgency == Urgency.EXPELLABLE:
            left = snapshot.pace.site_expels_after
        news = replace(_RUNNING_OUT[event.urgency], params={"time": _span(left)})
        within = None if event.urgency == Urgency.REMINDER else max(0, left)
        _tell(snapshot, [event.seat], Kind.TIME_RUNNING_OUT, news, within)


def tell_of_nudge(event: events.Nudged) -> None:
    with _held(event) as snapshot:
        if snapshot.proceedings.seats[event.seat].asked:
            news = say("An opponent in %(game)s asks whether you are still thinking.")
            if snapshot.terms.rules.about.sides:
                news = say("A player in %(game)s asks whether you are still thinking.")
            _tell(snapshot, [event.seat], Kind.TIME_RUNNING_OUT, news)


def tell_of_proposal(event: events.ProposalMade) -> None:
    with _held(event) as snapshot:
        proposal = snapshot.proceedings.proposal
        if not (snapshot.pace.is_turn_based and proposal and proposal.kind == event.kind):
            return
        asked = {*voters(snapshot, event.kind, event.seat)} - {*proposal.seats}
        partners, within = {*snapshot.partners_of(event.seat)}, snapshot.pace.proposal_lasts
        for seats, wording in ((asked - partners, _BY_OPPONENT), (asked & partners, _BY_PARTNER)):
            if seats:
                _tell(snapshot, sorted(seats), Kind.TABLE_NEWS, wording[event.kind], within)


def tell_of_failed_proposal(event: events.ProposalFailed) -> None:
    with _held(event) as snapshot:
        _tell(snapshot, [event.seat], Kind.TABLE_NEWS, _FAILED[event.kind])


def tell_of_resuming(event: events.ResumeAsked) -> None:
    with _held(event) as snapshot:
        if snapshot.proceedings.resumes_at is None:  # it has gone on already
            return
        others = [seat for seat in snapshot.people_playing() if seat != event.seat]
        within = snapshot.pace.resume_countdown
        news = say(
            "Your paused game of %(game)s goes on within %(time)s. Come back to the table.",
            time=_span(within),
        )
        _tell(snapshot, others, Kind.TABLE_NEWS, news, within)


@transaction.atomic
def tell_of_expulsion(event: events.PlayerDeparted) -> None:
    table = _locked(event.table_id)
    seat = table.seats.get(number=event.seat)
    if seat.departure != Departure.EXPELLED or seat.member_id is None:
        return
    if costs := costs_of(seat):
        news = say(
            "You were expelled from a game of %(game)s, because you did not move in time. "
            "It cost you %(costs)s.",
            game=table.about.name,
            costs=costs,
        )
    else:
        news = say(
            "You were expelled from a game of %(game)s, because you did not move in time. "
            "It cost you nothing.",
            game=table.about.name,
        )
    if table.has_stand_ins and not table.is_over and not seat.has_returned:
        news = say(
            "%(news)s A computer player stands in, and you can take your seat back.", news=news
        )
    notify_all([seat.member_id], Kind.EXPULSION, news, table.get_absolute_url(), once=True)


@transaction.atomic
def tell_of_result(event: events.GameEnded) -> None:
    """A live game is told of only if it ended with nobody there."""
    table = Table.objects.get(id=event.table_id)
    if not table.is_turn_based and table.ending != Ending.STALLED:
        return
    if table.origin == Origin.CHALLENGE:  # nobody is reminded of a challenge
        return
    seats, page = list(_locked(table.id).seats.all()), reverse("table_result", args=[table.id])
    for seat in seats:
        if seat.member_id and not seat.departure and (news := _result(table, seats, seat)):
            notify_all([seat.member_id], Kind.RESULT, news, page, once=True)


def _result(table: Table, seats: list[Seat], seat: Seat) -> Message | None:
    game = table.about.name
    if table.ending == Ending.STALLED:
        return say("Your game of %(game)s was abandoned, as nobody was moving.", game=game)
    if seat.rank is None:
        return say("Your game of %(game)s was abandoned.", game=game)
    if is_draw(seats):
        return say("Your game of %(game)s is over, and it is a draw.", game=game)
    if len(seats) == 1:
        return None  # they made the last move themselves
    if seat.side is not None and seat.rank == 1:
        return say("Your game of %(game)s is over, and your side won.", game=game)
    if seat.side is not None and not seat.returned_too_late:
        return say("Your game of %(game)s is over, and your side lost.", game=game)
    if seat.rank == 1:
        return say("Your game of %(game)s is over, and you came first.", game=game)
    return say(
        "Your game of %(game)s is over. Your place: %(rank)s of %(players)s.",
        game=game,
        rank=seat.rank,
        players=len(seats),
    )


@transaction.atomic
def note_result_seen(member: Member, table_id: str) -> None:
    """At the table, as the game ends. The event's job may not yet have told of it."""
    tell_of_result(events.GameEnded(table_id))
    mark_read(member, kind=Kind.RESULT, url=reverse("table_result", args=[table_id]))


def _locked(table_id: str) -> Table:
    return Table.objects.select_for_update(no_key=True).get(id=table_id)


@contextmanager
def _held(event: events.AtASeat) -> Iterator[Snapshot]:
    """No move can slip in between reading whose turn it is and telling them."""
    with transaction.atomic():
        yield downtime.given_back(loading.without_position(_locked(event.table_id)))


def _tell(
    snapshot: Snapshot, seats: list[int], kind: Kind, news: Message, within: int | None = None
) -> None:
    """`within` is the time that they have to act in."""
    terms = snapshot.terms
    notify_all(
        [member for seat in seats if (member := terms.occupants[seat].member_id)],
        kind,
        replace(news, params={"game": terms.rules.about.name, **news.params}),
        table_url(terms.table_id),
        once=kind != Kind.TABLE_NEWS,  # a second proposal has the same words, and is news again
        act_within=None if within is None else timedelta(milliseconds=within),
    )


def _span(span: int) -> Message:
    """Never much more than there really is."""
    span += MINUTE  # the sweep and the job have taken a moment since the deadline
    if span >= 2 * HOUR:
        return as_message(rounded_down(span))
    return as_message(max(1, ceil(span / MINUTE) - 1) * MINUTE)
