"""What a tournament does with nobody in charge. All of it is safe to repeat."""

from django.db.models import QuerySet
from django.utils import timezone

from fairtable.core import milliseconds
from fairtable.matches.events import GameEnded
from fairtable.notifications.models import Kind
from fairtable.play import uptime
from fairtable.ratings.events import VoidingChanged
from fairtable.tournaments.actions import beginning, ending, results, seating, tables, trophies
from fairtable.tournaments.actions.editing import LOOK_AGAIN_AFTER, editing
from fairtable.tournaments.actions.telling import tell
from fairtable.tournaments.limits import CHECK_IN_OPENS, WAITS_FOR_PLAYERS
from fairtable.tournaments.models import Entry, Format, Round, RoundTable, State, Tournament
from fairtable.tournaments.queries.finding import current_round
from fairtable.tournaments.queries.scorecard import Scorecard
from games.messages import say


def advance(tournament_id: str) -> None:
    """Does whatever is due. Call it with no transaction open."""
    began_at, now = timezone.now(), uptime.now()
    _catch_up(tournament_id, now)
    if out_of_time := _tables_out_of_time(tournament_id, now):
        for table in out_of_time:
            results.end_game(table)
        _catch_up(tournament_id, uptime.now())
    seating.seat_round_if_due(tournament_id)
    still_due = Tournament.objects.filter(id=tournament_id, deadline__lte=began_at)
    still_due.update(deadline=timezone.now() + LOOK_AGAIN_AFTER)  # it is waiting for players


def count_result(event: GameEnded) -> None:
    if tournament_id := _tournament_of(event.table_id):
        advance(tournament_id)


def count_voiding(event: VoidingChanged) -> None:
    """The standings read voidings as they are, so only the trophies are out of date."""
    if tournament_id := _tournament_of(event.table_id):
        with editing(tournament_id) as tournament:
            trophies.award(tournament)


def _tournament_of(table_id: str) -> str | None:
    tables = RoundTable.objects.filter(game=table_id)
    return tables.values_list("round__tournament", flat=True).first()


def _catch_up(tournament_id: str, now: int) -> None:
    with editing(tournament_id) as tournament:
        if tournament.is_over:
            return
        _remind(tournament)
        if tournament.state == State.OPEN:
            _begin_if_due(tournament)
        elif round := current_round(tournament):
            _run_round(tournament, round, now)


def _tables_out_of_time(tournament_id: str, now: int) -> QuerySet[RoundTable]:
    return RoundTable.objects.filter(
        round__tournament=tournament_id,
        round__tournament__state=State.RUNNING,
        round__ends_at__lte=milliseconds.as_datetime(now),
        state=RoundTable.State.PLAYING,
        game__isnull=False,
    )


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
    if tournament.has_check_in:
        news = say("%(news)s Check in when you are here.", news=news)
    tell(tournament, entries, news, Kind.TOURNAMENT_ROUND)


def _begin_if_due(tournament: Tournament) -> None:
    moment, now = tournament.next_round_at, timezone.now()
    if moment is None or now < moment or ending.stop_if_game_is_withdrawn(tournament):
        return
    if beginning.has_enough_players(tournament):
        beginning.begin(tournament)
    elif now >= moment + WAITS_FOR_PLAYERS:
        ending.finish(tournament)


def _run_round(tournament: Tournament, round: Round, now: int) -> None:
    if round.state == Round.State.PLAYING:
        tables.start_those_ready(tournament, round, now)
        results.collect(tournament, round)
        ending.close_round_if_over(tournament, round)
    elif timezone.now() >= round.begins_at:
        seating.publish(tournament, round, now)
