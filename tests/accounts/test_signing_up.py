from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import actions, joining, queries
from accounts.joining import LINK_LIFE
from accounts.models import Member, OneUseLink, Site
from fairtable.foundation.refused import Refused
from tests.accounts.people import PASSWORD, browser_of, is_signed_in, sign_in, sign_up


def link_behind(url, purpose):
    return queries.usable_link(purpose, url.split("/")[-2])


def test_one_form_signs_up_and_leads_back_to_the_table():
    client = Client()
    assert 'value="/tables/7/"' in client.get(reverse("account_signup") + "?next=/tables/7/").text
    assert sign_up("north", client=client, next="/tables/7/").url == "/tables/7/"
    assert is_signed_in(client)
    assert not Member.objects.get().can_moderate


def test_signing_up_never_leads_to_another_site():
    assert sign_up("north", next="https://elsewhere.example/").url == "/"


@pytest.mark.parametrize(
    ("password", "reason"),
    [("short", "too short"), ("password", "too common"), ("x" * 257, "256"), ("a\0" * 9, "Null")],
)
def test_a_weak_password_is_refused_and_the_form_keeps_the_rest(password, reason):
    page = sign_up("north", password1=password, email="north@club.example").text
    assert reason in page
    assert 'value="north"' in page
    assert 'value="north@club.example"' in page
    assert not Member.objects.exists()


@pytest.mark.slow
def test_a_club_of_forty_on_one_address_meets_no_limit():
    for number in range(40):
        name = f"player_{number}"
        assert sign_up(name, email="club@club.example").status_code == 302
        assert "do not match" in sign_in(name, "a slip of the finger").answer.text
        assert sign_in(name).answer.status_code == 302


def test_guessing_a_password_stops_however_the_name_and_host_are_written(north, time_machine):
    for attempt in range(10):
        sign_in("North", "a guess", headers={"host": f"localhost:{8000 + attempt}"})
    assert "Too many wrong tries" in sign_in("\uff4eorth").answer.text
    time_machine.move_to(timezone.now() + timedelta(minutes=5))
    assert is_signed_in(sign_in("NORTH"))


@pytest.mark.parametrize("door", [Site.SignUp.INVITATION, Site.SignUp.CLOSED])
def test_a_stranger_cannot_sign_up_unless_the_door_is_open(door):
    actions.change_site(sign_up=door)
    assert sign_up("north").status_code == 403
    assert not Member.objects.exists()


def test_an_invitation_lets_one_person_in_and_survives_a_refusal(north):
    actions.change_site(sign_up=Site.SignUp.INVITATION)
    invitation = joining.invitation_link()
    assert "is taken" in sign_up("north", at=invitation).text
    assert sign_up("east", at=invitation).status_code == 302
    assert sign_up("south", at=invitation).status_code == 404


def test_of_two_people_racing_on_one_invitation_one_gets_in():
    link = link_behind(joining.invitation_link(), OneUseLink.Purpose.INVITATION)
    joining.sign_up("east", PASSWORD, link=link)
    with pytest.raises(Refused, match="already been used"):
        joining.sign_up("south", PASSWORD, link=link)
    assert Member.objects.count() == 1


def test_an_invitation_runs_out(time_machine):
    invitation = joining.invitation_link()
    time_machine.move_to(timezone.now() + LINK_LIFE)
    assert Client().get(invitation).status_code == 404


def test_an_invitation_opens_neither_a_closed_site_nor_the_owners_door():
    invitation = joining.invitation_link()
    assert sign_up("east", at=invitation.replace("invitation", "owner")).status_code == 404
    actions.change_site(sign_up=Site.SignUp.CLOSED)
    assert sign_up("east", at=invitation).status_code == 403


def test_the_first_owners_link_used_makes_the_only_owner():
    first, second = joining.owner_link(), joining.owner_link()
    racing = link_behind(second, OneUseLink.Purpose.OWNER)
    assert sign_up("admin", at=first).status_code == 302
    assert sign_up("east", at=second).status_code == 404
    with pytest.raises(Refused, match="already has an owner"):
        joining.sign_up("east", PASSWORD, link=racing)
    assert list(Member.objects.values_list("name", "is_owner")) == [("admin", True)]
    assert joining.owner_link() is None


def test_whoever_signed_up_first_can_still_use_the_owners_link(north):
    link, browser = joining.owner_link(), browser_of(north)
    assert "Make me the owner" in browser.get(link).text
    assert not queries.has_owner()
    browser.post(link)
    assert Member.objects.get().is_owner
