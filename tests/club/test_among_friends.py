"""A club of friends meets reputation and the desk only when it needs them."""

import pytest
from django.template import Context, Template

from accounts import actions as accounts
from accounts.models import Member
from accounts.queries import site_settings
from fairtable.moderation.actions import reporting
from reputation.models import Reputation
from tests.support.results import signed_in


@pytest.fixture
def friends(new_member):
    accounts.set_access(members_only=True, sign_up="invitation")
    return new_member(is_owner=True), new_member(), new_member()


def test_a_score_shows_beside_a_name_only_once_it_is_low(friends):
    def chip():
        shown = {"member": Member.objects.get(name="east"), "site_settings": site_settings()}
        return Template("{% load chips %}{% chip member game='acquire' %}").render(Context(shown))

    assert "Elo 1500" in chip()
    assert "Reputation" not in chip()
    Reputation.objects.update_or_create(member=friends[1], defaults={"score": 41})
    assert "Reputation 41" in chip()


def test_the_menus_offer_the_desk_and_reports_once_there_is_one(friends):
    owner, reporter, accused = friends
    tab, link = 'class="nav-item if-roomy"><a href="/desk/"', 'href="/reports/"'
    page = signed_in(owner).get("/help/").text
    assert ('href="/desk/"' in page, tab in page) == (True, False)
    assert link not in signed_in(reporter).get("/help/").text
    reporting.report(reporter, accused, "insult")
    assert tab in signed_in(owner).get("/help/").text
    assert link in signed_in(reporter).get("/help/").text
    assert link not in signed_in(accused).get("/help/").text


def test_the_shell_takes_four_queries_even_for_the_owner(friends, django_assert_num_queries):
    browser = signed_in(friends[0])
    browser.get("/no-such-page/")
    with django_assert_num_queries(4):
        browser.get("/no-such-page/")


@pytest.mark.parametrize("path", ["/settings/games/", "/settings/games/acquire/options/"])
def test_the_owners_games_keep_the_owners_menu(friends, path):
    assert "Group chats" in signed_in(friends[0]).get(path).text
