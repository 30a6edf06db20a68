"""The keys that read out the hand, the scores and the last move, and reporting a move."""

import pytest
from playwright.sync_api import expect

from games.tools.registry import GAMES
from tests.table.playing import button, from_the_menu, shows_version, sit, violations

pytestmark = pytest.mark.slow

# By game: a part of what is read of the hand, from the player's view, and of each seat's score.
HEARD = {
    "acquire": (lambda view: view["hand"][-1]["tile"], "Cash $"),
    "allotments": (lambda view: view["packets"][0][0]["crop"], "Coins 0"),
    "backgammon": (lambda view: "point 6, ", "Score 0/"),
    "categories": (lambda view: f"The letter {view['letter']}. ", "0 points"),
    "hearts": (lambda view: view["hand"]["cards"][0][:-1] + " of ", "Total 0"),
    "liars-dice": (lambda view: ", ".join(map(str, view["hand"])), "dice in play"),
    "oh-hell": (lambda view: " of ", "Total 0"),
    "reversi": (lambda view: f"Play {next(iter(view['options']))} and flip", ": "),
    "spades": (lambda view: " of ", "Bags 0"),
    "werewolf": (lambda view: view["card"]["role"], "0 votes"),
    "yatzy": (lambda view: ", ".join(map(str, view["dice"])), "Points "),
}


def read_out(page, digit):
    page.evaluate("announcer.replaceChildren()")
    page.keyboard.press(f"Alt+Shift+Digit{digit}")
    return page.locator("#announcer").text_content()


def test_every_game_reads_out_the_hand_the_scores_and_the_last_move(browsers, new_game, new_member):
    assert HEARD.keys() == GAMES.keys()
    page = browsers.open("about:blank")
    for key, (of_the_hand, of_a_score) in HEARD.items():
        game = new_game(GAMES[key].about.usual_players, game=key, speed="slow")
        game.move()
        view = game.view(game.mover)
        browsers.sign_in(page.context, game.mover)
        page.goto(f"/tables/{game.id}/")
        shows_version(page, view["version"])
        assert of_the_hand(view["game"]).lower() in read_out(page, 1).lower(), key
        scores = read_out(page, 2)
        assert scores.count(of_a_score) == len(game.players), key
        assert all(f"{player.name}: " in scores for player in game.players), key
        expect(page.locator("#log li")).to_have_count(len(game.log()))  # it may come after the view
        moves = [line["text"] for line in view["log"] if line["seat"] is not None]
        assert read_out(page, 3) == (" ".join(moves) or "Nobody has moved yet."), key


def test_the_keys_wait_while_typing_and_a_move_is_reported_from_the_menu(browsers, new_game):
    game = new_game(2, game="reversi")
    first, second = game.players
    game.move()
    page = sit(browsers, game, second)
    button(page, "Notes").click()
    page.get_by_label("Your private notes").focus()
    assert read_out(page, 3) == ""
    button(page, "Read out the last move").dispatch_event("click")
    expect(page.locator("#announcer")).to_have_text(game.log()[-1])

    from_the_menu(page, "Report a player")
    assert (read_out(page, 1), violations(page)) == ("", [])
    expect(page.locator("#report-player option")).to_have_text([first.name])
    page.locator("#report-move").select_option(label=f"1. {game.log()[-1]}")
    with page.expect_popup() as opened:
        button(page, "Go on").click()
    expect(opened.value.locator("main")).to_contain_text("Move 1 of this game of Reversi")
