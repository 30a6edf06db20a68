import re

import pytest
from playwright.sync_api import expect

from accounts.models import Member
from bench.mail_server import part_of
from tests.club.conftest import PASSWORD
from tests.support.browsers import PHONE
from tests.support.services import eventually

SIXTY = "Members, winter\n\nNom;Prénom;Tél;Courriel\n" + "".join(
    f"Sample;Player{number};0100;player{number}@club.example\n" for number in range(60)
)


@pytest.fixture
def site(new_site, start_site):
    """Links begin with this address. The browser takes only their paths."""
    return start_site(FAIRTABLE_URL="http://club.example")


@pytest.mark.slow
def test_an_empty_site_becomes_a_club_of_sixty(browsers, site, mail_server):
    owner = browsers.open(re.search(r"/accounts/owner/\w+/", site.output)[0])

    def press(name, page=owner):
        page.get_by_role("button", name=name, exact=True).click()

    def take_step(name):
        owner.goto("/")
        owner.get_by_role("region", name="Set up your club").get_by_role("link", name=name).click()

    owner.get_by_label("Name").fill("secretary")
    owner.get_by_label("Password").fill(PASSWORD)
    press("Create the account")
    expect(owner.get_by_text("Set up your club")).to_be_visible()

    take_step("Name and look")
    owner.get_by_label("Name of the site").fill("The Rooks")
    expect(owner.get_by_label("Members only")).to_be_checked()
    press("Save")
    expect(owner).to_have_title("The site · The Rooks")

    take_step("Mail")
    owner.get_by_label("Sender's address").fill("club@club.example")
    owner.get_by_label("Outgoing mail server").fill("127.0.0.1")
    owner.get_by_label("Security").select_option("none")
    owner.get_by_label("Port", exact=True).fill(str(mail_server.port))
    press("Save")
    owner.get_by_label("Send it to").fill("secretary@club.example")
    press("Send a test")
    expect(owner.get_by_text("took the test")).to_be_visible()

    take_step("Members")
    upload = {"name": "members.csv", "mimeType": "text/csv", "buffer": SIXTY.encode("cp1252")}
    owner.get_by_label("A file").set_input_files(upload)
    press("Show the preview")
    owner.get_by_role("button", name="Add 60 members").dblclick()
    press("Mail 60 invitations")
    expect(owner.get_by_text("60 invitations are on their way.")).to_be_visible()
    eventually(lambda: len(mail_server.mails) > 60, seconds=120)
    invitations = {mail.recipients[0]: part_of(mail) for mail in mail_server.mails[1:]}
    assert (len(invitations), len(mail_server.mails), Member.objects.count()) == (60, 61, 61)

    member = browsers.open("/players/", viewport=PHONE)
    expect(member.get_by_role("heading", name="Sign in")).to_be_visible()
    member.goto(re.search(r"/accounts/welcome/\w+/", invitations["player7@club.example"])[0])
    member.get_by_label("New password").fill(PASSWORD)
    press("Join the club", member)
    expect(member.get_by_text("Pull up a chair, Player7_S")).to_be_visible()
    assert Member.objects.get(is_email_confirmed=True).real_name == "Player7 Sample"

    owner.goto("/owner/announcements/")
    owner.get_by_label("Title").fill("First night")
    owner.get_by_label("Text").fill("On **Friday** at eight.")
    press("Announce")
    expect(member.locator("#pinned strong")).to_have_text("Friday")

    member.goto("/players/secretary/")
    member.get_by_role("link", name="Message", exact=True).click()
    member.get_by_label("Your message").fill("I will be there!")
    press("Send", member)
    expect(owner.locator("#unread-messages")).to_contain_text("1")
    owner.locator("#unread-messages a").click()
    owner.get_by_role("link", name="I will be there!").click()
    owner.get_by_label("Your message").fill("Welcome.")
    owner.keyboard.press("Enter")
    expect(member.locator(".bubble p")).to_have_text(["I will be there!", "Welcome."])
    expect(owner.get_by_label("Your message")).to_have_value("")
    for page in (owner, member):
        expect(page.locator("#unread-messages .nav-count")).to_have_count(0)
