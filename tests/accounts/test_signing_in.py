import html
import re

import pytest
from django.test import Client
from playwright.sync_api import expect

from accounts import actions
from tests.accounts.people import NEW_PASSWORD, PASSWORD, is_signed_in, sign_in


def name_of(browser):
    return browser.get("/settings/name/").context["user"].name


@pytest.mark.parametrize("members_only", [True, False])
def test_signing_in_from_a_link_to_a_table_leads_back_to_it(north, new_game, members_only):
    actions.set_access(members_only=members_only)
    table, browser = new_game([north], computer_players=1).id, Client()
    page = browser.get(f"/tables/{table}/", follow=True).text
    in_the_header = html.unescape(re.search(r'href="(/accounts/login/[^"]*)"', page)[1])
    answer = browser.post(in_the_header, {"login": "north", "password": PASSWORD})
    assert answer.url == f"/tables/{table}/"


def test_a_member_signs_in_by_address_however_it_is_spelled(new_member):
    address = "a.rather.long.address@café.example"
    new_member("zoe", password=PASSWORD, email=address)
    for typed in (address, address.upper(), "a.rather.long.address@xn--caf-dma.example"):
        assert name_of(sign_in(typed)) == "zoe"
    for typed, password in ((address, NEW_PASSWORD), ("@", PASSWORD), ("a@\u202e.b", PASSWORD)):
        assert "do not match" in sign_in(typed, password).answer.text


def test_the_password_tells_a_family_apart(new_member):
    for name, password in (("mother", NEW_PASSWORD), ("one_twin", PASSWORD), ("other", PASSWORD)):
        new_member(name, password=password, email="home@club.example")
    assert name_of(sign_in("home@club.example", NEW_PASSWORD)) == "mother"
    assert "Sign in with your name" in sign_in("home@club.example").answer.text


def test_an_account_at_another_members_address_gives_no_free_guesses(new_member):
    new_member("victim", password=NEW_PASSWORD, email="ann@club.example")
    new_member("guesser", password=PASSWORD, email="ann@club.example")
    assert [is_signed_in(sign_in("ann@club.example")) for _try in range(11)] == [1] * 10 + [0]
    assert is_signed_in(sign_in("victim", NEW_PASSWORD))


def sign_in_on(page, name="north"):
    page.get_by_label("Name or email").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")


@pytest.mark.slow
def test_what_was_typed_outlives_the_session(browsers, north, owner):
    page = browsers.open("/messages/west/", north)
    message = page.get_by_label("Your message")
    message.fill("See you on Friday")
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.get_by_text("You had been signed out.")).to_be_visible()
    sign_in_on(page)
    expect(message).to_have_value("See you on Friday")
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.locator(".bubble p")).to_have_text(["See you on Friday"])

    # A plain form, whose tab was left open while its member signed in again in another.
    page.goto("/settings/name/")
    page.get_by_role("textbox", name="Real name").fill("Nora Thorne")
    page.context.clear_cookies(name="sessionid")
    (other := page.context.new_page()).goto("/accounts/login/")
    sign_in_on(other)
    other.wait_for_url("/")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Open it with what you typed").click()
    expect(page.get_by_role("textbox", name="Real name")).to_have_value("Nora Thorne")

    # It is never handed to whoever signs in next.
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Save").click()
    sign_in_on(page, "west")
    expect(page.get_by_role("textbox", name="Real name")).to_have_value("")
    assert page.evaluate("sessionStorage.getItem('unsent-forms')") == "null"
    browsers.errors[:] = [error for error in browsers.errors if not re.search("40[13]", error)]
