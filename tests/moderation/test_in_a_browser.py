import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from fairtable.moderation.models import Sanction
from fairtable.moderation.statements import DISMISSAL
from fairtable.talk.chat import actions as chat
from tests.moderation.desk import case_about
from tests.support.browsers import PHONE
from tests.support.results import scores


def assert_accessible(page):
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_from_an_insult_to_its_reversal(browsers, north, east, judge, deputy):
    desk = browsers.open("/desk/", judge)
    expect(desk.get_by_text("All quiet")).to_be_visible()

    chat.post_line(east, None, "my cat plays better than you")
    lobby = browsers.open("/", north, viewport=PHONE)
    lobby.get_by_label("Options for this message of east").click()
    with lobby.expect_popup() as opened:
        lobby.get_by_role("link", name="Report", exact=True).click()
    reporter = opened.value
    lobby.close()
    expect(reporter.get_by_text("my cat plays better than you")).to_be_visible()
    assert_accessible(reporter)
    reporter.get_by_role("button", name="Insults").click()
    expect(reporter.get_by_text("Waiting for a moderator")).to_be_visible()

    expect(desk.get_by_role("link", name="Insults")).to_be_visible()
    with desk.expect_navigation():
        desk.keyboard.press("n")
    expect(desk.locator(".reported")).to_contain_text("my cat plays better than you")
    desk.keyboard.press("x")
    desk.keyboard.press("Control+Enter")
    expect(desk.locator("#confirm [value=yes]")).to_have_text("Remove the account")
    desk.keyboard.press("Escape")
    desk.keyboard.type("dp12s3e")
    statement = desk.get_by_label("Statement of reasons")
    expect(statement).to_be_focused()
    assert "Your account is suspended." in statement.input_value()
    desk.keyboard.press("Control+End")
    desk.keyboard.type(" Leave the cat out of it.")
    assert_accessible(desk)
    desk.keyboard.press("Control+Enter")
    expect(reporter.get_by_text("A moderator acted", exact=True)).to_be_visible()
    assert scores([east]) == [63]

    accused = browsers.open("/", east, viewport=PHONE)
    accused.get_by_role("link", name="Read why, and how to appeal").click()
    expect(accused.get_by_role("article")).to_contain_text("Leave the cat out of it.")
    expect(accused.get_by_role("article")).not_to_contain_text("north")
    accused.get_by_role("link", name="Appeal", exact=True).click()
    accused.get_by_label("Why is this sanction wrong?").fill("My cat is a champion.")
    accused.get_by_role("button", name="Send the appeal").click()

    desk.get_by_role("link", name="1 appeal is waiting.").click()
    desk.get_by_role("listitem").filter(has_text="east").get_by_text("Insults").click()
    expect(desk.get_by_text("another moderator must hear the appeal")).to_be_visible()
    second = browsers.open(desk.url, deputy)
    second.keyboard.press("u")
    second.keyboard.press("Control+Enter")
    expect(second.get_by_text("No appeal is waiting")).to_be_visible()

    accused.reload()
    expect(accused.get_by_text("Your appeal succeeded.")).to_be_visible()
    east.refresh_from_db()
    assert (scores([east]), east.is_suspended) == ([75], False)


@pytest.mark.slow
def test_a_dismissal_never_carries_a_sanctions_statement(browsers, north, east, judge):
    case = case_about(east, north)
    desk = browsers.open(case.get_absolute_url(), judge)
    statement = desk.get_by_label("Statement of reasons")
    desk.keyboard.type("ws3e")
    desk.keyboard.press("Control+End")
    desk.keyboard.type(" Shame on you.")
    desk.keyboard.press("Escape")
    desk.keyboard.press("s")
    expect(statement).to_have_value(re.compile(r"it will cost more\. Shame on you\.$"))

    desk.keyboard.press("d")
    expect(statement).to_have_value(str(DISMISSAL))
    desk.reload()
    desk.keyboard.press("w")
    expect(statement).to_have_value(re.compile(r"Shame on you\.$"))
    desk.keyboard.type("wd")
    with desk.expect_navigation():
        desk.keyboard.press("Control+Enter")
    case.refresh_from_db()
    assert case.answer == DISMISSAL


@pytest.mark.slow
def test_enter_neither_files_a_report_nor_confirms_a_blacklisting(browsers, north, east, judge):
    chat.post_line(east, None, "Good evening")
    page = browsers.open("/report/?player=east", north)
    page.get_by_label("Good evening").check()
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="Choose a reason")).to_be_visible()
    expect(page.get_by_label("Good evening")).to_be_checked()
    page.get_by_role("button", name="Insults").click()
    expect(page.get_by_text("Waiting for a moderator")).to_be_visible()
    assert north.reports.get().exhibits.get().reason == "insult"

    page.get_by_role("button", name="Withdraw the report").click()
    page.locator("#confirm [value=yes]").click()
    expect(page.get_by_text("Your report is withdrawn.")).to_be_visible()
    assert not north.reports.exists()

    desk = browsers.open("/desk/blacklist/", judge)
    desk.get_by_label("Address or range").fill("203.0.113.7")
    for days in ("30", "3"):
        desk.get_by_label("Days").fill(days)
        with desk.expect_navigation():
            desk.keyboard.press("Enter")
        expect(desk.get_by_role("button", name="Blacklist it")).to_be_visible()
    assert not Sanction.objects.exists()
