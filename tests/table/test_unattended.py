"""A turn-based table that is left open, with nobody in front of it."""

import pytest
from playwright.sync_api import expect

from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.play.moving import loading
from tests.support.services import eventually
from tests.table.playing import shows_version, sit

pytestmark = pytest.mark.slow


def is_unread(member, kind):
    return member.notifications.filter(kind=kind, is_read=False).exists()


def has_seen_turn(table_id):
    return any(seat.aware and seat.to_move for seat in loading.load(table_id).proceedings.seats)


def touch(page):
    page.mouse.move(5, 5)
    page.mouse.move(50, 50)


def test_a_turn_and_a_result_are_seen_only_once_the_page_is_touched(browsers, new_game):
    game = new_game(2, game="reversi", speed="day")
    other, away = game.players
    page = sit(browsers, game, away)
    touch(page)
    game.move()
    shows_version(page, 1)
    eventually(lambda: is_unread(away, "your_turn"))
    assert not has_seen_turn(game.id)
    touch(page)
    eventually(lambda: has_seen_turn(game.id) and not is_unread(away, "your_turn"))

    play.concede(other, game.id)
    expect(page.get_by_role("link", name="See the result")).to_be_visible()
    eventually(lambda: is_unread(away, "result"))
    page.keyboard.press("Shift")
    eventually(lambda: not is_unread(away, "result"))
    assert is_unread(other, "result")


def test_a_waiting_room_that_turns_into_the_game_has_seen_nothing(browsers, site, new_member):
    pair = [new_member(), new_member()]
    table = lobby.open_table(pair[0], lobby.TableRequest("reversi", 2, speed="day"))
    pages = [browsers.open(table.get_absolute_url(), member) for member in pair]
    site.request("POST", f"/api/tables/{table.id}/join", pair[1]).raise_for_status()
    mover = table.seats.get(number=0).member
    page = pages[pair.index(mover)]
    expect(page.locator("#table[data-connection=open][data-version]")).to_be_visible()
    eventually(lambda: is_unread(mover, "your_turn"))
    assert not has_seen_turn(table.id)
    touch(page)
    eventually(lambda: has_seen_turn(table.id))
