"""Starting a round's games, but never on someone who has gone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.core import milliseconds
from fairtable.core.news import live
from fairtable.core.refused import Refused
from fairtable.lobby.actions import ArrangedSeat, start_arranged
from fairtable.matches.models import Origin
from fairtable.play import downtime, uptime
from fairtable.presence.models import Status
from fairtable.presence.queries import presence_of
from fairtable.tournaments.actions.editing import editing, require_unfinished
from fairtable.tournaments.actions.ending import close_round_if_over
from fairtable.tournaments.actions.entering import own_entry
from fairtable.tournaments.actions.telling import tell
from fairtable.tournaments.models import Entry, Place, Round, RoundTable, Tournament
from fairtable.tournaments.queries.finding import current_round
from games.messages import say


def say_ready(member: Member, tournament_id: str) -> RoundTable:
    now = uptime.now()
    with editing(tournament_id) as tournament:
        require_unfinished(tournament)
        entry, round = own_entry(member, tournament), current_round(tournament)
        place = entry.places.filter(round=round, round__state=Round.State.PLAYING).first()
        if not (round and place and place.table_id):
            raise Refused("no_table", _("No table is waiting for you."))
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


def is_ready(tournament: Tournament, place: Place, entry: Entry | None) -> bool:
    """Someone who has checked in, and is using the site, need press nothing."""
    if entry is None or entry.is_program or not tournament.is_live:
        return True
    presence = presence_of(entry.member)
    if place.is_ready:
        return presence != Status.OFFLINE or not hasattr(entry.member, "presence")
    return entry.is_checked_in and not entry.needs_to_confirm and presence == Status.ACTIVE


def start_those_ready(tournament: Tournament, round: Round, now: int) -> None:
    _give_back_downtime(round)
    moment = milliseconds.as_datetime(now)
    is_time_up = any(limit and moment >= limit for limit in (round.ready_by, round.ends_at))
    waiting = round.tables.filter(state=RoundTable.State.WAITING)
    for table in waiting.all():
        everyone = table.places.select_related("entry__member__presence")
        places = [place for place in everyone if place.entry is None or place.entry.can_play]
        absent = [place for place in places if not is_ready(tournament, place, place.entry)]
        # Someone who waits here for the others does not become absent by sitting still.
        ready = table.places.filter(is_ready=False).exclude(pk__in=[place.pk for place in absent])
        ready.update(is_ready=True)
        if is_time_up or not absent:
            _start(tournament, table, places, absent, now)
            live.publish(*(live.member_topic(p.entry.member_id) for p in everyone if p.entry))
    if not waiting.exists():
        round.ready_by = None
    round.save()


def _give_back_downtime(round: Round) -> None:
    if (lost := timedelta(milliseconds=downtime.total() - round.downtime_counted)) > timedelta():
        round.downtime_counted = downtime.total()
        round.ready_by = round.ready_by and round.ready_by + lost
        round.ends_at = round.ends_at and round.ends_at + lost


def _start(
    tournament: Tournament, table: RoundTable, places: list[Place], absent: list[Place], now: int
) -> None:
    had_company = table.places.exclude(entry=None).count() > 1
    seated = [place for place in places if place not in absent]
    table.places.exclude(pk__in=[place.pk for place in seated]).update(is_absent=True)
    _go_on_without(tournament, absent)
    people = [place for place in seated if place.entry]
    table.state = RoundTable.State.OVER
    if len(people) < (2 if had_company and not tournament.prefers_computers else 1):
        table.places.filter(entry=None).delete()
        table.places.filter(is_absent=False).update(rank=1)
    elif tournament.is_elsewhere:
        table.state = RoundTable.State.PLAYING
    else:
        computers = tournament.least_table_size - len(seated)
        seated += [Place(round_id=table.round_id, table=table) for _missing in range(computers)]
        for turn, place in enumerate(seated):
            place.turn = turn
            place.save()
        with suppress(Refused):  # the game has been withdrawn, so nobody here scores
            request = replace(tournament.table_request, seats=len(seated))
            table.game = start_arranged(request, _seats(seated), Origin.TOURNAMENT, now)
            table.state = RoundTable.State.PLAYING
    table.save()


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
    tell(tournament, entries, news)
