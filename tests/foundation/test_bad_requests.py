"""Requests that no view could read, and text that shows as nothing."""

import pytest
from django.urls import reverse

from accounts import actions
from fairtable.foundation import texts
from fairtable.foundation.refused import Refused
from fairtable.moderation.models import Case
from tests.accounts.people import sign_in
from tests.support.results import signed_in
from tests.support.site import token_of

BLANKS = ["\u200b", "\u3164", "\u2800 \u2800", "\ufe0f", "\u034f", "\u115f\u1160", "\U000e0041"]

pytestmark = pytest.mark.django_db


def multipart(disposition, value):
    return b"--x\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n--x--" % (disposition, value)


@pytest.mark.parametrize(
    ("charset", "disposition"),
    [
        ("utf-7", b'name="login"'),
        ("unicode_escape", b'name="login"'),
        ("hex", b'name="login"'),
        ("utf-8", b"name*0=a; name*=b"),
    ],
)
def test_a_form_that_cannot_be_read_is_refused_with_that_reason(client, charset, disposition):
    kind = f"multipart/form-data; boundary=x; charset={charset}"
    answer = client.generic("POST", "/accounts/login/", multipart(disposition, b"+2AA-"), kind)
    assert (answer.status_code, "not in UTF-8" in answer.text) == (400, True)


def test_too_many_fields_are_named_as_the_reason(client):
    answer = client.get("/?" + "a=1&" * 1001)
    assert (answer.status_code, "more fields" in answer.text) == (400, True)


def test_a_next_page_that_is_no_address_is_ignored(client):
    assert client.get("/accounts/login/?next=http://[").status_code == 200


@pytest.mark.parametrize("blank", BLANKS)
def test_text_that_shows_as_nothing_counts_as_empty(new_member, client, blank):
    north, east = new_member(), new_member()
    assert "is required" in signed_in(north).post("/settings/tokens/", {"label": blank}).text
    with pytest.raises(Refused, match="Write something"):
        texts.checked(blank, 10)
    report = {"player": east.name, "reason": "other", "text": blank}
    bearer = {"Authorization": f"Bearer {token_of(north)}"}
    assert (
        client.post("/api/reports", report, "application/json", headers=bearer).status_code == 400
    )
    assert not Case.objects.exists()


@pytest.mark.parametrize("text", ["\u2764\ufe0f", "\U0001f468\u200d\U0001f373", ".", "\u2801"])
def test_text_that_shows_is_kept(text):
    assert texts.checked(text, 10) == text


def test_a_password_may_show_as_nothing():
    actions.create_member("north", password="\u2800" * 8)
    assert sign_in("north", "\u2800" * 8).answer.status_code == 302


def test_a_limit_on_a_count_answers_429(new_member, monkeypatch):
    monkeypatch.setattr("fairtable.talk.friends.actions.MOST_FRIENDS", 0)
    monkeypatch.setattr("fairtable.lobby.actions.blocking.MOST_BLOCKED", 0)
    browser, east = signed_in(new_member()), new_member()
    paths = [reverse("befriend", args=[east.pk]), reverse("block", args=[east.name])]
    assert [browser.post(path).status_code for path in paths] == [429] * 2


def test_a_request_for_another_host_gets_the_page_for_a_bad_request(client, db):
    answer = client.get("/help/", headers={"host": "elsewhere.example"})
    assert answer.status_code == 400
    assert answer.text.startswith("<!doctype")
