"""Twenty sockets at one table, a kill in mid-phase, and the pages of partners and phases."""

import json

import pytest
from django.conf import settings
from playwright.sync_api import expect

from fairtable.lobby import actions as lobby
from tests.play.small_games import PHASE_SECONDS
from tests.support.browsers import PHONE
from tests.support.site import session_cookie
from tests.table.playing import overflow, sit

pytestmark = pytest.mark.slow


def test_twenty_type_at_once_a_block_shows_at_once_and_a_draft_survives_a_kill(
    small_site, new_game
):
    game = new_game(20, game="words")
    sockets = [small_site.table_socket(game.id, player) for player in game.players]
    for socket in sockets:
        socket.until()
    for seat, socket in enumerate(sockets):
        socket.send("move", version=0, move={"word": f"word {seat}"})
    for socket in sockets:
        while (message := socket.receive()).get("version") != 20:
            assert message["type"] == "view"
    assert message["game"]["shown"][0][1]["text"] == "word 1"
    blocking = f"/api/players/{game.players[1].name}/block"
    assert small_site.request("POST", blocking, game.players[-1]).status_code == 200
    sockets[-1].until(check=lambda view: view["game"]["shown"][0][1].get("withheld"))

    first = sockets[0]
    first.send("draft", version=0, move={"word": "too late"})
    first.send("draft", version=20, move={"word": "quin"})
    first.send("refresh")
    before = first.until(draft={"word": "quin"})["phase_ms"]
    small_site.kill()
    small_site.start()
    first = small_site.table_socket(game.id, game.players[0])
    assert 0 < first.until()["phase_ms"] <= min(PHASE_SECONDS * 1000, before + 2000)
    game.age(PHASE_SECONDS)
    shown = first.until(state="finished")["game"]["shown"]
    assert [each["text"] for each in shown[1]] == ["quin"] + [""] * 19


def test_a_channels_line_reaches_no_other_socket_and_all_browsers_get_as_much(small_site, new_game):
    game = new_game(4, game="moles")
    moles = game.snapshot.position.moles
    other = next(player for seat, player in enumerate(game.players) if seat not in moles)
    writer, reader = (small_site.table_socket(game.id, game.players[seat]) for seat in moles)
    outsiders = [small_site.table_socket(game.id, who) for who in (other, None)]
    cookie = {
        "Origin": small_site.url,
        "Cookie": f"{settings.SESSION_COOKIE_NAME}={session_cookie(other)}",
    }
    browser = small_site.socket(f"/ws/tables/{game.id}/", headers=cookie)
    for socket in (writer, reader, browser, *outsiders):
        socket.until()
    page = small_site.socket("/ws/site/", other)
    page.send("watch", topics=[f"chat:{game.id}"])
    page.send("ping")
    page.until("pong")
    writer.send("chat", text="Psst ñ", channel="moles")
    heard, cover = (next_but_views(socket) for socket in (reader, browser))
    assert (json.loads(heard)["channel"], json.loads(cover)) == ("moles", {"type": "pong"})
    assert len(heard) == len(cover)
    assert page.receive() == {"type": "changed", "topic": f"chat:{game.id}"}
    writer.send("chat", text="Hello all")
    assert [json.loads(next_but_views(each))["text"] for each in outsiders] == ["Hello all"] * 2


def next_but_views(socket):
    while json.loads(frame := socket.connection.recv(30, decode=False))["type"] == "view":
        pass
    return frame


def test_partners_choose_a_side_and_concede_in_a_browser(pages, new_member):
    ann, ben, *others = (new_member() for _ in range(4))
    table = lobby.open_table(ann, lobby.TableRequest("pairs", 4))
    for member in (ben, *others):
        lobby.join(member, table.id, by_program=member != ben)
    first = pages.open(table.get_absolute_url(), ann)
    second = pages.open(table.get_absolute_url(), ben, viewport=PHONE)
    for page in (first, second):
        page.get_by_role("button", name="Join side 2").click()
        expect(page.get_by_role("button", name="Leave this side")).to_be_visible()
    expect(first.locator("#side-1")).to_contain_text(ben.name)
    assert overflow(second)[0] <= 0
    first.get_by_role("button", name="Start the game").click()
    expect(first.locator("#seats")).to_contain_text("partner", ignore_case=True)
    first.get_by_role("img", name="Table menu").click()
    first.get_by_role("button", name="Concede").click()
    first.get_by_role("button", name="Propose it").click()
    expect(second.get_by_role("button", name="Agree")).to_be_visible()
    second.get_by_role("button", name="Agree").click()
    second.locator("#confirm").get_by_role("button", name="Concede").click()
    expect(first.locator("#notices")).to_contain_text("A side conceded.")
    first.get_by_role("link", name="See the result").click()
    expect(first.get_by_text("Your side")).to_have_count(2)


def test_a_mole_changes_a_choice_and_no_secret_word_slips_into_the_open(pages, new_game):
    game = new_game(4, game="moles")
    seat, fellow = game.snapshot.position.moles
    page = sit(pages, game, game.players[seat])
    other = sit(pages, game, game.players[fellow], viewport=PHONE)
    expect(page.get_by_role("timer")).to_contain_text(":")
    for version in (1, 2):
        page.locator(".plain-move").nth(version).click()
        expect(page.locator("#table")).to_have_attribute("data-version", str(version))
    for each in (page, other):
        each.get_by_role("button", name="Chat").click()
    page.get_by_role("button", name="The moles").click()
    page.get_by_label("Your message").fill("Blame north")
    page.get_by_label("Your message").press("Enter")
    expect(other.locator("#chat-lines")).to_contain_text("Blame north")
    expect(page.get_by_label("Your message")).to_have_value("")
    page.get_by_label("Your message").fill("We are the moles")
    game.age(PHASE_SECONDS)
    expect(page.locator("#chat-channels")).to_contain_text("has closed")
    page.get_by_label("Your message").press("Enter")
    expect(page.get_by_text("You cannot write in that chat now.")).to_be_visible()
    assert game.table.chat_lines.count() == 1
    pages.errors.clear()  # the browser logs that refusal
