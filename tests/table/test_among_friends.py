"""An evening among friends, in real browsers, on a site for members only."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from accounts import actions as accounts
from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.play.moving import loading
from tests.support.browsers import PHONE
from tests.support.guests import open_table
from tests.table.playing import agree, button, from_the_menu, overflow, shows_version, violations

pytestmark = pytest.mark.slow


@pytest.fixture
def host(new_member, site):
    accounts.set_access(members_only=True)
    return new_member("hostess")


def arrive(browsers, link, name):
    page = browsers.open(urlsplit(link).path, viewport=PHONE)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="You have a seat.")).to_be_visible()
    return page


def play_a_disc(table, pages):
    """Whoever is to move does, and their page is returned."""
    snapshot = loading.load(table.id)
    seat = snapshot.people_to_move()[0]
    page = pages[snapshot.terms.occupants[seat].name]
    shows_version(page, snapshot.version)
    square = snapshot.terms.rules.legal_moves(snapshot.position, seat)[0]["square"]
    page.locator(f"[data-square={square}]").press("Enter")
    shows_version(page, snapshot.version + 1)
    return page


def say(page, words):
    page.get_by_role("button", name="Chat").click()
    page.get_by_label("Your message").fill(words)
    page.keyboard.press("Enter")
    expect(page.locator("#chat-lines")).to_contain_text(words)


def test_a_guest_plays_and_takes_a_move_back_while_a_third_watches(browsers, host, new_member):
    table = open_table(host)
    hostess = browsers.open(table.get_absolute_url(), host)
    button(hostess, "Let guests join too").click()
    expect(button(hostess, "Let no more guests join")).to_be_visible()
    hostess.get_by_text("In one room, or over a call").click()
    hostess.get_by_label("The link of a voice call").fill("https://calls.example/ours")
    button(hostess, "Attach").click()
    expect(hostess.get_by_role("link", name="Join the call")).to_be_visible()
    anna = arrive(browsers, hostess.locator("#table-link").input_value(), "Anna")
    assert violations(anna) == []
    expect(hostess.locator("#seats")).to_contain_text("invited by hostess")
    hostess.mouse.move(0, 0)
    button(hostess, "Start the game").click()
    expect(anna.locator("#table[data-connection=open]")).to_be_visible()
    pages = {"hostess": hostess, "~Anna": anna}
    third = browsers.open(table.get_absolute_url(), new_member("third"))
    expect(anna.locator("#watchers")).to_have_attribute("aria-label", "Watching: third")

    play_a_disc(table, pages)
    anna.reload()
    if play_a_disc(table, pages) is not anna:
        play_a_disc(table, pages)
    made = loading.load(table.id).version
    from_the_menu(anna, "Take back my move")
    button(hostess, "Agree").click()
    shows_version(third, made + 1)
    assert play_a_disc(table, pages) is anna

    say(third, "What a bold move")
    say(anna, "Thank you for having me")
    hostess.get_by_role("button", name="Chat").click()
    expect(hostess.locator("#chat-lines")).to_contain_text("Thank you for having me")
    for player in pages.values():
        expect(player.locator("#chat-lines")).not_to_contain_text("bold")

    from_the_menu(hostess, "Concede")
    agree(hostess)
    anna.get_by_role("link", name="See the result").click()
    expect(anna.get_by_role("heading", name="You won. Well played!")).to_be_visible()
    expect(anna.locator("#chat-lines")).to_contain_text("What a bold move")
    again = lobby.rematch(host, table.id)
    anna.reload()  # news from the test's own process does not reach the server
    button(anna, "Join hostess for a rematch").click()
    anna.wait_for_url(f"**{again.get_absolute_url()}")
    anna.goto("/players/")
    expect(anna.get_by_role("heading", name="You are here as ~Anna.")).to_be_visible()
    assert violations(anna) == []


def test_a_big_screen_seats_a_guest_and_never_shows_its_members_hand(browsers, host):
    table = open_table(host, "hearts", 4)
    for _seat in range(2):
        lobby.add_computer(host, table.id)
    screen = browsers.open(table.get_absolute_url(), host)
    screen.get_by_text("In one room, or over a call").click()
    button(screen, "Show on a big screen").click()
    expect(screen.get_by_role("img", name="The link as a QR code")).to_be_visible()
    assert (overflow(screen), violations(screen)) == ([0, 0], [])
    anna = arrive(browsers, screen.locator("#screen-link").inner_text(), "Anna")
    received = []
    screen.on("websocket", lambda ws: ws.on("framereceived", lambda text: received.append(text)))
    button(screen, "Start the game").click()
    for page in (screen, anna):
        expect(page.locator("#table[data-connection=open][data-version]")).to_be_visible()
    assert (overflow(screen), violations(screen)) == ([0, 0], [])

    phone = browsers.open(table.get_absolute_url(), host, viewport=PHONE)
    from_the_menu(phone, "Send a guest away")
    button(phone, "Send ~Anna away").click()
    agree(phone)
    expect(anna.get_by_text("You have no seat now")).to_be_visible()
    play.leave(host, table.id)
    expect(screen.get_by_role("link", name="See the result")).to_be_visible()
    views = [text for text in received if '"type":"view"' in text]
    assert {'"you":null' in view for view in views} == {True}
    # Anna's page asked once more, before it learnt that she had been sent away.
    browsers.errors[:] = [each for each in browsers.errors if not re.search("40[13]", each)]
