"""Starting a round's games, but never on someone who has gone."""

import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from threading import Lock

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation import milliseconds
from fairtable.foundation.news import live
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
from fairtable.tournaments.queries.finding import own_entry, tables_due
from fairtable.tournaments.queries.unplayed import unplayed_places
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
        place = entry.places.filter(round__state=Round.State.PLAYING).order_by("round").last()
        if not (place and place.table_id):
            raise Refused("no_table", _("No table is waiting for you."))
        round = place.round
        if place.is_absent:
            raise Refused("too_late", _("Your table has started without you."))
        place.is_ready = entry.is_checked_in = True
        entry.needs_to_confirm = False
        place.save()
        entry.save()
        live.publish(live.member_topic(member.pk))
        start_those_ready(tournament, round, now)
        close_round_if_over(tournament, round)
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


def start_those_ready(
    tournament: Tournament, round: Round, now: int, among: Collection[int] | None = None
) -> list[RoundTable]:
    """Gives the tables that are ready too, but that it leaves to `start_the_rest`."""
    tables = round.tables.all() if among is None else round.tables.filter(pk__in=among)
    _give_back_downtime(round)
    _warn_blockers(tournament, round, tables)
    moment = milliseconds.as_datetime(now)
    is_time_up = any(limit and moment >= limit for limit in (round.ready_by, round.ends_at))
    people = Prefetch("places", Place.objects.select_related("entry__member__presence"))
    waiting = tables.filter(state=RoundTable.State.WAITING).select_related("choice")
    due, newly_ready, told = [], list[Place](), list[Place]()
    for table in waiting.prefetch_related(people):
        game, everyone = table.choice or tournament, table.places.all()
        places = [place for place in everyone if place.entry is None or place.entry.can_play]
        unready = [place for place in places if not is_ready(game, place, place.entry)]
        # Someone who waits here for the others does not become absent by sitting still.
        if ready := [place for place in everyone if not place.is_ready and place not in unready]:
            newly_ready += ready
            told += everyone
        if is_time_up or not unready:
            absent = [p for p in unready if p.entry and not _needs_no_call(game, p.entry)]
            due.append((table, places, absent))
    Place.objects.filter(pk__in=[place.pk for place in newly_ready]).update(is_ready=True)
    for table, places, absent in due[:STARTED_AT_ONCE]:
        told += table.places.all()
        _start(tournament, table, places, absent, now)
    live.publish(*{live.member_topic(place.entry.member_id) for place in told if place.entry})
    if not round.tables.filter(state=RoundTable.State.WAITING).exists():
        round.ready_by = None
    round.save()
    return [table for table, _places, _absent in due[STARTED_AT_ONCE:]]


def start_the_rest(tournament_id: str) -> None:
    """A few in each transaction, since moves wait for it. Call it with none open."""
    tried: list[int] = []
    while (left := tables_due(tournament_id, uptime.now()).exclude(pk__in=tried)).exists():
        with _starting:
            time.sleep(REST_SECONDS)
            some = [table.pk for table in left[:STARTED_AT_ONCE]]
            _start_some(tournament_id, some, uptime.now())
        tried += some


def _start_some(tournament_id: str, table_ids: Collection[int], now: int) -> None:
    with editing(tournament_id) as tournament:
        rounds = tournament.seated_rounds.filter(tables__in=table_ids, state=Round.State.PLAYING)
        for round in () if tournament.is_over else rounds.distinct():
            start_those_ready(tournament, round, now, among=table_ids)
            close_round_if_over(tournament, round)


def give_time_to_get_ready(tournament: Tournament, round: Round) -> None:
    """For someone who has just been called to a table. The caller saves the round."""
    if tournament.is_live or tournament.is_mixed:
        until = min(timezone.now() + limits.READY_WITHIN, round.begins_at + limits.LONGEST_READYING)
        round.ready_by = max(until, round.ready_by or until)


def _needs_no_call(game: PlayedGame, entry: Entry) -> bool:
    return entry.is_program or not game.is_live


def _warn_blockers(tournament: Tournament, round: Round, tables: QuerySet[RoundTable]) -> None:
    """The draw could not keep them apart. The blocked player is told nothing."""
    has_blocked = Exists(Block.objects.filter(member=OuterRef("entry__member")))
    concerned = Place.objects.filter(has_blocked | Q(is_warned=True), table__in=tables)
    if not (table_ids := set(concerned.values_list("table", flat=True))):
        return
    places = unplayed_places(tournament).filter(table__in=table_ids).select_related("entry__member")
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
    tournament: Tournament, table: RoundTable, places: list[Place], absent: list[Place], now: int
) -> None:
    game = table.choice or tournament
    had_company = _count_sides(game, table.places.all()) > 1
    seated = [place for place in places if place not in absent]
    if len(seated) < len(table.places.all()):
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
            table.game = start_arranged(request, _seats(seated), Origin.TOURNAMENT, now)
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


def _seats(places: Sequence[Place]) -> list[ArrangedSeat]:
    return [
        ArrangedSeat(entry.member, entry.is_program) if entry else ArrangedSeat(None)
        for entry in (place.entry for place in places)
    ]


def _go_on_without(tournament: Tournament, absent: Sequence[Place]) -> None:
    entries = [place.entry for place in absent if place.entry]
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(is_checked_in=False)
    news = say("Your table started without you, so you have no points for this round.")
    if tournament.seats_whoever_is_here:
        news = say("%(news)s Check in again to play in the next one.", news=news)
    call_off(tournament, entries)
    tell(tournament, entries, news)
