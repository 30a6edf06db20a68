from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import actions
from accounts.actions import MAX_TOKENS
from accounts.credentials import credential_from, member_for, members_changed_since
from accounts.models import Token
from tests.accounts.people import NEW_PASSWORD, bearer, browser_of, session_of, shown_once

TOMORROW = timezone.now() + timedelta(days=1)


def test_a_token_is_shown_once_stored_hashed_and_revoked_in_the_settings(north):
    browser, page = browser_of(north), reverse("settings_tokens")
    token = shown_once(browser.post(page, {"label": "<my bot>"}))
    assert member_for(bearer(token)) == north
    assert token not in str(Token.objects.values().get())
    assert token not in browser.get(page).text
    assert "&lt;my bot&gt;" in browser.get(page).text
    browser.post(reverse("settings_revoke_token", args=[Token.objects.get().pk]))
    assert member_for(bearer(token)) is None
    assert members_changed_since(north.joined_at) == [north.pk]


def test_nobody_revokes_the_token_of_another(north, owner):
    token = actions.create_token(north, "bot")
    answer = browser_of(owner).post(reverse("settings_revoke_token", args=[Token.objects.get().pk]))
    assert answer.status_code == 404
    assert member_for(bearer(token)) == north


def test_tokens_have_a_limit(north):
    for _ in range(MAX_TOKENS):
        actions.create_token(north, "bot")
    assert "at most" in browser_of(north).post(reverse("settings_tokens"), {"label": "more"}).text
    assert Token.objects.count() == MAX_TOKENS


def test_signing_out_ends_that_session_and_tells_the_sockets(north):
    here, elsewhere = browser_of(north), browser_of(north)
    session = session_of(here)
    assert member_for(session) == north
    assert members_changed_since(north.joined_at) == []
    here.post(reverse("account_logout"))
    assert member_for(session) is None
    assert member_for(session_of(elsewhere)) == north
    assert members_changed_since(north.joined_at) == [north.pk]


@pytest.mark.parametrize(
    ("event", "still_known"),
    [
        (lambda member: actions.set_password(member, NEW_PASSWORD), False),
        (actions.remove, False),
        (lambda member: actions.suspend(member, TOMORROW), True),
        (lambda member: actions.silence(member, TOMORROW), True),
    ],
    ids=["new password", "removal", "suspension", "mute"],
)
def test_sockets_learn_of_every_change_of_access(north, event, still_known):
    credentials = [session_of(browser_of(north)), bearer(actions.create_token(north, "bot"))]
    event(north)
    assert members_changed_since(north.joined_at) == [north.pk]
    assert [member_for(each) == north for each in credentials] == [still_known] * 2


def test_a_session_runs_out(north, time_machine, settings):
    session = session_of(browser_of(north))
    time_machine.move_to(timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE + 1))
    assert member_for(session) is None


@pytest.mark.parametrize("cookie", ["", "sessionid=", "sessionid=a\0bcdefgh", "sessionid=\ud800"])
def test_a_mangled_cookie_is_no_credential(cookie):
    assert credential_from({"cookie": cookie}) is None


@pytest.mark.parametrize("header", ["Bearer", "bearer \0", "Bearer \ud800"])
def test_a_bad_token_does_not_fall_back_on_the_cookie(north, header):
    cookie = f"sessionid={session_of(browser_of(north)).key}"
    credential = credential_from({"authorization": header, "cookie": cookie})
    assert credential.is_token
    assert member_for(credential) is None
