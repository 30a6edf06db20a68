import re

import pytest
from playwright.sync_api import expect

from fairtable.play import actions as play
from tests.support.browsers import PHONE
from tests.table.playing import (
    button,
    bytes_loaded,
    overflow,
    play_until,
    shows_version,
    sit,
    violations,
)

FIRST_VISIT_BYTES = 150_000


def chains_on(game):
    return sum(chain["size"] > 0 for chain in game["chains"])


@pytest.mark.slow
def test_a_turn_is_taken_by_thumb_and_by_keyboard_at_a_full_table(browsers, new_game, new_member):
    game = new_game([new_member(f"{'W' * 19}{letter}") for letter in "abcdef"], speed="slow")
    play_until(game, lambda view: view["phase"] == "place" and chains_on(view) >= 6)
    player, before = game.mover, game.view(game.mover)
    tile = next(t["tile"] for t in before["game"]["hand"] if t["effect"] in ("alone", "extend"))
    laptop = sit(browsers, game, player, color_scheme="dark")
    phone = sit(browsers, game, player, viewport=PHONE, has_touch=True)

    # The first tap only previews.
    phone.locator(f'.tile[data-tile="{tile}"]').tap()
    expect(phone.locator(".preview")).to_be_visible()
    expect(button(phone, f"Place {tile}")).to_be_in_viewport(ratio=1)
    assert game.table.version == before["version"]
    assert violations(phone) == []
    button(phone, f"Place {tile}").tap()

    # The other tab follows, and the whole of the turn is in view on both.
    for page in (phone, laptop):
        expect(page.get_by_role("cell", name=re.compile(f"^{tile}, .*placed last"))).to_be_visible()
        for part in (".board", ".rack", ".desk"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert (overflow(laptop), overflow(phone)[0]) == ([0, 0], 0)
    phone.close()

    # The second half of a double click does not press what has just appeared under the pointer.
    button(laptop, "Buy nothing").dispatch_event("click", {"detail": 2})
    assert laptop.locator("#game").get_attribute("aria-busy") == "false"

    # A half-filled cart and the focus outlast a view of the same version, and a lost connection.
    offer = laptop.locator(".offer[aria-disabled=false]").first
    chain = offer.get_attribute("data-chain")
    offer.press("Enter")
    assert violations(laptop) == []
    other = next(member for member in game.players if member != player)
    play.nudge(other, game.id, before["you"])
    expect(button(laptop, "Yes, I am thinking")).to_be_visible()
    laptop.context.set_offline(True)
    expect(laptop.locator("#connection")).to_have_text("Reconnecting…")
    laptop.context.set_offline(False)
    expect(laptop.locator("#connection")).to_be_hidden()
    browsers.errors[:] = [e for e in browsers.errors if "ERR_INTERNET_DISCONNECTED" not in e]
    expect(laptop.locator(f".offer[data-chain={chain}]")).to_be_focused()
    expect(laptop.locator("button.slot")).to_have_count(1)

    button(laptop, "Buy and end turn").press("Enter")
    shows_version(laptop, before["version"] + 2)
    assert game.table.moves.latest("version").move["shares"] == [chain]
    expect(laptop.locator(".rack")).to_be_focused()
    expect(laptop.locator("#announcer")).to_contain_text(f"{player.name} buys 1")
    laptop.keyboard.press("ArrowRight")
    expect(laptop.locator(".tile-effect")).to_be_visible()

    # What the next player did stays marked, even after a reload.
    game.finish_turn()
    shows_version(laptop, game.table.version)
    laptop.reload()
    expect(laptop.locator(".square.is-new")).to_have_count(1)
    expect(laptop.locator("#log")).to_contain_text("Since your last move")


@pytest.mark.slow
def test_a_spectator_sees_no_hand_and_a_first_visit_is_light(browsers, new_game):
    game = new_game(2)
    play_until(game, lambda view: view["merger"] and view["merger"]["defuncts"])
    page = sit(browsers, game, None)
    expect(page.locator(".payments")).to_contain_text("$")
    expect(page.locator(".tile, .held, .desk button")).to_have_count(0)
    expect(page.locator("#seed-hash")).to_have_text(game.view()["seed_hash"])

    assert 0 < bytes_loaded(page) < FIRST_VISIT_BYTES
    loaded = page.evaluate("performance.getEntries().map(entry => entry.name)")
    sheets = [name.rpartition("/")[2] for name in loaded if name.endswith(".css")]
    assert sorted(sheets) == ["game.css", "table-page.css"]
