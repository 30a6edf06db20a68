"""No host can crowd a table out of the lobby, or off the page that starts its game."""

import re

import pytest

from accounts.actions import change_site
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions import TableRequest

MOST_LISTED = 4
LISTS = ("/", "/open-a-table/?game=acquire")


@pytest.fixture(autouse=True)
def _short_pages(monkeypatch):
    monkeypatch.setattr("fairtable.pages.public_tables.MOST_LISTED", MOST_LISTED)


def listed(client, address):
    return re.findall(r'id="table-(\w+)"', client.get(address).text)


def open_table(host, **conditions):
    return lobby.open_table(host, TableRequest("acquire", 4, **conditions)).id


@pytest.mark.parametrize("beyond_reach", [{"min_elo": 4000}, {"min_reputation": 100}])
def test_tables_that_a_member_cannot_join_hide_none_that_they_can(
    signed_in, new_member, beyond_reach
):
    joinable = open_table(new_member(), min_elo=1000, max_elo=1500, min_reputation=50)
    for _ in range(MOST_LISTED):
        open_table(new_member(), **beyond_reach)
    member = new_member()
    assert [listed(signed_in(member), address)[0] for address in LISTS] == [joinable] * 2


def test_every_host_shows_once_before_any_shows_twice_and_a_second_page_has_the_rest(
    signed_in, new_member
):
    modest, greedy = new_member(), new_member()
    oldest = open_table(modest)
    others = [open_table(greedy) for _ in range(MOST_LISTED + 1)]
    client = signed_in(new_member())
    for address in LISTS:
        assert listed(client, address)[:3] == [others[-1], oldest, others[-2]]
    assert "/?page=2" in client.get("/").text
    assert sorted(listed(client, "/") + listed(client, "/?page=2")) == sorted([oldest, *others])


def test_a_reputation_that_is_hidden_puts_no_table_out_of_reach(signed_in, new_member):
    older, choosy = open_table(new_member()), open_table(new_member(), min_reputation=100)
    change_site(hides_reputation=True)
    assert listed(signed_in(new_member()), "/") == [choosy, older]
