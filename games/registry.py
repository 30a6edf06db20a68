"""Every game that the site can host."""

from games.acquire import Acquire
from games.contract import AnyGame
from games.hearts import Hearts
from games.reversi import Reversi

# When rules change, the old version stays here, before the new one, for the tables that use it.
ALL_VERSIONS: tuple[AnyGame, ...] = (Acquire(), Reversi(), Hearts())

GAMES: dict[str, AnyGame] = {game.about.key: game for game in ALL_VERSIONS}

_BY_VERSION = {(game.about.key, game.about.rules_version): game for game in ALL_VERSIONS}


def rules(key: str, version: int) -> AnyGame:
    return _BY_VERSION[key, version]
