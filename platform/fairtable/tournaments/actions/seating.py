"""Seating the next round, and publishing it."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from itertools import count, groupby
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

from django.utils import timezone

from fairtable.foundation.concurrency.confined import run_confined
from fairtable.notifications.models import Kind
from fairtable.play.moving import uptime
from fairtable.play.state import downtime
from fairtable.tournaments import limits
from fairtable.tournaments.actions import ending, tables
from fairtable.tournaments.actions.editing import editing
from fairtable.tournaments.actions.telling import call_off, tell, tell_organiser
from fairtable.tournaments.models import Entry, Format, Place, Round, RoundTable, State, Tournament
from fairtable.tournaments.queries.finding import find
from fairtable.tournaments.queries.next_round import is_complete, next_draw
from fairtable.tournaments.queries.scorecard import Scorecard
from fairtable.tournaments.queries.unplayed import points_digest
from fairtable.tournaments.seating.draw import Draw
from fairtable.tournaments.seating.values import Schedule, people_at
from games.messages import Param, say

TRIES = 5  # after which the sweep tries again
LARGEST_SEARCHED_HERE = 16  # players
LONGEST_SEARCH_SECONDS = 120

T = TypeVar("T")

# So that the sweep does not draw a round too, while an organiser's request is doing it.
_seating: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()


def searched(players: int, search: Callable[..., T], *arguments: object) -> T:
    """For a large field in a child process, so that it slows no move and no page."""
    if players <= LARGEST_SEARCHED_HERE:
        return search(*arguments)
    return run_confined(search, *arguments, cpu_seconds=LONGEST_SEARCH_SECONDS)


def make_draw(
    tournament_id: str,
    needed: Callable[[Tournament], Draw | None],
    keep: Callable[[Tournament, Draw, Schedule, int], None],
) -> None:
    """A draw can take seconds, so it is made with no lock, and kept if nothing has changed."""
    for _try in range(TRIES):
        if (draw := needed(find(tournament_id))) is None:
            return
        to_place = 0 if draw.is_planned else draw.count
        schedule, now = searched(to_place, draw.made) if draw.count >= 2 else {}, uptime.now()
        with editing(tournament_id) as tournament:
            if needed(tournament) == draw:
                keep(tournament, draw, schedule, now)
                return


def seat_round_if_due(tournament_id: str) -> None:
    with _seating.setdefault(tournament_id, Lock()):
        make_draw(tournament_id, _draw_if_due, _seat_or_end)
    tables.start_the_rest(tournament_id)


def publish(tournament: Tournament, round: Round, now: int) -> None:
    """Players learn where they sit, and each table starts as soon as its players are ready."""
    round.state, round.begins_at = Round.State.PLAYING, timezone.now()
    if tournament.round_seconds:
        round.ends_at = round.begins_at + timedelta(seconds=tournament.round_seconds)
    round.downtime_counted = downtime.total()
    if round.number == 1 and not tournament.is_mixed:
        _tell_the_unseated(tournament)
    call(tournament, round, list(tournament.entries.filter(places__round=round)), now)


def call(
    tournament: Tournament,
    round: Round,
    entries: Collection[Entry],
    now: int,
    *,
    has_changed: bool = False,
) -> None:
    """Starts the tables that are ready, and tells these players where they sit."""
    if has_changed:
        call_off(tournament, entries)
    tables.give_time_to_get_ready(tournament, round)
    left = tables.start_those_ready(tournament, round, now)
    places = round.places.filter(entry__in=entries, is_absent=False)
    if not has_changed:  # whoever plays on this site is told when their game starts
        starting = [each for each in left if not (each.choice or tournament).is_elsewhere]
        places = places.filter(table__game=None).exclude(table__in=starting)
    places = places.select_related("entry", "table__choice").order_by("table")
    for table, company in groupby(places, lambda place: place.table):
        if table is None:
            news = say("You have a bye in round %(round)s. It counts as a win.", round=round.number)
            if not tournament.bye_is_a_win:
                news = say("You sit out round %(round)s, for average points.", round=round.number)
        elif game := table.choice:
            words: dict[str, Param] = {"game": game.game_name, "table": table.number}
            news = say("You play %(game)s at table %(table)s.", **words)
        else:
            words = {"round": round.number, "table": table.number}
            news = say("Round %(round)s is seated, and you are at table %(table)s.", **words)
        if has_changed:
            news = say("The seating has changed. %(news)s", news=news)
        by = _be_seated_by(tournament, round) if table else None
        told = [place.entry for place in company if place.entry]
        tell(tournament, told, news, Kind.TOURNAMENT_ROUND, act_by=by)
    ending.close_round_if_over(tournament, round)


def store(tournament: Tournament, round: Round, draw: Draw, schedule: Schedule) -> None:
    """Seats a draw at the round's tables that have no players, and at as many more as it needs."""
    taken = set(round.tables.exclude(places=None).values_list("number", flat=True))
    numbers = (number for number in count(1) if number not in taken)
    seatings = [rounds[draw.number] for rounds in schedule.values()]
    places = [Place(round=round, entry_id=pk) for seating in seatings for pk in seating.byes]
    drawn = [table for seating in seatings for table in seating.tables]
    rows = [RoundTable(round=round, number=next(numbers)) for _players in drawn]
    RoundTable.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["round", "number"], update_fields=["state"]
    )
    for table, players in zip(rows, drawn, strict=True):
        seated = people_at(players) if tournament.is_elsewhere else players
        places += [
            Place(round=round, table=table, entry_id=pk, turn=turn)
            for turn, pk in enumerate(seated)
        ]
    Place.objects.bulk_create(places)
    round.tables.filter(places=None).delete()
    round.is_final = draw.is_final
    if tournament.format == Format.SWISS and round.number > 1:
        round.drawn_from = points_digest(Scorecard(tournament).before(round.number))
    round.save()
    if tournament.format == Format.LEAGUE:
        # A draw for part of a round plans nothing, and the later rounds are then planned afresh.
        tournament.schedule = schedule if draw.last_scheduled else {}
    if draw.until_all_met:
        tournament.rounds = max(number for rounds in schedule.values() for number in rounds)


def _be_seated_by(tournament: Tournament, round: Round) -> datetime | None:
    """People at a real table, or in a live game that has started, are waiting now."""
    return round.ready_by or (timezone.now() if tournament.has_check_in else None)


def _tell_the_unseated(tournament: Tournament) -> None:
    absent = tournament.entries.filter(
        status=Entry.Status.ENTERED, is_checked_in=False, places=None
    )
    news = say("It has started without you, because you had not checked in.")
    if tournament.seats_whoever_is_here and (tournament.rounds or 0) > 1:
        news = say("%(news)s Check in to play in the next round.", news=news)
    call_off(tournament, absent)
    tell(tournament, absent, news)


def _draw_if_due(tournament: Tournament) -> Draw | None:
    moment = tournament.next_round_at
    if tournament.state == State.RUNNING and moment is not None and moment <= timezone.now():
        return next_draw(Scorecard(tournament))
    return None


def _seat_or_end(tournament: Tournament, draw: Draw, schedule: Schedule, now: int) -> None:
    assert tournament.next_round_at
    if ending.stop_if_game_is_withdrawn(tournament):
        return
    if is_complete(Scorecard(tournament)):
        ending.finish(tournament)
    elif draw.count >= 2:
        preview = limits.PREVIEW_LASTS if tournament.has_check_in else limits.SLOW_PREVIEW_LASTS
        round = tournament.seated_rounds.create(
            number=draw.number, begins_at=timezone.now() + preview
        )
        store(tournament, round, draw, schedule)
        tournament.next_round_at = None
        if tournament.previews_seating:
            news = say("The seating of round %(round)s is ready for you to see.", round=draw.number)
            tell_organiser(tournament, news, by=round.begins_at)
        else:
            publish(tournament, round, now)
    elif timezone.now() >= tournament.next_round_at + limits.WAITS_FOR_PLAYERS:
        ending.skip_week_or_stop(tournament)
