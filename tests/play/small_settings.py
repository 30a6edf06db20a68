"""The settings of a test's server that has the small games too."""

from games.tools import registry
from tests.play.round_the_table import RoundTheTable
from tests.play.small_games import ALL
from tests.support.served_settings import *  # noqa: F403

for _kind in (*ALL, RoundTheTable):
    _key = _kind.about.key
    registry.GAMES[_key] = registry._BY_VERSION[_key, 1] = _kind()
