import pytest
from playwright.sync_api import expect

from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.talk.chat.actions import post_line
from tests.moderation.desk import case_about


@pytest.mark.slow
def test_a_typed_statement_survives_a_new_report_and_a_line_is_hidden_at_once(
    browsers, judge, north, east, south
):
    for text in ("Good evening", "Cheap watches"):
        case = case_about(east, north, "other", line=post_line(east, None, text).pk)
    page = browsers.open(case.get_absolute_url(), judge)
    page.get_by_label("Hide the reported words").check()
    page.get_by_label("Cheap watches").check()
    page.locator("[name=statement]").fill("No advertising, please.")
    # Through the site, since with no Redis it would hear nothing of a report made in this process.
    report = {"player": east.name, "reason": "insult", "text": ""}
    assert browsers.site.request("POST", "/api/reports", south, json=report).is_success
    notice = page.get_by_role("link", name="The reports have changed")
    expect(notice).to_be_visible()
    notice.click()
    expect(page.locator(".report")).to_have_count(2)
    expect(page.locator("[name=statement]")).to_have_value("No advertising, please.")
    expect(page.get_by_label("Cheap watches")).to_be_checked()

    page = browsers.open("/", judge)
    line = page.locator(".chat-line", has_text="Cheap watches")
    line.locator("summary").click()
    line.get_by_role("button", name="Hide").click()
    expect(line).to_have_count(0)


@pytest.mark.slow
def test_a_blocker_agrees_to_play_one_game(browsers, north, east, south):
    page = browsers.open("/players/east/", north)
    page.locator(".profile-head summary").click()
    page.get_by_role("button", name="Block").click()
    page.get_by_role("dialog").get_by_role("button", name="Block").click()
    expect(page.get_by_text("Blocked by you")).to_be_visible()
    request = lobby.TableRequest("acquire", 3, stand_in=True)
    table = lobby.open_table(south, request, by_program=True)
    for guest in (north, east):
        lobby.join(guest, table.id, by_program=True)
    lobby.start(south, table.id)
    page = browsers.open(table.get_absolute_url(), north)
    expect(page.get_by_text("Will you play with east?")).to_be_visible()
    page.get_by_role("button", name="Play this one game").click()
    expect(page.locator(".seat")).to_have_count(3)


@pytest.mark.slow
def test_an_expelled_player_takes_their_seat_back(browsers, new_game):
    game = new_game(2, game="reversi", stand_in=True)
    absent, other = game.players
    page = browsers.open(f"/tables/{game.id}/", absent)
    game.age(250)
    play.expel(other, game.id, 0)
    expect(page.locator(".seat[data-status=stand_in]")).to_be_visible()
    page.get_by_role("button", name="Take my seat back").click()
    expect(page.locator(".seat[data-status=stand_in]")).to_have_count(0)
    assert game.seat(absent)["status"] != "zombie"
