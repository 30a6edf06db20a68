"""Starting a round's games, but never on someone who has gone."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import groupby
from threading import Lock

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation import milliseconds
from fairtable.foundation.news import live
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions import ArrangedSeat, start_arranged
from fairtable.notifications.models import Kind
from fairtable.play.moving import uptime
from fairtable.play.state import downtime
from fairtable.presence.models import Status
from fairtable.presence.queries import presence_of
from fairtable.tables.models import Origin
from fairtable.talk.blocks import queries as blocks
from fairtable.talk.blocks.models import Block
from fairtable.tournaments import limits
from fairtable.tournaments.actions.editing import editing, require_unfinished
from fairtable.tournaments.actions.ending import close_round_if_over
from fairtable.tournaments.actions.telling import call_off, tell
from fairtable.tournaments.models import Entry, Place, PlayedGame, Round, RoundTable, Tournament
from fairtable.tournaments.queries.finding import own_entry, tables_due, unfinished_tables
from fairtable.tournaments.queries.next_round import unplayed_states
from games.messages import say

STARTED_AT_ONCE = 4
# SQLite has no queue for its lock. Whoever waits tries again at least every 0.1 s.
REST_SECONDS = 0.11

_starting = Lock()  # or two who start tables would fill each other's rests


def say_ready(member: Member, tournament_id: str) -> RoundTable:
    now = uptime.now()
    with editing(tournament_id) as tournament:
        require_unfinished(tournament)
        entry = own_entry(member, tournament)
        place = next(iter(_places_in_play(entry.pk)), None)
        if not (place and place.table_id):
            raise Refused("no_table", _("No table is waiting for you."))
        if place.is_absent:
            raise Refused("too_late", _("Your table has started without you."))
        place.is_ready = entry.is_checked_in = True
        entry.needs_to_confirm = False
        place.save(update_fields=["is_ready"])
        entry.save(update_fields=["is_checked_in", "needs_to_confirm"])
        live.publish(live.member_topic(member.pk))
        run_round(tournament, place.round, now)
        return RoundTable.objects.get(pk=place.table_id)


def is_ready(game: PlayedGame, place: Place, entry: Entry | None) -> bool:
    """Someone who has checked in, and is using the site, need press nothing."""
    if place.is_warned and not (place.is_ready or game.is_elsewhere):
        return False
    if entry is None or _needs_no_call(game, entry):
        return True
    presence = presence_of(entry.member)
    if place.is_ready:
        return presence != Status.OFFLINE or not hasattr(entry.member, "presence")
    return entry.is_checked_in and not entry.needs_to_confirm and presence == Status.ACTIVE


def run_round(
    tournament: Tournament, round: Round, now: int, among: list[int] | None = None
) -> None:
    start_those_ready(tournament, round, now, among)
    close_round_if_over(tournament, round)


def start_those_ready(
    tournament: Tournament, round: Round, now: int, among: list[int] | None = None
) -> list[RoundTable]:
    """Gives the tables that are ready too, but that it leaves to `start_the_rest`."""
    _give_back_downtime(round)
    _warn_blockers(tournament, round, among)
    moment = milliseconds.as_datetime(now)
    is_time_up = any(limit and moment >= limit for limit in (round.ready_by, round.ends_at))
    due, newly_ready, told = [], list[Place](), list[Place]()
    for table, places in groupby(_waiting_places(round.pk, among), lambda place: place.table):
        assert table
        game, everyone = table.choice or tournament, list(places)
        able = [place for place in everyone if place.entry is None or place.entry.can_play]
        unready = [place for place in able if not is_ready(game, place, place.entry)]
        # Someone who waits here for the others does not become absent by sitting still.
        if ready := [place for place in everyone if not place.is_ready and place not in unready]:
            newly_ready += ready
            told += everyone
        if is_time_up or not unready:
            absent = [p for p in unready if p.entry and not _needs_no_call(game, p.entry)]
            due.append((table, everyone, absent))
    if newly_ready:
        Place.objects.filter(pk__in=[place.pk for place in newly_ready]).update(is_ready=True)
    for table, everyone, absent in due[:STARTED_AT_ONCE]:
        told += everyone
        _start(tournament, table, everyone, absent, now)
    live.publish(*{live.member_topic(place.entry.member_id) for place in told if place.entry})
    if all(table.state != RoundTable.State.WAITING for table in unfinished_tables(round.pk)):
        round.ready_by = None
    round.save()
    return [table for table, _everyone, _absent in due[STARTED_AT_ONCE:]]


def start_the_rest(tournament_id: str) -> None:
    """A few in each transaction, since moves wait for it. Call it with none open."""
    tried: list[int] = []

    def left() -> list[int]:
        due = tables_due(tournament_id, milliseconds.as_datetime(uptime.now()))
        return [table.pk for table in due if table.pk not in tried]

    while left():
        with _starting:
            time.sleep(REST_SECONDS)
            some, now = left()[:STARTED_AT_ONCE], uptime.now()
            with editing(tournament_id) as tournament:
                rounds = Round.objects.filter(tables__in=some, state=Round.State.PLAYING)
                for round in () if tournament.is_over else rounds.distinct():
                    run_round(tournament, round, now, among=some)
        tried += some


def give_time_to_get_ready(tournament: Tournament, round: Round) -> None:
    """For someone who has just been called to a table. The caller saves the round."""
    if tournament.is_live or tournament.is_mixed:
        until = min(timezone.now() + limits.READY_WITHIN, round.begins_at + limits.LONGEST_READYING)
        round.ready_by = max(until, round.ready_by or until)


@prepared
def _places_in_play(entry_id: int) -> QuerySet[Place]:
    places = Place.objects.filter(entry=entry_id, round__state=Round.State.PLAYING)
    return places.select_related("round").order_by("-round__number")


def _places_of(round_id: int, table_ids: list[int] | None) -> QuerySet[Place]:
    places = Place.objects.filter(round=round_id).order_by("table", "is_absent", "turn", "id")
    return places if table_ids is None else places.filter(table__in=table_ids)


@prepared
def _waiting_places(round_id: int, table_ids: list[int] | None) -> QuerySet[Place]:
    places = _places_of(round_id, table_ids).filter(table__state=RoundTable.State.WAITING)
    return places.select_related("table__choice", "entry__member__presence")


@prepared
def _places_of_blockers(round_id: int, table_ids: list[int] | None) -> QuerySet[Place]:
    has_blocked = Exists(Block.objects.filter(member=OuterRef("entry__member")))
    return _places_of(round_id, table_ids).filter(has_blocked | Q(is_warned=True))


def _needs_no_call(game: PlayedGame, entry: Entry) -> bool:
    return entry.is_program or not game.is_live


def _warn_blockers(tournament: Tournament, round: Round, among: list[int] | None) -> None:
    """The draw could not keep them apart. The blocked player is told nothing."""
    if not (table_ids := {place.table_id for place in _places_of_blockers(round.pk, among)}):
        return
    places = round.places.filter(table__in=table_ids, table__state__in=unplayed_states(tournament))
    places = places.select_related("entry__member")
    players = {p.entry.member_id: p for p in places if p.entry and p.entry.can_play}
    blockers = {
        players[member_id]
        for member_id, other_id in blocks.among(players).values_list("member", "blocked")
        if players[member_id].table_id == players[other_id].table_id
    }
    for place in players.values():
        if place.is_warned != (place in blockers):
            place.is_warned = place in blockers
            place.is_ready = place.is_ready and not place.is_warned
            place.save(update_fields=["is_warned", "is_ready"])
            if place.is_warned and place.entry:
                news = say(
                    "In round %(round)s you are seated with someone whom you have blocked. "
                    "You can play, or leave the tournament at no cost.",
                    round=round.number,
                )
                by = _wait_for_blocker(tournament, round)
                tell(tournament, [place.entry], news, Kind.TOURNAMENT_ROUND, act_by=by)


def _wait_for_blocker(tournament: Tournament, round: Round) -> datetime | None:
    give_time_to_get_ready(tournament, round)
    if tournament.is_turn_based and round.ready_by is None:
        wait = limits.BLOCKER_DECIDES_WITHIN
        if tournament.round_seconds:  # most of the round is for the game
            wait = min(wait, timedelta(seconds=tournament.round_seconds) / 4)
        round.ready_by = timezone.now() + wait
    return round.ready_by


def _give_back_downtime(round: Round) -> None:
    if (lost := timedelta(milliseconds=downtime.total() - round.downtime_counted)) > timedelta():
        round.downtime_counted = downtime.total()
        round.ready_by = round.ready_by and round.ready_by + lost
        round.ends_at = round.ends_at and round.ends_at + lost


def _start(
    tournament: Tournament, table: RoundTable, everyone: list[Place], absent: list[Place], now: int
) -> None:
    game = table.choice or tournament
    had_company = _count_sides(game, everyone) > 1
    seated = [p for p in everyone if p not in absent and (p.entry is None or p.entry.can_play)]
    if len(seated) < len(everyone):
        table.places.exclude(pk__in=[place.pk for place in seated]).update(is_absent=True)
        _go_on_without(tournament, absent)
    table.state = RoundTable.State.OVER
    if _count_sides(game, seated) < (2 if had_company and not game.prefers_computers else 1):
        table.places.filter(entry=None).delete()
        table.places.filter(is_absent=False).update(rank=1)
    elif game.is_elsewhere:
        table.state = RoundTable.State.PLAYING
    else:
        seated = _with_computers(game, table, seated)
        with suppress(Refused):  # the game has been withdrawn, so nobody here scores
            request = replace(game.table_request, seats=len(seated))
            table.game = start_arranged(request, [*map(_seat, seated)], Origin.TOURNAMENT, now)
            table.state = RoundTable.State.PLAYING
    table.save()


def _count_sides(game: PlayedGame, places: Iterable[Place]) -> int:
    """Those that have a person."""
    return len({game.side_of(place.turn) for place in places if place.entry_id})


def _with_computers(game: PlayedGame, table: RoundTable, places: list[Place]) -> list[Place]:
    """Partners keep their seats, so that a computer player joins the side that lacks someone."""
    taken = {place.turn: place for place in places} if game.sides else dict(enumerate(places))
    turns = range(max(game.least_table_size, len(places)))
    seated = [taken.get(turn) or Place(round_id=table.round_id, table=table) for turn in turns]
    for turn, place in enumerate(seated):
        if place.pk is None or place.turn != turn:
            place.turn = turn
            place.save()
    return seated


def _seat(place: Place) -> ArrangedSeat:
    entry = place.entry
    return ArrangedSeat(entry.member, entry.is_program) if entry else ArrangedSeat(None)


def _go_on_without(tournament: Tournament, absent: Sequence[Place]) -> None:
    entries = [place.entry for place in absent if place.entry]
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(is_checked_in=False)
    news = say("Your table started without you, so you have no points for this round.")
    if tournament.seats_whoever_is_here:
        news = say("%(news)s Check in again to play in the next one.", news=news)
    call_off(tournament, entries)
    tell(tournament, entries, news)
