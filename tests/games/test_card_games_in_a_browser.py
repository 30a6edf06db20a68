"""Spades and Oh Hell on a phone, from the first tap to the review."""

import pytest
from playwright.sync_api import expect

from games.tools.registry import GAMES
from tests.support.browsers import PHONE

pytestmark = pytest.mark.slow

CHOICES = "#game :is(.kit-held, .kit-option)[aria-disabled=false]"
NEXT_STEP = """(choices) => {
    if (document.getElementById("sentence").textContent.includes("The game is over")) return "over";
    if (document.querySelector(".kit-summary")) return "summary";
    const open = document.querySelector(choices);
    const isBidSent = document.querySelector(".kit-option[aria-pressed=true]");
    if (open?.matches(".kit-option")) return !isBidSent && "bid";
    // The last card of a round is played without asking, unless it is also the first.
    const isForced = document.querySelectorAll(".kit-held").length === 1;
    const isOnlyTrick = !document.querySelector(".kit-last, .kit-trick.is-taken");
    return open && (!isForced || isOnlyTrick) && "card";
}"""


def play_on(page):
    """Bids the most that it may, which soon ends a game of Spades."""
    while (step := page.wait_for_function(NEXT_STEP, arg=CHOICES).json_value()) != "over":
        if step == "summary":
            page.locator(".kit-summary").get_by_role("button", name="Close").tap()
        elif step == "bid":
            page.locator(CHOICES).last.tap()
            page.locator(".kit-bids .button").tap()
        else:
            for choice in (page.locator(CHOICES).first, page.locator(".kit-held.is-raised")):
                choice.tap(position={"x": 12, "y": 20})
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def is_near_the_end(view):
    return "sides" in view or view["round"] == view["most_rounds"] - 1


@pytest.mark.parametrize(("key", "players"), [("spades", 4), ("oh-hell", 7)])
def test_a_game_is_played_to_the_end_and_its_shuffle_checked(
    key, players, new_game, new_member, transactional_db, request
):
    north = new_member()
    game = new_game([north], computer_players=players - 1, game=key, rated=False)
    # The server's computer players would race these moves, so it starts only after them.
    while not is_near_the_end(game.view()["game"]):
        game.move()
    browsers = request.getfixturevalue("browsers")
    page = browsers.open(f"/tables/{game.id}/", north, viewport=PHONE, has_touch=True)
    play_on(page)
    own_score = game.view()["result"]["scores"][game.view(north)["you"]]
    assert page.locator(".kit-sheet tfoot td").count() == (2 if key == "spades" else players)
    expect(page.locator(".kit-sheet tfoot td.is-you")).to_have_text(str(own_score))
    page.goto(f"/tables/{game.id}/replay/")
    page.get_by_role("button", name="Check the shuffle").click()
    expect(page.get_by_text("The seed gives exactly the deal that was played.")).to_be_visible()


def test_the_lessons_are_followed_by_their_marks(browsers):
    page = browsers.open("about:blank")
    for key in ("spades", "oh-hell"):
        page.goto(f"/learn/{key}/")
        *steps, last = GAMES[key].lesson.steps
        for step in steps:
            expect(page.locator("#coach-title")).to_have_text(str(step.title))
            page.locator("#game .is-hinted").click()
        expect(page.locator("#coach-title")).to_have_text(str(last.title))
