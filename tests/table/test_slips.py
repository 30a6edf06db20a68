"""A second tap, or a dialog left open, does nothing that the player did not mean."""

import time

import pytest
from playwright.sync_api import expect

from fairtable.play import actions as play
from fairtable.reviews.actions import try_again
from tests.support.browsers import PHONE
from tests.table.playing import button, from_the_menu, play_until, shows_version, sit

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
    phone = sit(browsers, game, game.mover, viewport=PHONE, has_touch=True, is_hasty=True)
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


def quick_taps(page, *controls):
    """Real taps of a finger, which the browser takes to be 300 ms apart."""
    device, begun = page.context.new_cdp_session(page), time.time()
    for number, control in enumerate(controls):
        box = control.bounding_box()
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, fingers, after in (("touchStart", [finger], 0), ("touchEnd", [], 0.03)):
            touch = {"type": kind, "touchPoints": fingers}
            device.send(
                "Input.dispatchTouchEvent", touch | {"timestamp": begun + 0.3 * number + after}
            )


@pytest.mark.slow
def test_quick_taps_step_through_a_replay_and_move_a_checker_to_the_next_point(browsers, new_game):
    game = new_game(2, game="reversi")
    for _ in range(14):
        game.move()
    play.concede(game.players[0], game.id)
    path = f"/tables/{game.id}/replay/"
    phone = browsers.open(
        path, game.players[0], PHONE, has_touch=True, is_hasty=True, is_mobile=True
    )
    shows_version(phone, 0)
    quick_taps(phone, *[button(phone, "Next move")] * 10)
    shows_version(phone, 10)
    button(phone, "Next move").click(click_count=3)
    shows_version(phone, 13)

    phone.goto("/learn/backgammon/")
    start, neighbour = (phone.locator(f"[data-place='{point}']") for point in (6, 5))
    start.scroll_into_view_if_needed()
    quick_taps(phone, start, neighbour)
    expect(neighbour).to_have_attribute("aria-pressed", "true")


@pytest.mark.slow
def test_dropping_a_double_is_asked_about_after_a_hint_too(browsers, new_game):
    game = new_game(2, game="backgammon")
    game.move()
    for kind in ("double", "take"):
        member = game.mover
        play.move(member, game.id, game.table.version, {"type": kind})
    play.concede(member, game.id)
    table = try_again(
        member, game.table, game.table.version - 1, game.players.index(member), "easy"
    )
    page = sit(browsers, table, member)
    page.locator("#hint").click()
    expect(page.locator("#notices")).to_contain_text("the double.")
    button(page, "Drop the double").click()
    expect(page.locator("#confirm")).to_contain_text("Give up this game?")
