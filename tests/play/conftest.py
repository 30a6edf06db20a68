import pytest

from games.tools import registry
from tests.play import small_games
from tests.play.round_the_table import RoundTheTable
from tests.support.browsers import Browsers


@pytest.fixture
def _small_games(monkeypatch):
    for kind in (*small_games.ALL, RoundTheTable):
        rules = kind()
        monkeypatch.setitem(registry.GAMES, rules.about.key, rules)
        monkeypatch.setitem(registry._BY_VERSION, (rules.about.key, 1), rules)


@pytest.fixture
def small_site(_small_games, start_site):
    """A real server that has the small games too."""
    return start_site(DJANGO_SETTINGS_MODULE="tests.play.small_settings")


@pytest.fixture
def pages(chromium, small_site):
    browsers = Browsers(chromium, small_site)
    yield browsers
    errors = list(browsers.errors)
    browsers.close()
    assert errors == []
