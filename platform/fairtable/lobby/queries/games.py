"""The games on offer, and who is here to play them."""

from collections import defaultdict
from dataclasses import dataclass
from http import HTTPStatus

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.lobby.models import Withdrawal
from fairtable.presence.models import Presence
from fairtable.presence.queries import online
from fairtable.tables.queries import live_seats
from games.contract import AnyGame
from games.tools.registry import GAMES


@dataclass(frozen=True)
class PlayersOnline:
    online: int
    available: int  # online, and in no game


def offered_games() -> dict[str, AnyGame]:
    """The games for which a table can be opened."""
    withdrawn = _withdrawn()
    return {key: game for key, game in GAMES.items() if key not in withdrawn}


@prepared
def _withdrawn() -> QuerySet[Withdrawal, str]:
    return Withdrawal.objects.values_list("game", flat=True)


def offered_game(key: str) -> AnyGame:
    games = offered_games()
    if key in games:
        return games[key]
    if key in GAMES:
        message = _("%(game)s has been withdrawn from this site. No new game of it can start.")
        raise Refused("withdrawn", message % {"game": GAMES[key].about.name})
    message = _("Choose one of the games offered here: %(keys)s.") % {"keys": ", ".join(games)}
    raise Refused("bad_game", message, HTTPStatus.BAD_REQUEST)


def in_a_game(member_field: str) -> Exists:
    return Exists(live_seats().filter(member=OuterRef(member_field)))


def players_online() -> dict[str, PlayersOnline]:
    """A game's players have sat at one of its tables. A newcomer counts for every game."""
    playing: defaultdict[str | None, list[bool]] = defaultdict(list)
    for game, is_playing in _interests_of_those_online():
        playing[game].append(is_playing)
    players = {key: playing[key] + playing[None] for key in GAMES}
    return {key: PlayersOnline(len(here), here.count(False)) for key, here in players.items()}


@prepared
def _interests_of_those_online() -> QuerySet[Presence, tuple[str | None, bool]]:
    return online().values_list("member__interests__game", in_a_game("member"))
