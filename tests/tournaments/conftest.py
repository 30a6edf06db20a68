import pytest

from tests.support.tournaments import Contest


@pytest.fixture
def organiser(new_member):
    return new_member("organiser", is_moderator=True)


@pytest.fixture
def contest(organiser, new_member):
    """contest(8, format="swiss"), or with a list of members: announced, and entered by them."""

    def announce(players=0, **asked):
        if isinstance(players, int):
            players = [new_member() for _ in range(players)]
        return Contest(organiser, players, **asked)

    return announce
