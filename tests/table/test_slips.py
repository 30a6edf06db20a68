"""A second tap, or a dialog left open, does nothing that the player did not mean."""

import pytest
from playwright.sync_api import expect

from fairtable.play import actions as play
from tests.support.browsers import PHONE
from tests.table.playing import button, from_the_menu, play_until, sit

# Taps the first control, and as soon as the second has come, taps that at the same spot.
DOUBLE_TAP = """async ([first, second]) => {
  window.at = (window.at ?? performance.now()) + 5000;
  const tap = (selector, after) => {
    const control = document.querySelector(selector);
    control.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
    const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
    control.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: at + after }));
  };
  tap(first, 0);
  while (!document.querySelector(second)) await new Promise(requestAnimationFrame);
  tap(second, 150);
}"""
OFFER = ".offer[aria-disabled=false]"


@pytest.mark.slow
def test_a_second_tap_presses_nothing_that_the_first_has_brought(browsers, new_game):
    game = new_game(2)

    def may_extend(_):
        view = game.view(game.mover)["game"]
        return view["phase"] == "place" and any(t["effect"] == "extend" for t in view["hand"])

    play_until(game, may_extend)
    phone = sit(browsers, game, game.mover, viewport=PHONE, has_touch=True)
    phone.locator(".tile[data-effect=extend]").first.tap()
    phone.evaluate(DOUBLE_TAP, [".desk .button", OFFER])
    assert phone.locator("button.slot").count() == 0

    # Two taps on the same share are meant, and a reload keeps both.
    phone.evaluate(DOUBLE_TAP, [OFFER, OFFER])
    expect(phone.locator("button.slot")).to_have_count(2)
    phone.reload()
    expect(phone.locator("button.slot")).to_have_count(2)

    # The second tap does not answer the question that the first has asked.
    phone.locator(".table-bar summary").tap()
    phone.evaluate(DOUBLE_TAP, ["#table-menu button:last-of-type", "#confirm[open] [value=yes]"])
    assert phone.locator("#confirm").is_visible()


@pytest.mark.slow
def test_a_question_is_withdrawn_when_its_cause_has_gone(browsers, new_game):
    game = new_game(2, speed="fast")
    slow = game.mover
    page = sit(browsers, game, next(each for each in game.players if each != slow))
    dialog = page.locator("#confirm")

    game.age(game.table.control.move + 1)
    button(page, "Expel").click()
    expect(dialog).to_be_visible()
    game.finish_turn()
    expect(dialog).to_be_hidden()
    expect(page.locator("#toasts")).to_contain_text("no longer applies")

    play.propose_abandon(slow, game.id)
    button(page, "Agree").click()
    expect(dialog).to_be_visible()
    play.decline(slow, game.id)
    expect(dialog).to_be_hidden()

    # A move that changes nothing about the question leaves it open. The end of the game does not.
    from_the_menu(page, "Leave the game")
    game.move()
    expect(page.locator("#table")).to_have_attribute("data-version", str(game.table.version))
    expect(dialog).to_be_visible()
    play.leave(slow, game.id)
    expect(dialog).to_be_hidden()
