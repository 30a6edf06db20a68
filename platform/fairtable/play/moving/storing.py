"""Storing changes to games with all that follows from them, and then telling whoever listens."""

from collections.abc import Sequence
from contextlib import nullcontext

from django.conf import settings
from django.db import transaction

from fairtable.foundation import milliseconds
from fairtable.foundation.background import events, jobs
from fairtable.foundation.news import live
from fairtable.notifications import actions as notifications
from fairtable.notifications.models import ABOUT_A_TURN, Kind
from fairtable.play.models import Holiday
from fairtable.play.moving import finisher, loading, sql
from fairtable.play.state.draft import Change
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.events import HolidayChanged, Standstill, TurnBegan
from fairtable.tables.models import Remark, Seat, TakeBack, table_url
from games.levels import Level
from games.messages import say

COMPUTER_MOVE_JOB = "computer move"


def store(changes: Sequence[Change]) -> set[str]:
    """One commit, for different tables. Returns those at which no other change came first."""
    if not changes:
        return set()
    with_more = [change for change in changes if _has_more_than_moves(change)]
    with transaction.atomic() if with_more else nullcontext():
        won = sql.write(changes)
        if with_more := [change for change in with_more if change.table_id in won]:
            _store_remarks(with_more)
        for change in with_more:
            _store_the_rest(change)
    stored = [change for change in changes if change.table_id in won]
    loading.remember(*(change.after for change in stored))
    live.publish_each([(_topics(each), {"revision": each.after.revision}) for each in stored])
    return won


def in_commits(changes: Sequence[Change]) -> list[list[Change]]:
    """No two changes that lock rows of their players share a commit: see `database.locks`."""
    alone = [change for change in changes if _locks_rows_of_players(change)]
    shared = [change for change in changes if not _locks_rows_of_players(change)]
    return [shared + alone[:1], *([change] for change in alone[1:])]


def _locks_rows_of_players(change: Change) -> bool:
    return finisher.is_needed(change) or change.after.pace.is_turn_based


def _has_more_than_moves(change: Change) -> bool:
    is_turn_based = change.after.pace.is_turn_based
    return bool(change.remarks or change.events) or is_turn_based or _calls_a_computer(change)


def _store_remarks(changes: Sequence[Change]) -> None:
    """Together, because the end of an outage adds one to every live game."""
    Remark.objects.bulk_create(
        Remark(
            table_id=change.table_id,
            version=said["version"],
            line=said["line"],
            made_at=change.made_at,
        )
        for change in changes
        for said in change.remarks
    )


def _store_the_rest(change: Change) -> None:
    for each in change.take_backs:
        TakeBack.objects.create(
            table_id=change.table_id, version=each.version, back_to=each.back_to
        )
    if finisher.is_needed(change):
        finisher.settle(change)
    events.record(*change.events)
    if change.after.pace.is_turn_based:
        for seat, occupant in enumerate(change.after.terms.occupants):
            if occupant.member_id:
                _store_slow_turn(change, seat, occupant.member_id)
    if _calls_a_computer(change):
        _ask_for_computer_move(change)


def _calls_a_computer(change: Change) -> bool:
    shows = change.after.proceedings.edition != change.before.proceedings.edition
    return shows and change.after.computer_to_move() is not None


def computer_moves_at(snapshot: Snapshot) -> int:
    """A computer player pauses before it moves, so that people can follow."""
    people = [snapshot.terms.occupants[seat] for seat in snapshot.people_playing()]
    in_a_browser = any(not person.is_program for person in people)
    return snapshot.proceedings.changed_at + (settings.COMPUTER_PAUSE_MS if in_a_browser else 0)


def _ask_for_computer_move(change: Change) -> None:
    """One job for all that are due, which the moves of other seats meanwhile do not put off."""
    after, seats = change.after, change.after.computers_to_move()
    thinks_first = any(after.terms.occupants[s].computer_level == Level.STRONG for s in seats)
    called_at = max(after.proceedings.seats[seat].called_at_version for seat in seats)
    start_at = after.proceedings.changed_at if thinks_first else computer_moves_at(after)
    jobs.enqueue(
        COMPUTER_MOVE_JOB,
        jobs.Queue.THINKING,
        {"table_id": change.table_id, "version": called_at},
        key=f"{change.table_id}:{called_at}",
        run_at=milliseconds.as_datetime(start_at),
    )


def _topics(change: Change) -> list[str]:
    """Who hears of a change: the table, and each member whose turn has come or gone."""
    before, after = change.before, change.after
    topics = [live.table_topic(change.table_id)]
    same_readiness = after.proceedings.ready_to_resume == before.proceedings.ready_to_resume
    if after.is_playing and after.is_paused == before.is_paused and same_readiness:
        seats = {*before.people_to_move()} ^ {*after.people_to_move()} | {
            *change.departed,
            *change.returned,
        }
    else:
        seats = {*before.people_playing()}
    if after.pace.is_turn_based:  # their list of games shows its board and the time left
        seats |= {*after.people_playing()}
    if not after.is_playing:
        topics.append(live.LOBBY)
    members = (after.terms.occupants[seat].member_id for seat in seats)
    return topics + [live.member_topic(member_id) for member_id in members if member_id]


def _standstill_that_ended(change: Change, seat: int) -> str:
    """Not a holiday that its member ended, since they know of that."""
    before, after = change.before, change.after
    holiday = before.proceedings.seats[seat].holiday if before.proceedings.seats else None
    if after.proceedings.seats[seat].holiday:
        return ""
    if before.is_paused and not after.is_paused:
        return Standstill.PAUSE
    return Standstill.HOLIDAY if holiday and holiday.until <= after.proceedings.changed_at else ""


def _store_slow_turn(change: Change, seat: int, member_id: int) -> None:
    """What a turn-based game stores beside its row. A live move pays for none of this."""
    before, after = change.before, change.after
    now, page = change.made_at, table_url(change.table_id)
    old_turn, new_turn = before.turn_awaited(seat), after.turn_awaited(seat)
    standstill = _standstill_that_ended(change, seat)
    if old_turn != new_turn or standstill:
        awaited_since = None if new_turn is None else now
        Seat.objects.filter(table=change.table_id, number=seat).update(awaited_since=awaited_since)
        if old_turn is not None:
            notifications.take_back(member_id, kind__in=ABOUT_A_TURN, url=page)
        if new_turn is not None and not after.proceedings.seats[seat].aware:
            events.record(TurnBegan(change.table_id, seat, new_turn, standstill))
    elif (
        new_turn is not None
        and after.proceedings.seats[seat].aware > before.proceedings.seats[seat].aware
    ):
        notifications.mark_read_for(member_id, kind=Kind.YOUR_TURN, url=page)
    if not before.proceedings.seats:  # the game has only begun
        return
    old, new = before.proceedings.seats[seat], after.proceedings.seats[seat]
    if change.moves and old.orders != new.orders:
        news = say(
            "Your standing order in %(game)s was carried out. The game's log says how.",
            game=after.terms.rules.about.name,
        )
        notifications.notify_all([member_id], Kind.TABLE_NEWS, news, page)
    has_moved = new.last_moved_at != old.last_moved_at
    if has_moved and Holiday.objects.current(member_id, now).update(until=now):
        events.record(HolidayChanged(member_id))
