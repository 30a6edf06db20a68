"""What a tournament does with nobody in charge. All of it is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from accounts.actions import locked_unless_deleted
from accounts.models import Member
from fairtable.foundation import milliseconds
from fairtable.foundation.database.locks import save_held
from fairtable.notifications.models import Kind
from fairtable.play import actions as play
from fairtable.play.moving import uptime
from fairtable.ratings.events import VoidingChanged
from fairtable.tables.events import GameEnded
from fairtable.tables.models import CannotBePlayed, Departure
from fairtable.tournaments.actions import beginning, ending, seating, tables
from fairtable.tournaments.actions.editing import LOOK_AGAIN_AFTER, editing, forgotten_at
from fairtable.tournaments.actions.telling import tell
from fairtable.tournaments.limits import CHECK_IN_OPENS, WAITS_FOR_PLAYERS
from fairtable.tournaments.models import Entry, Format, Place, Round, RoundTable, State, Tournament
from fairtable.tournaments.queries import finding
from fairtable.tournaments.queries.next_round import is_final_next
from fairtable.tournaments.queries.scorecard import Scorecard
from games.contract import ranks_of
from games.messages import say


@contextmanager
def changing(tournament_id: str, *, entering: Member | None = None) -> Iterator[Tournament]:
    """For a change to the field or to a result. Whatever has not been played then follows it.

    Use it with no transaction open.
    """
    with transaction.atomic():
        if entering:
            locked_unless_deleted(entering)  # before the tournament: see database.locks
        with editing(tournament_id, has_sequel=True) as tournament:
            yield tournament
            if tournament.is_over:
                ending.settle(tournament)
    if tournament.state == State.RUNNING:
        advance(tournament_id)


def advance(tournament_id: str) -> None:
    """Does whatever is due, or out of date. Call it with no transaction open."""
    began_at = timezone.now()
    seating.redraw(tournament_id)
    tournament = _catch_up(tournament_id, now := uptime.now())
    if tournament.state == State.RUNNING and tournament.round_seconds:
        moment, playing = milliseconds.as_datetime(now), finding.tables_in_play(tournament_id)
        if late := [row for row in playing if row.round.ends_at and row.round.ends_at <= moment]:
            for table in late:
                end_game(table)
            tournament = _catch_up(tournament_id, uptime.now())
    if tournament.format == Format.LEAGUE:
        seating.replan(tournament_id)
    seating.seat_round_if_due(tournament_id)
    if tournament.deadline and tournament.deadline <= began_at:
        still_due = Tournament.objects.filter(id=tournament_id, deadline__lte=began_at)
        still_due.update(deadline=timezone.now() + LOOK_AGAIN_AFTER)  # it is waiting for players


def count_result(event: GameEnded | VoidingChanged) -> None:
    for round in Round.objects.filter(tables__game=event.table_id):
        advance(round.tournament_id)


def count_voiding(event: VoidingChanged) -> None:
    """The standings read voidings as they are, so only what follows from them is out of date."""
    count_result(event)


def _catch_up(tournament_id: str, now: int) -> Tournament:
    with editing(tournament_id) as tournament:
        if tournament.state != State.CANCELLED:
            for table in finding.tables_just_ended(tournament_id):
                _copy_result(tournament, table)
        if tournament.is_over:
            ending.settle(tournament)
            return tournament
        seating.mend(tournament, now)
        _remind(tournament)
        if tournament.state == State.OPEN:
            _begin_if_due(tournament)
        elif tournament.state == State.RUNNING:
            _run_rounds(tournament, now)
        return tournament


def _run_rounds(tournament: Tournament, now: int) -> None:
    rounds = finding.unfinished_rounds(tournament.id)
    in_play = [round for round in rounds if round.state == Round.State.PLAYING]
    for round in in_play:
        tables.run_round(tournament, round, now)
    if in_play:
        return
    if tournament.is_mixed:  # only its organiser publishes a proposal
        if timezone.now() >= forgotten_at(tournament):
            ending.finish(tournament)
    elif rounds:
        if timezone.now() >= rounds[0].begins_at:
            seating.publish(tournament, rounds[0], now)
    elif tournament.format == Format.KNOCKOUT:
        ending.tell_who_goes_on(Scorecard(tournament))


def _remind(tournament: Tournament) -> None:
    moment = tournament.next_round_at
    if tournament.is_reminded or moment is None or timezone.now() < moment - CHECK_IN_OPENS:
        return
    tournament.is_reminded = True
    if timezone.now() >= moment:
        return  # the site was down
    entries = tournament.entries.exclude(status=Entry.Status.WITHDRAWN)
    minutes = round((moment - timezone.now()).total_seconds() / 60)
    news = say("It starts in %(minutes)s min.", minutes=minutes)
    if tournament.state == State.RUNNING:
        news = say("The next round starts in %(minutes)s min.", minutes=minutes)
        if tournament.format == Format.KNOCKOUT:
            entries = entries.filter(pk__in=Scorecard(tournament).going_on)
        elif tournament.has_final and is_final_next(Scorecard(tournament)):
            news = say("The leaders' final starts in %(minutes)s min.", minutes=minutes)
    if tournament.has_check_in:
        news = say("%(news)s Check in when you are here.", news=news)
    tell(tournament, entries, news, Kind.TOURNAMENT_ROUND, act_by=moment)


def _begin_if_due(tournament: Tournament) -> None:
    moment, now = tournament.next_round_at, timezone.now()
    if moment is None or now < moment or ending.stop_if_game_is_withdrawn(tournament):
        return
    if beginning.has_enough_players(tournament):
        beginning.begin(tournament)
    elif now >= moment + WAITS_FOR_PLAYERS:
        ending.finish(tournament)


def end_game(table: RoundTable) -> None:
    """Scores it as it stands. Call it with no transaction open."""
    assert table.game_id
    try:
        play.score_as_it_stands(table.game_id)
    except CannotBePlayed:  # it is set aside, so those who are still in it tie
        with editing(table.round.tournament_id) as tournament:
            for playing in RoundTable.objects.filter(pk=table.pk, state=RoundTable.State.PLAYING):
                _copy_result(tournament, playing)


def _copy_result(tournament: Tournament, table: RoundTable) -> None:
    assert table.game
    seats = list(table.game.seats.all())
    # An abandoned game has no ranks. Its leavers still rank last, the first to go last of all.
    merits = [(not seat.departure, -(seat.rank or 0), seat.departure_order or 0) for seat in seats]
    places = list(table.places.filter(is_absent=False))
    for place, seat, rank in zip(places, seats, ranks_of(merits), strict=True):
        place.rank, place.score, place.has_left = rank, seat.score, bool(seat.departure)
    save_held(Place, places, ["rank", "score", "has_left"])
    table.state = RoundTable.State.OVER
    table.save()
    expelled = [seat.member_id for seat in seats if seat.departure == Departure.EXPELLED]
    if expelled and tournament.seats_whoever_is_here:
        gone = tournament.entries.filter(member__in=expelled, is_program=False)
        news = say("You were expelled from your game. Check in again to play in the next round.")
        tell(tournament, gone.filter(status=Entry.Status.ENTERED), news)
        gone.update(is_checked_in=False)
