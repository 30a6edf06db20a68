"""Spades and Oh Hell on a phone, from the first tap to the review."""

import pytest
from playwright.sync_api import expect

from fairtable.play import actions as play
from games.tools.registry import GAMES
from tests.support.browsers import PHONE
from tests.table.playing import button, overflow, shows_version, sit

pytestmark = pytest.mark.slow

CHOICES = "#game :is(.kit-held, .kit-option)[aria-disabled=false]"


def play_until(game, check, highest_bid=13):
    """Everyone bids the most that they may, which soon ends a game of Spades."""
    while not check(snapshot := game.snapshot):
        seat = snapshot.people_to_move()[0]
        move = snapshot.terms.rules.legal_moves(snapshot.position, seat)[: highest_bid + 1][-1]
        play.move(game.players[seat], game.id, snapshot.version, move)


@pytest.mark.parametrize(("key", "players"), [("spades", 4), ("oh-hell", 7)])
def test_a_round_is_summed_up_the_next_bid_and_played_and_the_shuffle_checked(
    key, players, new_game, browsers
):
    game = new_game(players, game=key, rated=False)
    play_until(game, lambda now: now.terms.rules.view(now.position, None)["rounds"], 3)
    member, version = game.mover, game.table.version
    page = sit(browsers, game, member, viewport=PHONE, has_touch=True)
    page.locator(".kit-summary").get_by_role("button", name="Close").tap()
    page.locator(CHOICES).last.tap()
    assert overflow(page)[0] <= 0
    page.locator(".kit-bids .button").tap()
    shows_version(page, version + 1)

    play_until(game, lambda _: game.mover == member)
    shows_version(page, version := game.table.version)
    for card in (page.locator(CHOICES).first, page.locator(".kit-held.is-raised")):
        card.tap(position={"x": 12, "y": 20})
    shows_version(page, version + 1)
    assert overflow(page)[0] <= 0

    page.goto("about:blank")  # or it would make forced moves while the test makes others
    play_until(game, lambda now: not now.is_playing)
    page.goto(f"/tables/{game.id}/")
    own_score = game.view()["result"]["scores"][game.players.index(member)]
    expect(page.locator(".kit-sheet tfoot td")).to_have_count(2 if key == "spades" else players)
    expect(page.locator(".kit-sheet tfoot td.is-you")).to_have_text(str(own_score))
    page.goto(f"/tables/{game.id}/replay/")
    button(page, "Check the shuffle").tap()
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
