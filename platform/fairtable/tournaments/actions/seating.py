"""Seating the next round, and publishing it."""

from datetime import timedelta

from django.utils import timezone

from fairtable.notifications.models import Kind
from fairtable.play import downtime, uptime
from fairtable.tournaments import limits
from fairtable.tournaments.actions import ending, tables
from fairtable.tournaments.actions.editing import editing
from fairtable.tournaments.actions.telling import tell, tell_organiser
from fairtable.tournaments.models import Format, Place, Round, State, Tournament
from fairtable.tournaments.queries.finding import find
from fairtable.tournaments.queries.next_round import is_complete, next_draw
from fairtable.tournaments.queries.scorecard import Scorecard
from fairtable.tournaments.seating.draw import Draw
from fairtable.tournaments.seating.values import Schedule, people_at
from games.messages import say

TRIES = 5  # after which the sweep tries again


def seat_round_if_due(tournament_id: str) -> None:
    """The draw can take seconds, so it is made with no lock, and kept if nothing has changed."""
    for _try in range(TRIES):
        if not _is_due(unlocked := find(tournament_id)):
            return
        draw = next_draw(unlocked)
        schedule, now = draw.made() if draw.count >= 2 else {}, uptime.now()
        with editing(tournament_id) as tournament:
            if not _is_due(tournament):
                return
            if next_draw(tournament) == draw:
                _seat_or_end(tournament, draw, schedule, now)
                return


def publish(tournament: Tournament, round: Round, now: int) -> None:
    """Players learn where they sit, and each table starts as soon as its players are ready."""
    round.state, round.begins_at = Round.State.PLAYING, timezone.now()
    if tournament.is_live:
        round.ready_by = round.begins_at + limits.READY_WITHIN
    if tournament.round_seconds:
        round.ends_at = round.begins_at + timedelta(seconds=tournament.round_seconds)
    round.downtime_counted = downtime.total()
    round.save()
    tables.start_those_ready(tournament, round, now)
    for place in round.places.select_related("entry", "table"):
        if place.entry is None:
            continue
        if place.table is None:
            news = say("You have a bye in round %(round)s. It counts as a win.", round=round.number)
        elif place.table.game_id:
            continue  # they are told that their game has started
        else:
            news = say(
                "Round %(round)s is seated, and you are at table %(table)s.",
                round=round.number,
                table=place.table.number,
            )
        tell(tournament, [place.entry], news, Kind.TOURNAMENT_ROUND)
    ending.close_round_if_over(tournament, round)


def _is_due(tournament: Tournament) -> bool:
    moment = tournament.next_round_at
    return tournament.state == State.RUNNING and moment is not None and moment <= timezone.now()


def _seat_or_end(tournament: Tournament, draw: Draw, schedule: Schedule, now: int) -> None:
    assert tournament.next_round_at
    if ending.stop_if_game_is_withdrawn(tournament):
        return
    if is_complete(Scorecard(tournament)):
        ending.finish(tournament)
    elif draw.count >= 2:
        round = _store(tournament, draw, schedule)
        if tournament.previews_seating:
            news = say("The seating of round %(round)s is ready for you to see.", round=draw.number)
            tell_organiser(tournament, news)
        else:
            publish(tournament, round, now)
    elif timezone.now() >= tournament.next_round_at + limits.WAITS_FOR_PLAYERS:
        ending.skip_week_or_stop(tournament)


def _store(tournament: Tournament, draw: Draw, schedule: Schedule) -> Round:
    preview = limits.PREVIEW_LASTS if tournament.has_check_in else limits.SLOW_PREVIEW_LASTS
    round = tournament.seated_rounds.create(
        number=draw.number, is_final=draw.is_final, begins_at=timezone.now() + preview
    )
    seatings = [rounds[draw.number] for rounds in schedule.values()]
    places = [Place(round=round, entry_id=pk) for seating in seatings for pk in seating.byes]
    for number, players in enumerate((t for seating in seatings for t in seating.tables), start=1):
        table = round.tables.create(number=number)
        seated = people_at(players) if tournament.is_elsewhere else players
        places += [
            Place(round=round, table=table, entry_id=pk, turn=turn)
            for turn, pk in enumerate(seated)
        ]
    Place.objects.bulk_create(places)
    tournament.next_round_at = None
    if tournament.format == Format.LEAGUE:
        tournament.schedule = schedule
    return round
