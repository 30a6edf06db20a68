import re

import pytest
from django.test import Client
from django.urls import reverse

from accounts import actions
from accounts.models import Member
from tests.accounts.people import (
    NEW_PASSWORD,
    PASSWORD,
    browser_of,
    is_signed_in,
    shown_once,
    sign_in,
)


@pytest.fixture
def mail_server(settings):
    settings.MAIL_URL = "smtp://mail.club.example"
    settings.FAIRTABLE_URL = "https://club.example"


def ask_for_reset(address):
    return Client().post(reverse("account_reset_password"), {"email": address})


def test_changing_a_password_signs_out_every_other_browser(north):
    here, elsewhere = browser_of(north), browser_of(north)
    change = reverse("account_change_password")
    assert "not your current" in here.post(change, {"oldpassword": "no", "password1": "x"}).text
    here.post(change, {"oldpassword": PASSWORD, "password1": NEW_PASSWORD})
    assert is_signed_in(here)
    assert not is_signed_in(elsewhere)
    assert not is_signed_in(sign_in("north", PASSWORD))
    assert is_signed_in(sign_in("north", NEW_PASSWORD))


def test_changing_a_password_at_the_moment_of_a_ban_does_not_lift_it(north):
    actions.remove(Member.objects.get())
    actions.set_password(north, NEW_PASSWORD)
    assert Member.objects.get().is_suspended


def test_with_no_mail_server_the_page_says_to_ask_the_owner(north, mailoutbox):
    actions.change_site(contact="the bar, on Thursdays")
    actions.set_email(north, "north@club.example")
    page = ask_for_reset("north@club.example").text
    assert "Ask its owner" in page
    assert "the bar, on Thursdays" in page
    assert not mailoutbox


def test_the_owners_reset_link_works_once_and_replaces_the_one_before(north, owner):
    page = reverse("owner_member", args=[north.pk])
    earlier, link = (shown_once(browser_of(owner).post(page)) for _ in range(2))
    browser = Client()
    assert browser.get(earlier).status_code == 404
    assert "too common" in browser.post(link, {"password1": "password"}).text
    browser.post(link, {"password1": NEW_PASSWORD})
    assert is_signed_in(browser)
    assert Client().post(link, {"password1": "some other words"}).status_code == 404
    assert is_signed_in(sign_in("north", NEW_PASSWORD))


def test_a_reset_mail_links_to_the_public_address_and_works_once(north, mail_server, mailoutbox):
    actions.set_email(north, "North@Club.example")
    ask_for_reset("north@club.example")
    [mail] = mailoutbox
    assert mail.subject == "A new password for Fairtable"
    link = re.search(r"https://club\.example(\S+)", mail.body)[1]
    browser = Client()
    browser.post(browser.get(link).url, {"password1": NEW_PASSWORD})
    assert is_signed_in(browser)
    assert is_signed_in(sign_in("north", NEW_PASSWORD))
    assert "no longer works" in Client().get(link).text


def test_an_old_address_gets_no_link_and_the_page_does_not_tell(north, mail_server, mailoutbox):
    actions.set_email(north, "old@club.example")
    known = ask_for_reset("old@club.example")
    browser_of(north).post(reverse("settings_email"), {"email": "", "password": PASSWORD})
    unknown = ask_for_reset("old@club.example")
    assert known.url == unknown.url
    assert len(mailoutbox) == 1


def test_changing_the_address_takes_the_password(north):
    typed = {"email": "thief@club.example", "password": "a guess"}
    assert "not your current" in browser_of(north).post(reverse("settings_email"), typed).text
    assert Member.objects.get().email == ""


@pytest.mark.parametrize("key", ["zzzzzzzzzzzzz-a-b", "1-set-password", "0-0"])
def test_a_mangled_reset_link_says_so(north, key):
    assert "no longer works" in Client().get(f"/accounts/password/reset/key/{key}/").text
