import pytest
from django.core.cache import cache

from accounts import actions
from tests.accounts.people import PASSWORD


@pytest.fixture(autouse=True)
def _no_tries_counted_yet(db):
    cache.clear()


@pytest.fixture
def north():
    return actions.create_member("north", password=PASSWORD)


@pytest.fixture
def owner():
    return actions.create_member("west", password=PASSWORD, is_owner=True)
