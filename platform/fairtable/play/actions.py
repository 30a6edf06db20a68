"""All that players, moderators, organisers and time can do to a game in progress."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from random import SystemRandom
from typing import Concatenate, NamedTuple, ParamSpec

from django.utils import timezone

from accounts.models import Member
from fairtable.foundation import milliseconds
from fairtable.foundation.database.locks import save_held
from fairtable.play import typed_moves
from fairtable.play.moving import loading
from fairtable.play.moving.changes import change, change_own_seats
from fairtable.play.moving.faults import refusing_a_failed_start
from fairtable.play.moving.storing import store
from fairtable.play.referee import (
    attention,
    deadlines,
    departures,
    endings,
    pauses,
    proposals,
    turns,
)
from fairtable.play.state import downtime
from fairtable.play.state.draft import Draft, Edit, if_seated, judge
from fairtable.play.state.proceedings import ABANDON, PAUSE
from fairtable.play.state.snapshot import Snapshot
from fairtable.play.turn_based import holidays
from fairtable.presence.models import Presence
from fairtable.tables.models import Ending, Origin, Seat, Table, TableState
from games.contract import Move
from games.messages import Message, say

SEED_BYTES = 32

Details = ParamSpec("Details")


class Earlier(NamedTuple):
    """The start of an earlier game, for a new one to go on from."""

    seed: str
    moves: Sequence[tuple[int, Move]]


def begin(
    table: Table,
    now: int,
    *,
    in_order: Sequence[Seat] | None = None,
    earlier: Earlier | None = None,
) -> Snapshot:
    """Start the game at an open table, which the caller's transaction has locked.

    The turn order is drawn by lot, unless `in_order` gives every seat.
    """
    seats = list(in_order or table.seats.all())
    if in_order is None:
        SystemRandom().shuffle(seats)
    for number, seat in enumerate(seats):
        seat.number, seat.side = number, table.about.side_of(number)
    save_held(Seat, seats, ["number", "side"])
    table.rated &= len(seats) > 1
    seed, made = earlier or (secrets.token_hex(SEED_BYTES), ())
    table.state, table.seed = TableState.PLAYING, seed
    table.started_at, table.start_asked_at = timezone.now(), None
    members = [seat.member_id for seat in seats if seat.member_id]
    table.has_lone_player = len(members) == 1 and table.origin != Origin.TOURNAMENT
    table.save()
    # `now` was read before any wait for the database, and no outage is given back to an open table.
    now = max(now, milliseconds.of(table.started_at))
    away = holidays.ends_of_holidays(members) if table.is_turn_based else {}
    opening = partial(turns.begin, holidays_until=away, downtime=downtime.total(), made=made)
    with refusing_a_failed_start(table):
        begun = judge(loading.from_row(table), opening, now)
    assert begun
    store([begun])
    return begun.after


def move(member: Member, table_id: str, version: int, move: Move) -> Snapshot:
    """A socket makes the same edit, through `commit_batches`."""
    after = change(table_id, moving(member, version, move))
    if after.pace.is_turn_based:
        holidays.follow_if_just_ended(member, after.proceedings.changed_at)
    return after


def moving(member: Member, version: int, move: Move) -> Edit:
    return partial(_offer, turns.move, member, version, move)


def leave_draft(member: Member, table_id: str, version: int, move: Move) -> Snapshot:
    return change(table_id, drafting(member, version, move))


def drafting(member: Member, version: int, move: Move) -> Edit:
    """What to play for the member if the phase runs out."""
    return partial(_offer, turns.leave_draft, member, version, move)


def _offer(
    take: Callable[[Draft, int, int, Move], None],
    member: Member,
    version: int,
    move: Move,
    draft: Draft,
) -> None:
    take(draft, draft.snapshot.player_seat(member.pk), version, move)
    typed_moves.require_may_type(member, draft.snapshot.terms.rules, move)


def see(member: Member, table_id: str, version: int) -> Snapshot:
    return change(table_id, seeing(member, version))


def seeing(member: Member, version: int) -> Edit:
    return if_seated(member.pk, partial(attention.see, version=version))


def _for_a_player(
    edit: Callable[Concatenate[Draft, int, Details], None],
) -> Callable[Concatenate[Member, str, Details], Snapshot]:
    """The action takes a member and a table's id, where the referee takes a draft and a seat."""

    def action(
        member: Member, table_id: str, /, *args: Details.args, **named: Details.kwargs
    ) -> Snapshot:
        return change(
            table_id,
            lambda draft: edit(draft, draft.snapshot.player_seat(member.pk), *args, **named),
        )

    return action


def _expel(draft: Draft, by: int, seat: int) -> None:
    _read_presence(draft)
    departures.expel(draft, by, seat)


nudge = _for_a_player(attention.nudge)
answer_nudge = _for_a_player(attention.answer)
expel = _for_a_player(_expel)
keep_waiting = _for_a_player(departures.keep_waiting)
leave = _for_a_player(departures.leave)
concede = _for_a_player(proposals.concede)
propose_pause = _for_a_player(partial(proposals.propose, kind=PAUSE))
propose_abandon = _for_a_player(partial(proposals.propose, kind=ABANDON))
take_back = _for_a_player(proposals.take_back)
agree = _for_a_player(proposals.agree)
decline = _for_a_player(proposals.decline)
resume = _for_a_player(pauses.ask_to_resume)


def take_seat_back(member: Member, table_id: str) -> Snapshot:
    return change(table_id, lambda draft: departures.take_seat_back(draft, member.pk))


def remove_from_games(member: Member, only_at: str | None = None) -> None:
    """Make a zombie of each seat that a member who can no longer play has, or could return to."""
    seats = member.seats.filter(table__state=TableState.PLAYING, table__set_aside_at=None)
    tables = [each for each in seats.values_list("table", flat=True) if only_at in (None, each)]
    change_own_seats(member.pk, tables, departures.remove)


def add_time(table_id: str, span: int, in_words: Message) -> None:
    """To every clock, by a tournament's organiser. `span` is in milliseconds."""

    def edit(draft: Draft) -> None:
        if not draft.snapshot.is_playing:
            return
        for seat in draft.snapshot.still_playing():
            clock = draft.seat(seat).clock.extended(span, draft.snapshot.pace.turns)
            draft.set_seat(seat, clock=clock, told_expellable=False, reminders_sent=0)
        draft.remark(say("The organiser adds %(time)s to every clock.", time=in_words))

    change(table_id, edit)


def score_as_it_stands(table_id: str) -> None:
    def edit(draft: Draft) -> None:
        if draft.snapshot.is_playing:
            draft.remark(say("The game is stopped, and scored as it stands."))
            endings.finish(draft, Ending.STOPPED)

    change(table_id, edit)


def acting_on_deadline(draft: Draft) -> None:
    if deadlines.is_due(draft):
        _read_presence(draft)
        deadlines.act(draft)


def _read_presence(draft: Draft) -> None:
    """With no clocks, it is absence that makes a player expellable."""
    snapshot = draft.snapshot
    if snapshot.pace.control or snapshot.is_paused or snapshot.proceedings.phase:
        return
    members = {seat: snapshot.terms.occupants[seat].member_id for seat in snapshot.people_to_move()}
    presences, skipped = Presence.objects.in_bulk(members.values()), snapshot.proceedings.skipped
    for seat, member_id in members.items():  # a member's presence holds for their companions too
        if presence := presences.get(member_id):
            seen_at = milliseconds.of(presence.seen_at)
            acted_at = milliseconds.of(presence.acted_at) if presence.acted_at else 0
            draft.set_seat(
                seat,
                connected_at=max(draft.seat(seat).connected_at, seen_at - skipped),
                acted_at=max(draft.seat(seat).acted_at, acted_at - skipped),
            )
