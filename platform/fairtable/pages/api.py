"""The API's public figures, of games and of players, and Block."""

from dataclasses import asdict

from django.http import HttpRequest
from ninja import Router, Schema

from accounts.api_access import api_open_to
from accounts.permissions import Audience, MemberRequest, member_of
from accounts.queries import existing_member, existing_player, site_settings_for
from fairtable.lobby.actions import blocking
from fairtable.lobby.queries import club_options_by_game, offered_games, players_online
from fairtable.pages import history
from fairtable.presence.queries import presence_of
from games.options import Value
from reputation.queries import reputation_of

router = Router(auth=api_open_to(Audience.ANYONE))


class GameOption(Schema):
    key: str
    values: list[Value]
    default: Value


class OfferedGame(Schema):
    key: str
    name: str
    online: int
    available: int
    options: list[GameOption]


@router.get("/games", response=list[OfferedGame], tags=["games"])
def games(request: HttpRequest) -> list[OfferedGame]:
    """The games on offer, with how many of their players are online, and in no game.

    An option's `default` is the club's, which a new table has unless it asks for another.
    """
    here, games = players_online(), [game.about for game in offered_games().values()]
    usual = club_options_by_game(games)
    return [
        OfferedGame(
            key=about.key,
            name=about.name,
            options=[
                GameOption(key=each.key, values=each.values, default=usual[about.key][each.key])
                for each in about.options
            ],
            **asdict(here[about.key]),
        )
        for about in games
    ]


class GameRecord(Schema):
    elo: int
    played: int
    wins: int
    hits: int


class ReputationFigures(Schema):
    score: int
    up: int
    down: int
    finished: int
    on_time: int
    is_new: bool


class Player(Schema):
    name: str
    presence: str
    games: dict[str, GameRecord]
    reputation: ReputationFigures | None  # null at a club that hides it


@router.get("/players/{name}", response=Player, tags=["players"])
def player(request: HttpRequest, name: str) -> Player:
    """A member's public figures. `hits`, `finished` and `on_time` are percentages."""
    member = existing_member(name, member_of(request))
    is_hidden = site_settings_for(request).hides_reputation
    return Player(
        name=member.name,
        presence=presence_of(member).value,
        games={
            rating.game: GameRecord(
                elo=rating.whole_elo, played=rating.played, wins=rating.wins, hits=rating.hits
            )
            for rating in history.ratings_for_every_game(member)
        },
        reputation=None if is_hidden else ReputationFigures.from_orm(reputation_of(member)),
    )


class Blocked(Schema):
    player: str
    blocked: bool


@router.post("/players/{name}/block", auth=api_open_to(Audience.MEMBER), tags=["players"])
def block(request: MemberRequest, name: str) -> Blocked:
    """Neither reads the other, and no game starts with both unless the caller agrees."""
    other = existing_player(name)
    blocking.block(request.user, other)
    return Blocked(player=other.name, blocked=True)


@router.post("/players/{name}/unblock", auth=api_open_to(Audience.MEMBER), tags=["players"])
def unblock(request: MemberRequest, name: str) -> Blocked:
    other = existing_player(name)
    blocking.unblock(request.user, other)
    return Blocked(player=other.name, blocked=False)
