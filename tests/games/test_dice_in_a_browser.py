"""Yatzy and Liar's Dice, played by tapping on a phone."""

import pytest
from playwright.sync_api import expect

from games.shelf.yatzy.boxes import BOXES
from games.tools.registry import GAMES
from tests.support.browsers import PHONE
from tests.table.playing import button, overflow, shows_version, sit, violations

ON_A_PHONE = {"viewport": PHONE, "has_touch": True}


@pytest.mark.slow
def test_yatzy_alone_from_the_first_throw_to_the_result(browsers, new_game):
    game = new_game(1, game="yatzy")
    page = sit(browsers, game, game.players[0], **ON_A_PHONE)
    first = game.snapshot.position.dice
    for place in (0, 3):
        page.locator("button.kit-thrown").nth(place).tap()
    page.reload()
    assert (violations(page), overflow(page)[0]) == ([], 0)
    button(page, "Throw 3 dice").tap()
    shows_version(page, 1)
    assert game.snapshot.position.dice[::3] == first[::3]
    for version in range(2, 2 + len(BOXES)):
        page.locator(".kit-box").first.tap()
        page.locator(".yatzy-action button").tap()
        shows_version(page, version)
    assert (game.table.state, game.table.rated) == ("finished", False)
    check_the_shuffle(page, game)


@pytest.mark.slow
def test_a_reveal_stays_until_each_player_has_had_their_look(browsers, new_game):
    game = new_game(2, game="liars-dice", options={"dice": 3})
    bidder, doubter = (sit(browsers, game, member, **ON_A_PHONE) for member in game.players)
    expect(bidder.locator(".liars-cup [data-face=hidden]")).to_have_count(3)
    bidder.locator(".liars-choices [aria-pressed]").nth(4).tap()
    count = int(bidder.locator(".liars-choices output").inner_text()) + 1
    button(bidder, "More").tap()
    assert (violations(bidder), overflow(bidder)[0]) == ([], 0)
    bidder.locator("[data-action=bid]").tap()
    expect(doubter.locator(".liars-bid > *")).to_have_accessible_name(f"{count} fives")
    button(doubter, "Liar!").tap()
    for page in (bidder, doubter):
        expect(page.locator(".liars-shown .kit-die")).to_have_count(6)
    waiting = (doubter, bidder)[game.players.index(game.mover)]
    game.move()
    shows_version(waiting, 3)
    assert violations(waiting) == []
    button(waiting, "Next round").tap()
    waiting.reload()
    expect(button(waiting, "Liar!")).to_be_visible()
    for page in (bidder, doubter):
        page.goto("about:blank")
    game.play_to_the_end()
    check_the_shuffle(waiting, game)


def check_the_shuffle(page, game):
    page.goto(f"/tables/{game.id}/replay/")
    button(page, "Check the shuffle").tap()
    expect(page.get_by_text("The seed gives exactly")).to_be_visible()


def make(page, move):
    match move:
        case {"type": "throw", "keep": places}:
            for die in map(page.locator("button.kit-thrown").nth, places):
                if die.get_attribute("aria-pressed") == "false":
                    die.tap()
                expect(die).to_have_attribute("aria-pressed", "true")
            page.locator(".yatzy-action button").tap()
        case {"type": "score"}:
            page.locator(".kit-box.is-hinted").tap()
            page.locator(".yatzy-action button").tap()
        case {"type": "bid", "count": count, "face": face}:
            choice = page.locator(".liars-choices [aria-pressed]").nth(face - 1)
            choice.tap()
            expect(choice).to_have_attribute("aria-pressed", "true")
            shown = page.locator(".liars-choices output")
            for _ in range(count - int(shown.inner_text())):
                button(page, "More").tap()
            expect(shown).to_have_text(str(count))
            page.locator("[data-action=bid]").tap()
        case _:
            button(page, "Liar!").tap()


@pytest.mark.slow
def test_the_lessons_are_followed_to_their_ends(browsers):
    page = browsers.open("about:blank", **ON_A_PHONE)
    for key in ("yatzy", "liars-dice"):
        page.goto(f"/learn/{key}/")
        *steps, last = GAMES[key].lesson.steps
        for step in steps:
            expect(page.locator("#coach-title")).to_have_text(str(step.title))
            make(page, step.hint)
        expect(page.locator("#coach-title")).to_have_text(str(last.title))
