import re
from datetime import timedelta

import pytest

from accounts.actions import change_site, make_supporter
from fairtable.pages.supporters import statistics_of
from tests.support.results import finished, signed_in


@pytest.fixture
def patron(new_member):
    change_site(donation_url="https://example.org/give")
    member = new_member()
    make_supporter(member, timedelta(days=30))
    return member


def test_without_a_donation_link_supporters_are_hidden(patron):
    browser = signed_in(patron)
    assert "Supporter" in browser.get(patron.get_absolute_url()).text
    change_site(donation_url="")
    assert (
        browser.get("/supporters/").status_code
        == browser.get("/supporters/statistics/").status_code
        == 404
    )
    for path in ("/", "/help/cost/", patron.get_absolute_url()):
        assert not re.search(r'"/supporters/|Supporter', browser.get(path).text)


def test_statistics_are_for_members_while_their_period_lasts(patron, clock):
    assert signed_in(patron).get("/supporters/statistics/").status_code == 200
    clock.jump(days=31)
    assert signed_in(patron).get("/supporters/statistics/").status_code == 403


def test_statistics_sum_up_a_members_games(patron, new_member):
    east, south = new_member(), new_member()
    for order in ([patron, east], [patron, east, south], [east, south, patron], [patron, east]):
        finished(*order)
    (acquire,) = statistics_of(patron)
    assert (acquire.wins, acquire.longest_streak, acquire.average_rank) == (3, 2, 1.5)
    assert [(players, part.wins) for players, part in acquire.by_players] == [(2, 2), (3, 1)]
    assert acquire.rivals == [(east, 4, 3), (south, 2, 1)]
    assert "ahead in 3 of 4 games" in signed_in(patron).get("/supporters/statistics/").text
