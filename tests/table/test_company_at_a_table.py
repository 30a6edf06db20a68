"""Take-backs, spectators, one device and the projector, in a browser."""

import pytest
from playwright.sync_api import expect

from fairtable.play import actions as play
from tests.support.browsers import PHONE
from tests.support.tournaments import Contest
from tests.table.playing import button, from_the_menu, overflow, shows_version, sit, violations

pytestmark = pytest.mark.slow

TABLET = {"width": 820, "height": 1180}


def test_a_move_is_taken_back_while_a_spectator_talks(browsers, new_game, new_member):
    game, spectator = new_game(2, game="reversi", rated=False), new_member()
    first = sit(browsers, game, game.players[0], viewport=PHONE)
    second, watching = (sit(browsers, game, who) for who in (game.players[1], spectator))
    watching.locator("[aria-controls=table-chat]").click()
    watching.locator("#chat-text").fill("Not there!")
    watching.locator("#chat-text").press("Enter")
    expect(watching.locator("#chat-lines")).to_contain_text("Not there!")
    first.locator("#watchers").click()
    expect(first.locator("#watcher-names")).to_have_text(f"Watching: {spectator.name}")

    game.move()
    shows_version(first, 1)
    from_the_menu(first, "Take back my move")
    button(second, "Agree").click()
    for page in (first, second, watching):
        shows_version(page, 2)
        expect(page.locator("#log .is-taken-back")).to_have_count(1)
    second.reload()
    expect(second.locator("#log .is-taken-back")).to_have_count(1)
    expect(first.locator("#table.is-your-move")).to_be_visible()
    assert overflow(first)[0] <= 0
    assert not violations(first)

    expect(first.locator("#chat-lines")).not_to_contain_text("Not there!")
    game.move()
    play.concede(game.players[1], game.id)
    expect(first.locator("#chat-lines")).to_contain_text("Not there!")
    second.goto(f"/tables/{game.id}/replay/?move=1")
    expect(second.locator("#move-number")).to_have_text("Move 1 of 1")


def test_a_tablet_is_covered_between_two_hands(browsers, new_member):
    holder = new_member()
    page = browsers.open("/open-a-table/?game=liars-dice&seats=2", holder, viewport=TABLET)
    button(page, "Open the table").click()
    page.get_by_text("Play on this device").click()
    page.locator("#companion-name").fill("Zoé")
    button(page, "Add").click()
    expect(page.locator("#seats")).to_contain_text("~Zoé")
    page.locator("#start").click()
    cover = page.locator("#cover")
    expect(cover).to_be_visible()
    table = holder.seats.get().table
    first, second = (seat.name for seat in table.seats.all())
    assert not violations(page)

    def uncover(name):
        button(page, f"I am {name}").click(delay=800)
        expect(cover).to_be_hidden()
        expect(page.locator("#sentence")).to_contain_text(f"{name} · ")

    uncover(first)
    play.move(holder, table.id, 0, {"type": "bid", "count": 1, "face": 3})
    button(page, f"I am {second}").wait_for()
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    expect(cover).to_be_visible()
    assert cover.bounding_box() == {"x": 0, "y": 0, **TABLET}
    button(page, "Take back the last move").click(delay=800)
    uncover(first)
    page.reload()
    uncover(first)


def test_the_projector_follows_each_board(browsers, new_member):
    players = [new_member() for _player in range(4)]
    night = Contest(new_member(is_moderator=True), players, game="yatzy", table_size=2).start()
    page = browsers.open(f"/tournaments/{night.id}/projector/")
    expect(page.locator(".live-board")).to_have_count(2)
    table = players[0].seats.get().table
    play.move(table.seats.first().member, table.id, 0, {"type": "throw", "keep": [0, 3]})
    expect(page.locator(f"#board-{table.id} img")).to_have_attribute(
        "src", f"/tables/{table.id}/picture.svg?v=1"
    )
