import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from accounts import actions
from accounts.confirming import CONFIRMATIONS, LINK_LIFE
from accounts.models import Member
from tests.accounts.people import PASSWORD, browser_of


@pytest.fixture(autouse=True)
def _site_with_mail(settings):
    settings.MAIL_URL = "smtp://mail.club.example"
    settings.FAIRTABLE_URL = "https://club.example"


def give_address(member, address):
    typed = {"email": address, "password": PASSWORD}
    return browser_of(member).post(reverse("settings_email"), typed, follow=True)


def link_in(mail):
    return re.search(r"https://club\.example(/accounts/email/\S+)", mail.body)[1]


def is_confirmed():
    return Member.objects.get().is_email_confirmed


def test_a_new_member_confirms_with_a_button_and_not_by_opening_the_link(mailoutbox):
    typed = {"username": "north", "password1": PASSWORD, "email": "North@club.example"}
    Client(HTTP_HOST="localhost", HTTP_ACCEPT_LANGUAGE="fr").post(reverse("account_signup"), typed)
    [mail] = mailoutbox
    assert mail.to == ["north@club.example"]
    assert 'lang="fr"' in mail.alternatives[0].content
    assert link_in(mail) in mail.alternatives[0].content
    assert Client().get(link_in(mail)).status_code == 200
    assert not is_confirmed()
    for _twice in range(2):
        assert "Your address is confirmed" in Client().post(link_in(mail)).text
    assert is_confirmed()


def test_a_new_address_must_be_confirmed_again_and_not_by_the_old_link(north, mailoutbox):
    give_address(north, "old@club.example")
    Client().post(link_in(mailoutbox[0]))
    give_address(north, "OLD@club.example")
    assert (is_confirmed(), len(mailoutbox)) == (True, 1)
    assert "is not confirmed" in give_address(north, "new@club.example").text
    assert Client().post(link_in(mailoutbox[0])).status_code == 404
    assert not is_confirmed()


def test_an_address_that_changed_meanwhile_is_not_confirmed(north):
    actions.set_email(north, "own@club.example")
    actions.set_email(Member.objects.get(), "stranger@club.example")
    actions.confirm_email(north)
    assert not is_confirmed()


def test_a_link_that_is_old_or_mangled_says_so(north, mailoutbox, clock):
    give_address(north, "north@club.example")
    link = link_in(mailoutbox[0])
    for mangled in (link[:-3] + "/", f"/accounts/email/{'9' * 30}.a.b/", "/accounts/email/é/"):
        assert "no longer works" in Client().post(mangled).text
    clock.jump(days=LINK_LIFE.days, seconds=1)
    assert "no longer works" in Client().post(link).text


def test_asking_again_and_again_cannot_flood_a_mailbox(north, mailoutbox):
    actions.set_email(north, "north@club.example")
    browser = browser_of(north)
    for _ in range(CONFIRMATIONS.most + 1):
        page = browser.post(reverse("settings_ask_to_confirm_email"), follow=True)
    assert len(mailoutbox) == CONFIRMATIONS.most
    assert "Try later" in page.text


def test_the_operator_vouches_for_an_address(mailoutbox):
    for wrong in (["north", "--email", "north"], ["north", "east", "--email", "a@club.example"]):
        with pytest.raises(CommandError, match="Nobody was added"):
            call_command("adduser", *wrong)
    call_command("adduser", "north", "--email", "North@club.example")
    assert Member.objects.get().email == "north@club.example"
    assert is_confirmed()
    assert not mailoutbox
