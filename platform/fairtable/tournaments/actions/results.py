"""Results: copied from the site's games, or typed by the organiser."""

from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.core import texts
from fairtable.core.refused import Refused
from fairtable.matches.models import CannotBePlayed, Departure, TableState
from fairtable.play import organising as play
from fairtable.tournaments.actions import ending, trophies
from fairtable.tournaments.actions.editing import editing, require_unfinished
from fairtable.tournaments.actions.telling import note, tell
from fairtable.tournaments.limits import LARGEST_SCORE, LONGEST_REASON
from fairtable.tournaments.models import Entry, Place, Round, RoundTable, State, Tournament
from fairtable.tournaments.queries.finding import require_organiser, table_of
from games.contract import ranks_of
from games.messages import say


@dataclass(frozen=True)
class Typed:
    """With no ranks at a table, the scores give them."""

    rank: int | None = None
    score: int | None = None
    is_absent: bool = False


def collect(tournament: Tournament, round: Round) -> None:
    over = (TableState.FINISHED, TableState.ABANDONED)
    for table in round.tables.filter(state=RoundTable.State.PLAYING, game__state__in=over):
        _copy_result(tournament, table)


def end_game(table: RoundTable) -> None:
    """Scores it as it stands. Call it with no transaction open."""
    assert table.game_id
    try:
        play.score_as_it_stands(table.game_id)
    except CannotBePlayed:  # it is set aside, so those who are still in it tie
        with editing(table.round.tournament_id) as tournament:
            for playing in RoundTable.objects.filter(pk=table.pk, state=RoundTable.State.PLAYING):
                _copy_result(tournament, playing)


def type_result(
    member: Member, tournament_id: str, table_id: int, typed: Mapping[int, Typed], reason: str = ""
) -> None:
    """`typed` is by the id of each place. Changing a result needs a reason, which everyone sees."""
    with editing(tournament_id) as tournament:
        require_organiser(member, tournament)
        if tournament.state != State.FINISHED:
            require_unfinished(tournament)
        table = table_of(tournament, table_id)
        is_correction = table.state == RoundTable.State.OVER
        if not (is_correction or tournament.is_elsewhere):
            message = _("This game is not over. To end it now, score it as it stands.")
            raise Refused("still_playing", message)
        places = list(table.places.select_related("entry"))
        _apply(places, typed, tournament.more_is_better)
        if is_correction:
            _explain(member, tournament, table, places, reason)
        Place.objects.bulk_update(places, ["rank", "score", "is_absent", "has_left"])
        table.state = RoundTable.State.OVER
        table.save()
        ending.close_round_if_over(tournament, table.round)
        trophies.award(tournament)


def _copy_result(tournament: Tournament, table: RoundTable) -> None:
    assert table.game
    seats = list(table.game.seats.all())
    # An abandoned game has no ranks. Its leavers still rank last, the first to go last of all.
    merits = [(not seat.departure, -(seat.rank or 0), seat.departure_order or 0) for seat in seats]
    places = list(table.places.filter(is_absent=False))
    for place, seat, rank in zip(places, seats, ranks_of(merits), strict=True):
        place.rank, place.score, place.has_left = rank, seat.score, bool(seat.departure)
    Place.objects.bulk_update(places, ["rank", "score", "has_left"])
    table.state = RoundTable.State.OVER
    table.save()
    expelled = [seat.member_id for seat in seats if seat.departure == Departure.EXPELLED]
    if expelled and tournament.seats_whoever_is_here:
        gone = tournament.entries.filter(member__in=expelled, is_program=False)
        news = say("You were expelled from your game. Check in again to play in the next round.")
        tell(tournament, gone.filter(status=Entry.Status.ENTERED), news)
        gone.update(is_checked_in=False)


def _apply(places: list[Place], typed: Mapping[int, Typed], more_is_better: bool) -> None:
    if typed.keys() != {place.pk for place in places}:
        raise Refused("stale", _("The players at this table have changed. Please look again."))
    played = {pk: result for pk, result in typed.items() if not result.is_absent}
    if any(abs(result.score or 0) > LARGEST_SCORE for result in played.values()):
        message = _("A score must be from -%(most)s to %(most)s.") % {"most": LARGEST_SCORE}
        raise Refused("bad_score", message, HTTPStatus.BAD_REQUEST)
    results = played.values()
    if all(result.rank for result in results):
        merits = [-(result.rank or 0) for result in results]
    elif all(result.score is not None and result.rank is None for result in results):
        merits = [(result.score or 0) * (1 if more_is_better else -1) for result in results]
    else:
        message = _("Give everyone who played a place. Or give them all a score, and no places.")
        raise Refused("bad_result", message, HTTPStatus.BAD_REQUEST)
    ranks = dict(zip(played, ranks_of(merits), strict=True))
    for place in places:
        place.has_left = place.has_left and ranks.get(place.pk) == place.rank
        place.rank, place.is_absent = ranks.get(place.pk), place.pk not in played
        place.score = played[place.pk].score if place.pk in played else None


def _explain(
    member: Member, tournament: Tournament, table: RoundTable, places: list[Place], reason: str
) -> None:
    if texts.is_blank(reason):
        message = _("This table already has a result. To correct it, say why.")
        raise Refused("bad_reason", message, HTTPStatus.BAD_REQUEST)
    reason = texts.checked(reason, LONGEST_REASON)
    news = say(
        "The result of table %(table)s in round %(round)s was corrected.",
        table=table.number,
        round=table.round.number,
    )
    note(tournament, member, news, table=table, reason=reason)
    tell(tournament, [place.entry for place in places if place.entry], news)
