import pytest

from accounts.models import Member
from fairtable.moderation.address_filter import address_filter


@pytest.fixture(autouse=True)
def _fresh_gate():
    address_filter.reset()
    yield
    address_filter.reset()


@pytest.fixture
def north(new_member):
    return new_member("north")


@pytest.fixture
def east(new_member):
    return new_member("east")


@pytest.fixture
def south(new_member):
    return new_member("south")


@pytest.fixture
def judge(new_member):
    return new_member("judge", is_moderator=True)


@pytest.fixture
def deputy(new_member):
    return new_member("deputy", is_moderator=True)


@pytest.fixture
def owner(new_member):
    Member.objects.filter(pk=new_member("keeper").pk).update(is_owner=True)
    return Member.objects.get(is_owner=True)
