from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import AwareDatetime, Field, StrictBool, StrictFloat, StrictInt, StrictStr

from accounts.api_access import api_open_to
from accounts.permissions import Audience, MemberRequest
from accounts.queries import existing_member
from fairtable.lobby.api import TableTerms
from fairtable.tournaments.actions import announcing, entering, mixing, organising
from fairtable.tournaments.actions.announcing import USUAL_BREAK_SECONDS, TournamentRequest
from fairtable.tournaments.actions.mixing import Box
from fairtable.tournaments.models import Tournament
from fairtable.tournaments.queries import finding
from fairtable.tournaments.queries.scorecard import RoundCard
from fairtable.tournaments.views.shown import Shown

router = Router(auth=api_open_to(Audience.MEMBER), tags=["tournaments"])


class NewTournament(TableTerms):
    name: str
    format: str
    table_size: StrictInt
    rounds: StrictInt | None = None
    description: str = ""
    starts_at: AwareDatetime | None = None
    time_zone: str = "UTC"
    weekly: StrictBool = False
    season: str = ""
    break_seconds: StrictInt = USUAL_BREAK_SECONDS
    round_seconds: StrictInt | None = None
    most_entrants: StrictInt | None = None
    points: StrictStr | list[StrictFloat] = "even"
    best_results: StrictInt | None = None
    final_table: StrictBool = False
    divisions: StrictInt = 1
    going_on: StrictInt | None = None
    prefers_computers: StrictBool = False


class Entering(Schema):
    partner: StrictStr | None = None
    team: StrictStr | None = None


class BoxedGame(Schema):
    name: StrictStr
    fewest: StrictInt = Box.fewest
    most: StrictInt = Box.most
    copies: StrictInt = Box.copies
    lowest_wins: StrictBool = False


class Offering(Schema):
    game: StrictStr | BoxedGame


class GameId(Schema):
    id: int


class GameOfTheNight(GameId):
    game: str | None = Field(validation_alias="game_key")
    game_name: str


class Marks(Schema):
    games: list[StrictInt]


class RankedTeam(Schema):
    name: str
    rank: int
    points: float
    wins: int


class TournamentId(Schema):
    id: str


class Entered(TournamentId):
    status: str


class Summary(TournamentId):
    name: str
    game: str | None = Field(validation_alias="game_key")
    game_name: str
    format: str
    state: str
    starts_at: AwareDatetime | None
    next_round_at: AwareDatetime | None


class SeatedTable(Schema):
    id: str | None
    players: list[str]
    absent: list[str]
    game_name: str
    state: str


class SeatedRound(Schema):
    tables: list[SeatedTable]
    byes: list[str]
    ends_at: AwareDatetime | None


class Ranked(Schema):
    name: str
    rank: int
    points: float
    wins: int
    division: int
    team: str


class Whole(Summary):
    rounds: list[SeatedRound]
    standings: list[Ranked]
    waiting: list[str]
    pairs: list[list[str]]
    teams: list[RankedTeam]
    games: list[GameOfTheNight]


@router.post("/tournaments", response=TournamentId)
def announce(request: MemberRequest, body: NewTournament) -> TournamentId:
    """Make a tournament. For the owner, moderators and organisers. Its maker is not entered."""
    asked = TournamentRequest(
        game=body.as_request(body.table_size),
        **body.model_dump(exclude=set(TableTerms.model_fields)),
    )
    return TournamentId(id=announcing.announce(request.user, asked).id)


@router.get("/tournaments", response=list[Summary], auth=api_open_to(Audience.ANYONE))
def coming_up(request: HttpRequest) -> Iterable[Tournament]:
    """The tournaments that are open or running."""
    return finding.coming_up()


@router.get("/tournaments/{tournament_id}", response=Whole, auth=api_open_to(Audience.ANYONE))
def tournament(request: HttpRequest, tournament_id: str) -> dict[str, Any]:
    shown = Shown(found := finding.find(tournament_id))
    return vars(found) | {
        "game_key": found.game_key,
        "rounds": [_round(each) for each in shown.card.rounds],
        "standings": [
            vars(row.standing) | {"name": row.member.name, "division": at, "team": row.entry.team}
            for at, rows in shown.divisions.items()
            for row in rows
            if row.entry
        ],
        "teams": shown.card.teams,
        "games": found.games.filter(is_offered=True),
        "pairs": [[member.name for member in pair] for pair in shown.pairs],
        "waiting": [entry.member.name for entry in shown.waiting],
    }


@router.post("/tournaments/{tournament_id}/join", response=Entered)
def join(request: MemberRequest, tournament_id: str, body: Entering | None = None) -> Entered:
    """Enter and check in. `status` is `entered`, or `waiting` if every place is taken.

    Two who each name the other as `partner` are a pair.
    """
    partner = existing_member(body.partner, request.user) if body and body.partner else None
    entry = entering.join(request.user, tournament_id, by_program=True, partner=partner)
    if body and body.team is not None:
        entering.set_team(request.user, tournament_id, body.team)
    return Entered(id=tournament_id, status=entry.status)


@router.post("/tournaments/{tournament_id}/leave", response=TournamentId)
def leave(request: MemberRequest, tournament_id: str) -> TournamentId:
    """Play no further round. A game in progress goes on."""
    entering.leave(request.user, tournament_id)
    return TournamentId(id=tournament_id)


@router.post("/tournaments/{tournament_id}/start", response=TournamentId)
def start(request: MemberRequest, tournament_id: str) -> TournamentId:
    """Seat the first round now. For its organiser."""
    organising.start(request.user, tournament_id)
    return TournamentId(id=tournament_id)


@router.post("/tournaments/{tournament_id}/games", response=GameId)
def offer_game(request: MemberRequest, tournament_id: str, body: Offering) -> GameId:
    """Offer a game of this site, by its key, or a box. For a mixed night's organiser."""
    game = body.game if isinstance(body.game, str) else Box(**body.game.model_dump())
    return GameId(id=mixing.offer(request.user, tournament_id, game).pk)


@router.post("/tournaments/{tournament_id}/marks", response=TournamentId)
def mark(request: MemberRequest, tournament_id: str, body: Marks) -> TournamentId:
    """Enter a mixed night, with the ids of the games that the caller would play."""
    mixing.mark(request.user, tournament_id, body.games, by_program=True)
    return TournamentId(id=tournament_id)


@router.post("/tournaments/{tournament_id}/seat", response=TournamentId)
def seat(request: MemberRequest, tournament_id: str) -> TournamentId:
    """Seat whoever is free at a mixed night, and start their tables. For its organiser."""
    mixing.publish(request.user, tournament_id, mixing.propose(request.user, tournament_id).pk)
    return TournamentId(id=tournament_id)


@router.post("/tournaments/{tournament_id}/end", response=TournamentId)
def end(request: MemberRequest, tournament_id: str) -> TournamentId:
    """End a mixed night. For its organiser."""
    mixing.end(request.user, tournament_id)
    return TournamentId(id=tournament_id)


def _round(card: RoundCard) -> dict[str, Any]:
    return {
        "tables": [
            {
                "id": table.row.game_id,
                "players": [each.name for each in table.players if not each.place.is_absent],
                "absent": [each.name for each in table.players if each.place.is_absent],
                "state": table.row.state,
                "game_name": table.played.game_name,
            }
            for table in card.tables
        ],
        "byes": [player.name for player in card.byes],
        "ends_at": card.row.ends_at,
    }
