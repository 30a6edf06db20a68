import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.table.playing import overflow, violations

OPEN_SQUARES = "#game .kit-square[aria-disabled=false]"
OPEN_CARDS = "#game .kit-held[aria-disabled=false]"
MY_MOVE_OR_THE_END = """(open) => {
    const sentence = document.getElementById("sentence").textContent;
    if (sentence.includes("The game is over")) return "over";
    // The last card of a round is played without asking.
    const isForced = document.querySelectorAll(".kit-held").length === 1;
    return !isForced && document.querySelector(open) && sentence;
}"""
WATCH_MOTION = """() => {
    const { animate } = Element.prototype;
    window.moved = [];
    Element.prototype.animate = function (...given) {
        moved.push(this.closest("[data-square]")?.dataset.square);
        return animate.apply(this, given);
    };
}"""


def turns(page, open_choices):
    """The prompt of each turn. A move disables every choice until the server has answered."""
    while True:
        prompt = page.wait_for_function(MY_MOVE_OR_THE_END, arg=open_choices).json_value()
        if prompt == "over":
            return
        yield prompt


@pytest.mark.slow
def test_reversi_is_played_to_the_end_by_keyboard_and_by_tapping(
    new_game, new_member, transactional_db, request
):
    north = new_member()
    game = new_game([north], computer_players=1, game="reversi", rated=False)
    while game.snapshot.version < 44:  # before the server starts, whose computer would race these
        game.move()
    browsers = request.getfixturevalue("browsers")
    page = browsers.open(f"/tables/{game.id}/", north, viewport=PHONE, has_touch=True)
    for turn, _ in enumerate(turns(page, OPEN_SQUARES)):
        name = page.locator(OPEN_SQUARES).first.get_attribute("data-square")
        square = page.locator(f"[data-square={name}]")
        if turn == 0:
            page.locator("[data-square=h8]").press("Tab")
            expect(square).to_be_focused()
            page.locator("[data-square=a1]").focus()
            for key in ["ArrowRight"] * "abcdefgh".index(name[0]) + ["ArrowDown"] * (
                int(name[1]) - 1
            ):
                page.keyboard.press(key)
            expect(square).to_be_focused()
            page.keyboard.press("Enter")
            expect(page.locator("#log")).to_contain_text(f"north plays {name}")
        elif turn == 1:
            square.tap()
            expect(page.locator(".reversi-note")).to_contain_text(f"Tap {name} again")
            square.tap()
        else:
            square.press("Enter")
    dark, light = game.view()["result"]["scores"]
    expect(page.locator(".kit-grid [data-colour=dark]")).to_have_count(dark)
    expect(page.locator(".kit-grid [data-colour=light]")).to_have_count(light)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.slow
def test_hearts_is_played_to_the_end(new_game, new_member, transactional_db, request):
    north = new_member()
    game = new_game([north], computer_players=3, game="hearts", rated=False)
    while max(game.snapshot.position.totals) < 100 - 26:  # until the next round could be the last
        game.move()
    page = request.getfixturevalue("browsers").open(f"/tables/{game.id}/", north)
    cards = page.locator(OPEN_CARDS)
    for turn, prompt in enumerate(turns(page, OPEN_CARDS)):
        if "to pass" in prompt:
            for index in range(3):
                cards.nth(index).press("Enter")
            page.get_by_role("button", name="Pass these cards").click()
            expect(page.locator(".kit-new")).to_have_count(3)
        elif turn < 5:
            cards.last.click()
        else:
            cards.last.press("Enter")
    scores = game.view()["result"]["scores"]
    assert max(scores) >= 100
    expect(page.locator(".kit-aside tfoot td")).to_have_text(list(map(str, scores)))


@pytest.mark.slow
def test_another_players_pass_leaves_my_chosen_cards_alone(new_game, browsers):
    game = new_game(4, game="hearts")
    page = browsers.open(f"/tables/{game.id}/", game.players[3])
    for index in range(3):
        page.locator(OPEN_CARDS).nth(index).click(position={"x": 10, "y": 10})
    game.move()
    expect(page.locator("#log")).to_contain_text(f"{game.players[0].name} passes three cards")
    page.get_by_role("button", name="Pass these cards").click()
    expect(page.locator("#sentence")).to_contain_text("must each choose three cards")
    expect(page.locator(".kit-held")).to_have_count(10)


def follow_the_coach(page, title):
    expect(page.locator("#coach-title")).to_have_text(title, timeout=20_000)
    page.locator("#game .is-hinted").first.press("Enter")


@pytest.mark.slow
def test_a_visitor_learns_reversi_and_sees_the_discs_turn(browsers):
    page = browsers.open("/learn/reversi/", viewport=PHONE, reduced_motion="no-preference")
    page.evaluate(WATCH_MOTION)
    follow_the_coach(page, "Trap a disc")
    assert page.evaluate("moved").count("f5") == page.evaluate("moved").count("e5") == 1
    for title in ("Diagonals count too", "Two lines at once", "Reach the edge", "Take the corner"):
        follow_the_coach(page, title)
    expect(page.locator("#coach-title")).to_have_text("That is Reversi")
    assert (violations(page), overflow(page)[0]) == ([], 0)


@pytest.mark.slow
def test_a_visitor_learns_hearts_with_no_motion_if_they_want_none(browsers):
    page = browsers.open("/learn/hearts/", viewport=PHONE)
    page.evaluate(WATCH_MOTION)
    for _ in range(3):
        follow_the_coach(page, "Pass three cards")
    page.get_by_role("button", name="Pass these cards").click()
    for title in ("Follow suit", "Empty a suit", "Stay under", "Give the queen away"):
        follow_the_coach(page, title)
    expect(page.locator("#coach-title")).to_have_text("That is Hearts")
    expect(page.locator(".kit-trick [data-card=QS]")).to_be_visible()
    expect(page.locator(".seat")).to_have_count(4)
    assert (violations(page), overflow(page)[0], page.evaluate("moved")) == ([], 0, [])
