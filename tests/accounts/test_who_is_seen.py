"""Real names, and members who have not joined."""

import json
from importlib import import_module
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.auth import SESSION_KEY
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from accounts import actions, joining
from accounts.actions import change
from accounts.models import Member
from accounts.queries import member_named, sees_real_names
from fairtable.club.models import ImportedRow
from fairtable.wiring.api import api
from tests.accounts.people import PASSWORD, browser_of, sign_up
from tests.support.routes import routes

PAGES_WITH_A_REAL_NAME = ("/players/north/", "/players/?q=north", "/messages/north/")


@pytest.fixture
def listed(tmp_path):
    (file := tmp_path / "list.csv").write_text(
        "Nickname,Full name,Email\nwren_7,Ann Lee,ann@club.example\n"
    )
    call_command("importmembers", file, stdout=StringIO(), stderr=StringIO())
    return Member.objects.get(name="wren_7")


def reads_real_names(browser):
    shown = {"Nora Thorne" in browser.get(path).text for path in PAGES_WITH_A_REAL_NAME}
    shown.add("/players/north/" in browser.get("/players/?q=thorne").text)
    [answer] = shown
    return answer


def test_real_names_show_only_to_those_whom_the_club_let_in(north, owner):
    change(north, real_name="Nora Thorne")
    sign_up("stranger", client=(stranger := Client()))
    sign_up("invited", client=(invited := Client()), at=joining.invitation_link())
    assert [reads_real_names(each) for each in (Client(), stranger, invited)] == [0, 0, 1]

    for route, expected in (("owner_show_real_names", True), ("owner_hide_real_names", False)):
        browser_of(owner).post(reverse(route, args=[member_named("stranger").pk]))
        assert reads_real_names(stranger) == expected

    stranger.post(link := joining.invitation_link(), {"accept": ""})
    assert reads_real_names(stranger)
    assert Client().get(link).status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("who", ["visitor", "moderator"])
def test_no_route_shows_someone_who_has_not_joined(listed, new_member, who):
    """Asked by their number or a part of their name, or in other letters than their own."""
    moderator = new_member("referee", is_moderator=True)
    asked = {"q": "wren", "player": "WREN_7", "invite": "WREN_7", "name": "wren_7".title()}
    samples = {"name": "WREN_7", "member_id": listed.pk, "game": "acquire", "key": "acquire"}
    browser = Client()
    for route in routes(api=api):
        path = route.pattern % (dict.fromkeys(_parameters(route), "1") | samples)
        if who == "moderator" and SESSION_KEY not in browser.session:  # a route may sign them out
            browser.force_login(moderator)
        for answer in (browser.get(path, asked), browser.post(path, asked)):
            assert b"wren_7" not in answer.getvalue(), route.pattern
            assert b"Ann Lee" not in answer.getvalue(), route.pattern


def _parameters(route):
    return [part.partition(")")[0] for part in route.pattern.split("%(")[1:]]


def test_the_owner_sees_them_and_everyone_does_once_they_join(listed, owner, client):
    paths = ("/players/wren_7/", "/players/?q=wren", "/api/players/wren_7")
    assert all("wren_7" in browser_of(owner).get(path).text for path in paths)
    assert client.get(paths[0]).status_code == 404
    client.post(urlsplit(joining.password_link(listed)).path, {"password1": PASSWORD})
    assert all("wren_7" in Client().get(path).text for path in paths)
    assert sees_real_names(member_named("wren_7"))


def test_a_refused_look_alike_does_not_spell_out_their_name(listed):
    page = sign_up("WREN-7").text
    assert "is taken" in page
    assert "wren_7" not in page


def test_adduser_makes_a_program_that_has_joined_and_a_person_who_has_not():
    call_command("adduser", "program", "--token", stdout=StringIO())
    call_command("adduser", "person", stdout=(printed := StringIO()))
    assert (bool(member_named("program")), bool(member_named("person"))) == (True, False)
    Client().post(json.loads(printed.getvalue())["link"], {"password1": PASSWORD})
    assert member_named("person")


@pytest.mark.parametrize(("door", "strangers"), [("open", {"signed_up"}), ("invitation", set())])
def test_an_upgrade_works_out_who_joined_and_who_was_let_in(new_member, new_game, door, strangers):
    upgrade = import_module("accounts.migrations.0005_members_only_by_default")
    actions.change_site(sign_up=door)
    new_member("waiting")
    new_member("signed_up", password=PASSWORD)
    new_member("boss", password=PASSWORD, is_owner=True)
    ImportedRow.objects.create(digest="a", member=new_member("imported", password=PASSWORD))
    actions.create_token(new_member("program"), "adduser")
    new_game(2)
    Member.objects.update(was_let_in=False)

    upgrade.note_who_has_not_joined(apps, None)
    upgrade.note_whom_the_club_let_in(apps, None)
    assert [member.name for member in Member.objects.filter(has_joined=False)] == ["waiting"]
    assert {member.name for member in Member.objects.filter(was_let_in=False)} == strangers
