"""Signing in through a provider, which is a stand-in on loopback."""

import html
import re
from datetime import timedelta
from unittest.mock import patch
from urllib.parse import urlsplit

import httpx
import pytest
from allauth.mfa.totp.internal import auth as totp
from allauth.socialaccount.models import SocialAccount
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from authlib.jose import RSAKey
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from oidc_provider_mock import User, run_server_in_thread
from playwright.sync_api import expect

from accounts import actions, joining, providers
from accounts.joining import welcome_link
from accounts.models import Member
from fairtable.foundation.web.site_address import public_url
from tests.accounts.people import NEW_PASSWORD, PASSWORD, browser_of, is_signed_in, sign_in

PEOPLE = {
    "ada": {"email": "Ada@club.example", "email_verified": True, "preferred_username": "ada"},
    "unsure": {"email": "ada@club.example", "email_verified": False},
}


@pytest.fixture(scope="module")
def issuer():
    people = [User(sub=sub, claims=claims) for sub, claims in PEOPLE.items()]
    keys, load = {}, RSAKey.load_private_key

    def load_once(key):
        """The stand-in would check its key again for each token, which takes 50 ms."""
        return keys.get(key["n"]) or keys.setdefault(key["n"], load(key))

    with (
        patch.object(RSAKey, "load_private_key", load_once),
        run_server_in_thread(user_claims=people) as server,
    ):
        yield f"http://localhost:{server.server_port}"


@pytest.fixture(autouse=True)
def _turned_on(db, issuer, monkeypatch):
    monkeypatch.setattr(providers, "GOOGLES_ISSUER", issuer)
    providers.turn_on("openid", client_id="club", secret="s", name="Town ID", issuer=issuer)


def visit(client, leaving, answer):
    """Goes to the provider, answers there, and follows the way back."""
    address = html.unescape(re.search(r'id="provider" [^>]*href="([^"]+)', leaving.text)[1])
    assert urlsplit(address).hostname == "localhost"
    with httpx.Client(trust_env=False, verify=False) as http:
        answered = http.post(address, data=answer)
    assert answered.is_redirect, answered.text
    client.way_back = way_back = answered.headers["Location"]
    client.page = client.get(way_back, follow=True)
    return client


def enter(who, page="/accounts/login/", key="openid", client=None):
    client = client or Client()
    return visit(client, client.post(f"/accounts/with/{key}/", {"back": page}), {"sub": who})


def link(member, who):
    client = browser_of(member)
    leaving = client.post("/settings/linked/", {"link": "openid", "password": PASSWORD})
    return visit(client, leaving, {"sub": who})


def join(who, page="/accounts/signup/", key="openid", **typed):
    client = enter(who, page, key)
    client.page = client.post(page, {"username": who, **typed}, follow=True)
    return client


def path_of(link):
    return link.removeprefix(public_url())


@pytest.mark.parametrize(("who", "is_confirmed"), [("ada", True), ("unsure", False)])
def test_a_newcomer_chooses_only_a_name_and_comes_back(who, is_confirmed):
    assert is_signed_in(join(who, email="ada@club.example"))
    member = Member.objects.get()
    assert (member.is_email_confirmed, member.has_usable_password()) == (is_confirmed, False)
    assert not member.was_let_in
    assert enter(who, "/accounts/login/?next=/settings/").page.request["PATH_INFO"] == "/settings/"


@pytest.mark.parametrize("who", PEOPLE)
def test_an_address_never_opens_a_members_account(north, who):
    actions.set_email(north, "ada@club.example")
    actions.confirm_email(north)
    client = enter(who)
    assert client.page.request["PATH_INFO"] == "/accounts/signup/"
    assert not is_signed_in(client)
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize("door", ["invitation", "closed"])
def test_a_provider_is_no_way_round_the_sign_up_setting(door):
    began_in_time = enter("ada")
    actions.set_access(members_only=True, sign_up=door)
    assert "No member has linked that account" in enter("ada").page.text
    assert began_in_time.post("/accounts/signup/", {"username": "ada"}).status_code == 403
    invitation = path_of(joining.invitation_link())
    assert is_signed_in(join("ada", invitation)) == (door == "invitation")
    assert not is_signed_in(join("bob", invitation))
    assert [member.was_let_in for member in Member.objects.all()] == [True] * (door == "invitation")


def test_someone_on_the_member_list_takes_up_their_account():
    listed = actions.create_member("listed", has_joined=False)
    welcome = path_of(welcome_link(listed))
    assert is_signed_in(join("ada", welcome, name="ada"))
    listed.refresh_from_db()
    assert (listed.name, listed.has_joined, providers.is_only_way_in(listed)) == ("ada", True, True)
    assert Client().get(welcome).status_code == 404


def test_an_identity_serves_only_its_own_invitation_and_only_for_a_while(clock):
    first, second = (path_of(joining.invitation_link()) for _ in range(2))
    client = enter("ada", first)
    assert ["password1" in client.get(page).text for page in (first, second)] == [False, True]
    clock.advance(minutes=31, sweep=False)
    assert "password1" in client.get(first).text


def test_a_member_links_with_their_password_and_unlinks(north, owner):
    refused = browser_of(north).post("/settings/linked/", {"link": "openid", "password": "no"})
    assert "not your current password" in refused.text
    client = link(north, "ada")
    assert "linked to another member" in link(owner, "ada").page.text
    assert enter("ada").page.context["user"] == north
    client.post("/settings/linked/openid/unlink/")
    assert not is_signed_in(enter("ada"))


def test_a_new_password_shuts_out_whoever_linked_an_account_with_the_old_one(north):
    link(north, "ada")
    actions.set_password(north, NEW_PASSWORD)
    assert not is_signed_in(enter("ada"))


def test_the_second_factor_is_still_asked_for(north):
    link(north, "ada")
    totp.TOTP.activate(north, totp.generate_totp_secret())
    client = enter("ada")
    assert client.page.request["PATH_INFO"] == "/accounts/login/code/"
    assert not is_signed_in(client)


def test_a_banned_member_can_only_read_why_and_cannot_free_their_link(north):
    link(north, "ada")
    actions.suspend(north, timezone.now() + timedelta(days=1))
    client = enter("ada", "/accounts/signup/")
    assert client.page.context["user"] == north
    assert client.post("/settings/linked/openid/unlink/").status_code == 403


def test_a_member_with_no_password_confirms_at_the_provider(clock):
    client = join("ada")
    assert "only way to sign in" in client.post("/settings/linked/openid/unlink/").text
    assert client.get("/settings/two-factor/on/").url == "/accounts/password/set/"
    clock.advance(minutes=11, sweep=False)

    def confirm_and_set_a_password(who):
        leaving = client.post("/accounts/with/openid/confirm/", {"back": "/settings/email/"})
        visit(client, leaving, {"sub": who})
        client.post("/settings/email/", {"email": f"{who}@new.example"})
        client.post("/accounts/password/set/", {"password1": PASSWORD})
        return Member.objects.get().email, is_signed_in(sign_in("ada"))

    assert confirm_and_set_a_password("bob") == ("", False)
    assert confirm_and_set_a_password("ada") == ("ada@new.example", True)
    assert is_signed_in(client)
    assert is_signed_in(enter("ada"))


def test_a_link_is_in_the_download_and_goes_with_the_account():
    client = join("ada")
    [kept] = client.get(reverse("download_own_data")).json()["account"]["linked_accounts"]
    assert (kept["provider"], kept["id"], kept["label"]) == ("openid", "ada", "ada@club.example")
    client.post(reverse("own_data"), {"once": ""})
    assert Member.objects.get().deleted_at
    assert not SocialAccount.objects.exists()


def test_a_way_back_works_once_and_only_in_the_browser_that_left(north):
    link(north, "ada")
    first, other = enter("ada"), Client()
    assert "did not work" in other.get(first.way_back, follow=True).text
    assert not is_signed_in(other)
    away = enter("ada", "//elsewhere.example/").page
    assert away.request["PATH_INFO"] == "/"


def test_saying_no_at_the_provider_leads_back_to_the_invitation(client):
    invitation = path_of(joining.invitation_link())
    leaving = client.post("/accounts/with/openid/", {"back": invitation})
    # The stand-in's own refusal lacks the state, which the standard asks for.
    answer = {"error": "access_denied", "state": re.search(r"state=(\w+)", leaving.text)[1]}
    assert client.get("/accounts/with/openid/back/", answer).url == invitation


def test_the_owner_turns_a_provider_off_and_on_and_links_never_pass_to_another(
    owner, north, issuer, client
):
    link(north, "ada")
    office = browser_of(owner)
    office.post("/owner/signing-in/openid/off/")
    assert "Town ID" not in client.get("/accounts/login/").text
    assert client.post("/accounts/with/openid/").status_code == 404

    def save(address, **more):
        typed = {"name": "Town ID", "client_id": "club", "secret": "s", "password": PASSWORD}
        return office.post("/owner/signing-in/openid/", typed | {"issuer": address} | more).text

    assert "No OpenID Connect provider" in save(f"{issuer}/nothing")
    save(f"{issuer}/")
    assert is_signed_in(enter("ada"))
    with run_server_in_thread() as server:
        another = f"http://localhost:{server.server_port}"
        assert "another provider than" in save(another)
        save(another, unlink="on")
        assert not is_signed_in(enter("ada"))
    assert "Nothing answers" in save(another)
    assert "did not work" in client.post("/accounts/with/openid/", follow=True).text


def test_google_and_discord_work_at_the_stand_ins_addresses(issuer, monkeypatch):
    paths = {"authorize": "oauth2/authorize", "access_token": "oauth2/token", "profile": "userinfo"}
    for name, path in paths.items():
        monkeypatch.setattr(DiscordOAuth2Adapter, f"{name}_url", f"{issuer}/{path}")
    for key in ("google", "discord"):
        providers.turn_on(key, client_id="club", secret="s")
    providers.all_saved().filter(provider="discord").update(settings={"scope": ["openid", "email"]})
    claims = {"id": "77", "username": "bob", "email": "bob@club.example", "verified": True}
    httpx.put(f"{issuer}/users/bob", json=claims, trust_env=False)
    join("ada", key="google")
    join("bob", key="discord")
    assert {*SocialAccount.objects.values_list("provider", "uid")} == {
        ("google", "ada"),
        ("discord", "77"),
    }


@pytest.mark.slow
def test_an_invitation_is_accepted_in_a_browser_under_the_sites_policy(browsers):
    actions.set_access(members_only=True, sign_up="invitation")
    page = browsers.open(path_of(joining.invitation_link()))
    # The stand-in's page would fetch its style sheet from the internet.
    elsewhere = re.compile(r"^(?!http://(localhost|127\.0\.0\.1)[:/])")
    page.context.route(elsewhere, lambda route: route.fulfill(body=""))
    page.get_by_role("button", name="Continue with Town ID").click()
    page.get_by_role("button", name="ada").click()
    expect(page.get_by_label("Name")).to_have_value("ada")
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator("body[data-signed-in]")).to_be_visible()
    assert Member.objects.get().was_let_in
    browsers.errors[:] = [error for error in browsers.errors if "Content Security" in error]
