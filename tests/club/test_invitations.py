import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from accounts import actions as accounts
from accounts import joining
from accounts.actions import change
from accounts.joining import LINK_LIFE, welcome_link
from accounts.models import ClubLink, Member
from bench.mail_server import part_of
from fairtable.club import queries
from tests.club.conftest import PASSWORD
from tests.support.jobs import run_jobs
from tests.support.results import signed_in

PAGE = "/owner/invitations/"


@pytest.fixture
def ann(new_member):
    member = new_member("Ann_L", email="ann@club.example", has_joined=False)
    change(member, real_name="Ann Lee")
    return member


def links_in(text):
    return re.findall(r"http://[\w.:]+/accounts/welcome/\w+/", text)


def join(link, **typed):
    typed = {"name": "Ann_L", "password1": PASSWORD} | typed
    return Client().post(urlsplit(link).path, typed, follow=True)


def test_a_mailed_link_joins_confirms_the_address_and_ignores_the_host(office, smtp, ann, settings):
    settings.ALLOWED_HOSTS = ["*"]
    accounts.change_site(members_only=True, sign_up="closed")
    for _twice in range(2):
        office.post(f"{PAGE}mail/", headers={"Host": "elsewhere.example"})
        run_jobs()
    [mail] = smtp.mails
    [link] = links_in(part_of(mail))
    assert mail["From"] == "Fairtable <club@club.example>"
    assert link.startswith("http://club.example/")
    assert "is taken" in join(link, name="BOSS").text
    assert "Pull up a chair, annie" in join(link, name="annie").text
    ann.refresh_from_db()
    assert (ann.name, ann.is_email_confirmed, queries.not_joined().count()) == ("annie", True, 0)
    assert join(link).status_code == 404


def test_a_printed_link_confirms_nothing_and_undoes_no_mail(office, smtp, ann):
    office.post(f"{PAGE}mail/")
    run_jobs()
    [printed] = links_in(office.post(f"{PAGE}sheet/").text)
    assert Client().get(links_in(part_of(smtp.mails[0]))[0]).status_code == 200
    join(printed)
    run_jobs()
    ann.refresh_from_db()
    assert (ann.has_usable_password(), ann.is_email_confirmed) == (True, False)
    assert "Confirm your address" in smtp.mails[-1]["Subject"]


def test_the_owner_sees_what_became_of_an_invitation_and_can_mend_it(office, smtp, ann, clock):
    assert "Not invited" in office.get(PAGE).text
    smtp.refusals = [550]
    office.post(f"{PAGE}mail/")
    run_jobs()
    assert "Mail failed" in office.get(PAGE).text
    office.post(f"{PAGE}mail/again/")
    run_jobs()
    [to_a_stranger] = links_in(part_of(smtp.mails[0]))
    office.post(f"{PAGE}{ann.pk}/", {"real_name": "Ann Lee", "email": "lee@club.example"})
    assert join(to_a_stranger).status_code == 404
    office.post(f"{PAGE}mail/")
    run_jobs()
    assert smtp.mails[-1].recipients == ["lee@club.example"]
    clock.advance(days=LINK_LIFE.days + 1, sweep=False)
    assert "Link expired" in office.get(PAGE).text


def test_failed_invitations_are_sent_again_alone(office, smtp, ann, new_member):
    office.post(f"{PAGE}mail/")
    run_jobs()
    new_member("Bob_M", email="bob@club.example", has_joined=False)
    smtp.refusals = [550]
    office.post(f"{PAGE}mail/")
    run_jobs()
    assert "Mail the 1 that failed again" in office.get(PAGE).text
    for _twice in range(2):
        office.post(f"{PAGE}mail/again/", {"failed": ""})
        run_jobs()
    assert [mail.recipients for mail in smtp.mails] == [["ann@club.example"], ["bob@club.example"]]


@pytest.mark.parametrize("address", ["", "http://localhost:8000", "http://[::1]"])
def test_no_invitation_is_mailed_with_a_link_to_this_computer(office, smtp, ann, settings, address):
    settings.FAIRTABLE_URL = address
    assert "Invitations cannot be mailed yet" in office.get(PAGE).text
    for path in ("mail/", "mail/again/", f"{ann.pk}/mail/"):
        assert "works on this computer only" in office.post(PAGE + path).text
    run_jobs()
    assert smtp.mails == []
    assert "Not invited" in office.get(PAGE).text


def test_an_invited_member_who_forgot_their_password_joins_and_is_confirmed(smtp, ann, client):
    client.post("/accounts/password/reset/", {"email": "ann@club.example"})
    run_jobs()
    link = re.search(r"/accounts/password/reset/key/\S+", part_of(smtp.mails[0]))[0]
    assert client.post(client.get(link).url, {"password1": PASSWORD}).url == "/"
    ann.refresh_from_db()
    assert (ann.has_joined, ann.is_email_confirmed) == (True, True)


def test_a_reset_link_leaves_an_invitation_working(ann):
    invitation = welcome_link(ann)
    joining.password_link(ann)
    assert "Pull up a chair, Ann_L" in join(invitation).text


@pytest.mark.parametrize(
    "link_for", [welcome_link, joining.password_link, lambda _ann: joining.invitation_link()]
)
def test_a_link_opened_while_signed_in_as_someone_else_says_so(office, ann, link_for):
    path = urlsplit(link_for(ann)).path
    typed = {"name": "Ann_L", "username": "annie", "password1": PASSWORD}
    for answer in (office.get(path), office.post(path, typed)):
        assert "signed in as <strong>boss</strong>" in answer.text
    assert office.post("/accounts/logout/", {"next": path}).url == path
    assert office.post(path, typed).url == "/"


def test_only_an_unused_account_can_be_taken_off_the_list(office, ann, new_member):
    joined = new_member("joined", password=PASSWORD)
    for member in (ann, joined):
        office.post(f"{PAGE}{member.pk}/delete/")
    assert set(Member.objects.values_list("name", flat=True)) == {"boss", "joined"}


def test_the_clubs_link_lets_many_in_until_it_is_withdrawn(office):
    accounts.change_site(members_only=True, sign_up="invitation")
    office.post(f"{PAGE}club-link/")
    path = f"/accounts/join/{ClubLink.objects.get().secret}/"
    office.post(f"{PAGE}club-link/")
    assert path in office.get(PAGE).text

    def sign_up(name, at=path):
        return Client().post(at, {"username": name, "password1": PASSWORD}).status_code

    assert [sign_up("one"), sign_up("two"), sign_up("bad", "/accounts/join/x/")] == [302, 302, 404]
    office.post(f"{PAGE}club-link/withdraw/")
    assert sign_up("three") == 404


def test_a_real_name_is_for_members_only(client, ann, new_member):
    accounts.set_password(ann, PASSWORD)
    member = signed_in(new_member())
    for path in ("/players/Ann_L/", "/players/?q=Lee", "/api/players/Ann_L"):
        assert "Ann Lee" not in client.get(path).text
    assert "Ann_L" not in client.get("/players/?q=Lee").text
    assert "Ann Lee" in member.get("/players/Ann_L/").text
    assert "Ann Lee" in member.get("/players/?q=lee").text
    accounts.erase(ann)
    assert not Member.objects.exclude(real_name="").exists()


def test_only_the_first_sign_in_offers_to_add_an_address(new_member):
    new_member("north", password=PASSWORD)

    def sign_in(browser):
        return browser.post(
            "/accounts/login/", {"login": "north", "password": PASSWORD}, follow=True
        )

    assert "Add an address" in sign_in(browser := Client()).text
    assert "Add an address" not in browser.post("/settings/email/not-now/", follow=True).text
    assert "Add an address" not in sign_in(Client()).text


def test_invite_on_a_profile_opens_a_table_with_the_guest_invited(office, ann):
    accounts.set_password(ann, PASSWORD)
    assert "?invite=Ann_L" in office.get("/players/Ann_L/").text
    form = office.get("/open-a-table/?game=reversi&invite=Ann_L")
    assert "game=reversi&amp;invite=Ann_L" in form.text
    asked = {"seats": 2, "speed": "normal", "stakes": "rated", "access": "public"}
    office.post("/open-a-table/?game=reversi&invite=Ann_L", asked)
    assert ann.invitations.get().table.game == "reversi"
