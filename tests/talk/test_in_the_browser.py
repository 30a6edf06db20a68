import json
import re

import pytest
from playwright.sync_api import expect

from fairtable.lobby import actions as lobby
from fairtable.talk.bugs import actions as bugs
from tests.support.browsers import PHONE
from tests.support.results import finished


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.slow
def test_an_invitation_a_chat_and_a_rematch(browsers, new_member):
    north, east = new_member(), new_member()
    table = lobby.open_table(north, lobby.TableRequest("reversi", 2, private=True))
    guest = browsers.open("/", east, viewport=PHONE)
    host = browsers.open(table.get_absolute_url(), north)

    host.get_by_label("Name of a member to invite").fill("east")
    host.keyboard.press("Enter")
    expect(host.locator("#find-players")).to_contain_text("Not seated yet")
    expect(guest.locator("#toasts")).to_contain_text("north invites you to play Reversi.")
    expect(guest.locator(".bell-count")).to_have_text("1")
    press(guest, "Accept")
    expect(guest).to_have_url(table.get_absolute_url())
    expect(guest.locator(".bell-count")).to_have_count(0)

    host.get_by_label("Your message").fill("half a thou")
    guest.get_by_label("Your message").fill("<i>hello</i>")
    press(guest, "Send")
    expect(guest.get_by_label("Your message")).to_have_value("")
    expect(host.get_by_role("log")).to_contain_text("<i>hello</i>")
    expect(host.get_by_label("Your message")).to_have_value("half a thou")
    host.get_by_label("Options for this message of east").click()
    press(host, "Block")
    press(host.get_by_role("dialog"), "Block east")
    expect(host.get_by_role("log")).to_contain_text("Nothing has been said")

    south = new_member()
    game = lobby.open_table(east, lobby.TableRequest("reversi", 2))
    lobby.join(south, game.id)
    lobby.start(east, game.id)
    lobby.leave(south, game.id)
    guest.goto(f"/tables/{game.id}/result/")
    rival = browsers.open(f"/tables/{game.id}/result/", south)
    press(guest, "Rematch")
    press(rival, "Join east for a rematch")
    for page in (guest, rival):
        expect(page.locator("#table .seat")).to_have_count(2)
    assert guest.url == rival.url
    assert game.id not in guest.url


@pytest.mark.slow
def test_a_bug_report_from_a_table_and_its_answer(browsers, new_game, new_member):
    game, moderator = new_game(3), new_member(is_moderator=True)
    bugs.report(moderator, "The clock freezes", "On a phone.")
    page = browsers.open(f"/bugs/new/?table={game.id}", game.players[0])
    page.get_by_label("What went wrong").fill("Clocks run backwards")
    expect(page.locator("#similar")).to_contain_text("The clock freezes")
    page.get_by_label("Details").fill("Mine gains a second each second.")
    press(page, "Send the report")
    expect(page.get_by_role("link", name="A table of Acquire, at move 0")).to_be_visible()

    desk = browsers.open(page.url, moderator)
    expect(desk.locator("main")).to_contain_text("Chrome")
    desk.get_by_label("Status").select_option("fixed")
    press(desk, "Set the status")
    expect(desk.locator("main")).to_contain_text("New status: Fixed")
    page.goto("/notifications/")
    expect(page.locator("main")).to_contain_text("The bug “Clocks run backwards” is fixed.")


@pytest.mark.slow
def test_a_member_takes_their_data_and_deletes_their_account(browsers, new_member):
    north, east = new_member(password="four unrelated words here"), new_member()
    table = finished(north, east)
    page = browsers.open("/settings/data/", north)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all my data").click()
    assert json.loads(download.value.path().read_text())["games"][0]["table"] == table.id

    page.get_by_label("Current password").fill("four unrelated words here")
    press(page, "Delete my account")
    press(page, "Delete for good")
    expect(page.locator("#toasts")).to_contain_text("Your account is deleted.")
    expect(page.get_by_role("banner").get_by_role("link", name="Sign in")).to_be_visible()
    page.goto(east.get_absolute_url())
    expect(page.locator("main")).to_contain_text(re.compile(r"former_\d+"))
    expect(page.locator("main")).not_to_contain_text("north")
