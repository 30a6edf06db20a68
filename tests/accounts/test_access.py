"""Who can see a site and join it: when it is new, after `setaccess`, and after an upgrade."""

import re
import sqlite3
from contextlib import closing
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import actions, joining
from accounts.queries import is_members_only, site_settings
from bench import services
from tests.accounts.people import browser_of, sign_up
from tests.hosting.shell import fairtable


def access():
    site = site_settings()
    return site.members_only, site.sign_up


def setaccess(*arguments):
    call_command("setaccess", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def test_a_new_site_shows_a_stranger_nothing_and_takes_no_sign_up(new_site, north, client):
    assert client.get("/players/").url == "/accounts/login/?next=/players/"
    assert client.get("/api/players/north").status_code == 401
    assert is_members_only()  # which sockets ask
    assert sign_up("stranger").status_code == 403
    actions.change_site(name="The Rooks")
    assert access() == (True, "invitation")


def test_whoever_started_a_site_is_sent_to_the_owners_link(new_site, new_member, client):
    assert "has no owner yet" in client.get("/", follow=True).text
    new_member(is_owner=True)
    assert "for an invitation link" in client.get("/", follow=True).text


@pytest.mark.parametrize("members_only", [True, False])
@pytest.mark.parametrize("door", ["open", "invitation", "closed"])
def test_an_account_is_offered_only_where_it_can_be_had(client, members_only, door):
    actions.set_access(members_only=members_only, sign_up=door)
    assert ("/accounts/signup/" in client.get("/accounts/login/").text) == (door == "open")


@pytest.mark.parametrize(
    ("answer", "expected"),
    [({}, (True, "invitation")), ({"access": "public"}, (False, "open"))],
)
def test_the_first_page_asks_and_the_lobby_has_a_link_to_share(new_site, answer, expected):
    browser, link = Client(), urlsplit(joining.owner_link()).path
    assert re.search(r'value="members"[^>]* checked', browser.get(link).text)
    assert sign_up("secretary", at=link, client=browser, **answer).url == "/"
    assert access() == expected
    [to_share] = re.findall(r"/accounts/join/\w+/", browser.get("/").text)
    assert sign_up("friend", at=to_share).status_code == 302


def test_a_member_who_becomes_the_owner_is_asked_too(new_site, north):
    browser, link = browser_of(north), urlsplit(joining.owner_link()).path
    assert "Who is the site for?" in browser.get(link).text
    assert "/accounts/join/" in browser.post(link, {"access": "public"}, follow=True).text
    assert access() == (False, "open")


def test_the_first_page_keeps_what_the_operator_chose(new_site, client):
    link = urlsplit(joining.owner_link()).path
    setaccess("public", "--sign-up", "open")
    assert re.search(r'value="public"[^>]* checked', client.get(link).text)
    setaccess("public", "--sign-up", "closed")
    sign_up("secretary", at=link, access="members")
    assert access() == (False, "closed")


def test_setaccess_changes_sign_up_only_as_the_owners_page_would(new_site):
    assert setaccess("public") == "Anyone can see the site. Signing up takes an invitation.\n"
    setaccess("public", "--sign-up", "open")
    setaccess("members")
    assert access() == (True, "invitation")
    setaccess("public")
    setaccess("members", "--sign-up", "open")
    assert access() == (True, "open")
    with pytest.raises(CommandError, match="invalid choice"):
        setaccess("members", "--sign-up", "never")


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "data/fairtable.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def run(folder, *arguments):
    done = fairtable(services.site_environment(folder), *arguments)
    assert done.returncode == 0, done.stderr


@pytest.mark.very_slow
def test_a_site_that_never_saved_its_settings_stays_public_when_upgraded_or_restored(tmp_path):
    old, restored = tmp_path / "old", tmp_path / "restored"
    run(old, "migrate", "accounts", "0004")
    run(old, "migrate", "play", "0001")  # a backup reads the heartbeat
    sql(
        old,
        "INSERT INTO accounts_member (name, skeleton, folded_skeleton, password, real_name, email,"
        " joined_at, is_owner, is_moderator, language, time_zone, theme, avatar, removed_avatar)"
        " VALUES ('ann', 'ann', 'ann', 'x', '', '', '2026-01-01', 0, 0, '', '', 'auto', '', '')",
    )
    run(old, "backup", tmp_path / "old.zip")
    run(restored, "restore", tmp_path / "old.zip")
    run(old, "migrate", "accounts", "0005")  # the restore has been through all the later ones
    for folder in (old, restored):
        assert sql(folder, "SELECT members_only, sign_up FROM accounts_site") == [(0, "open")]
