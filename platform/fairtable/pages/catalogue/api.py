from dataclasses import asdict

from django.http import HttpRequest
from ninja import Router, Schema

from accounts.api_access import api_open_to
from accounts.permissions import Audience
from fairtable.lobby.queries import offered_games, players_online

router = Router(auth=api_open_to(Audience.ANYONE), tags=["games"])


class OfferedGame(Schema):
    key: str
    name: str
    online: int
    available: int


@router.get("/games", response=list[OfferedGame])
def games(request: HttpRequest) -> list[OfferedGame]:
    """The games on offer, with how many of their players are online, and in no game."""
    here = players_online()
    return [
        OfferedGame(key=key, name=game.about.name, **asdict(here[key]))
        for key, game in offered_games().items()
    ]
