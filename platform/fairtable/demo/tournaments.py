"""A night that is over, a league under way, and a night and a knockout to come."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Member
from fairtable.demo.cast import FAVOURITE, FOR_TWO, Cast
from fairtable.demo.playing import chance, going_back
from fairtable.lobby.actions import TableRequest
from fairtable.play_log.results import Result
from fairtable.tables.speeds import Speed
from fairtable.tournaments.actions import announcing, entering, organising, results, running
from fairtable.tournaments.actions.announcing import GameElsewhere, TournamentRequest
from fairtable.tournaments.models import Format, Round, RoundTable, Tournament

SEASON = "Sample season"
LEAGUE_ROUNDS_PLAYED = 2


def hold_tournaments(cast: Cast) -> None:
    _hold_a_night_at_the_cafe(cast)
    _begin_a_league(cast)
    tomorrow = timezone.now().replace(hour=19, minute=30, second=0, microsecond=0) + timedelta(1)
    night = TournamentRequest(
        f"{FAVOURITE.name} night",
        TableRequest(FAVOURITE.key, 4, Speed.FAST),
        Format.NIGHT,
        table_size=4,
        rounds=2,
        description="Beginners are welcome. Come for one round, or for both.",
        starts_at=tomorrow,
        weekly=True,
        season=SEASON,
        round_seconds=3600,
    )
    _announce(cast, night, cast.regulars[:7])
    game = FOR_TWO[-1]
    terms, next_week = TableRequest(game.key, 2), tomorrow + timedelta(days=6)
    cup = TournamentRequest(f"{game.name} cup", terms, Format.KNOCKOUT, 2, starts_at=next_week)
    _announce(cast, cup, cast.regulars[2:8])


def _hold_a_night_at_the_cafe(cast: Cast) -> None:
    request = TournamentRequest(
        "Dominoes at the café",
        GameElsewhere("Dominoes"),
        Format.NIGHT,
        table_size=4,
        rounds=2,
        season=SEASON,
    )
    with going_back(days=6) as past:
        night = _announce(cast, request, [cast.member, *cast.regulars])
        organising.start(cast.owner, night.id)
        while tables := _in_play(night):
            past.wait(minutes=45)
            for table in tables:
                places = table.places.all()
                typed = {each.pk: Result(score=chance.randint(20, 100)) for each in places}
                results.type_result(cast.owner, night.id, table.pk, typed)
            if (played := night.seated_rounds.count()) != night.rounds:
                organising.seat_now(cast.owner, night.id, played + 1)


def _begin_a_league(cast: Cast) -> None:
    """It is turn-based, so that its games wait for whoever tries the demo."""
    players = [cast.member, *cast.regulars[:5]]
    game = FOR_TWO[0]
    terms = TableRequest(game.key, 2, Speed.WEEK)
    request = TournamentRequest(f"{game.name} league", terms, Format.LEAGUE, 2, break_seconds=0)
    with going_back(hours=3) as past:
        league = _announce(cast, request, players)
        organising.start(cast.owner, league.id)
        for _round in range(LEAGUE_ROUNDS_PLAYED):
            for table in _in_play(league):
                assert table.game
                past.play(table.game, players)
            running.advance(league.id)


def _announce(cast: Cast, request: TournamentRequest, players: list[Member]) -> Tournament:
    tournament = announcing.announce(cast.owner, request)
    for player in players:
        entering.join(player, tournament.id, by_program=player != cast.member)
    return tournament


def _in_play(tournament: Tournament) -> list[RoundTable]:
    tables = RoundTable.objects.filter(round__tournament=tournament)
    return list(tables.filter(round__state=Round.State.PLAYING))
