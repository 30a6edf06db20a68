from dataclasses import asdict

from django.http import HttpRequest
from ninja import Router, Schema

from accounts.api_access import api_open_to
from accounts.permissions import Audience
from fairtable.lobby.queries import club_options_by_game, offered_games, players_online
from games.options import Value

router = Router(auth=api_open_to(Audience.ANYONE), tags=["games"])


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


@router.get("/games", response=list[OfferedGame])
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
