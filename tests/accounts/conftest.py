import pytest

from accounts import actions
from tests.accounts.people import PASSWORD
from tests.support.uploads import real_child, uploads_read_here  # noqa: F401


@pytest.fixture(autouse=True)
def _database(db):
    """Every test here has members."""


@pytest.fixture
def north():
    return actions.create_member("north", password=PASSWORD)


@pytest.fixture
def owner():
    return actions.create_member("west", password=PASSWORD, is_owner=True)
