import pytest

from fairtable.lobby import actions as lobby
from fairtable.lobby.actions.blocking import block, unblock
from tests.support.results import set_rating, set_reputation, signed_in


@pytest.fixture
def north(new_member):
    return new_member()


@pytest.fixture
def east(north, new_member):
    return new_member()


def table_of(host, **terms):
    return lobby.open_table(host, lobby.TableRequest("acquire", 4, **terms))


def refusal(member, table):
    answer = signed_in(member).post(f"/api/tables/{table.id}/join")
    return None if answer.status_code == 200 else answer.json()["message"]


def test_a_blocked_member_is_told_only_that_the_table_is_not_open_to_them(north, east):
    block(north, east)
    table = table_of(north)
    assert refusal(east, table) == "This table is not open to you."
    unblock(north, east)
    assert refusal(east, table) is None


def test_sitting_at_someone_elses_table_bars_nobody_from_it(north, east, new_member):
    block(north, east)
    table = table_of(new_member())
    lobby.join(north, table.id)
    assert refusal(east, table) is None


def test_someone_who_falls_short_of_the_reputation_is_told_why(north, east):
    table = table_of(north, min_reputation=76)
    told = "This table asks for a reputation of 76 or more, and yours is 75."
    assert refusal(east, table) == told
    assert refusal(set_reputation(east, score=76), table) is None


@pytest.mark.parametrize(
    ("elo", "told"),
    [
        (1399.4, "This table asks for an Elo of 1400 or more, and yours is 1399."),
        (1399.6, None),
        (1600.4, None),
        (1600.6, "This table asks for an Elo of 1600 or less, and yours is 1601."),
    ],
)
def test_an_elo_range_goes_by_the_number_that_shows(north, east, elo, told):
    table = table_of(north, min_elo=1400, max_elo=1600)
    assert refusal(set_rating(east, elo=elo), table) == told
