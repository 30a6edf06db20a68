import json

import pytest
from playwright.sync_api import expect

from fairtable.pages.table.replay import frames
from fairtable.play import actions as play
from fairtable.tables import history
from games.tools.registry import GAMES
from tests.support.browsers import PHONE
from tests.table.playing import button, overflow, shows_version, violations


def cut_short(new_game, key="acquire", moves=12, **options):
    game = new_game(max(2, GAMES[key].about.players[0]), game=key, **options)
    for _ in range(moves):
        game.move()
    for member in game.players[1:]:
        play.leave(member, game.id)
    return game


@pytest.mark.parametrize("key", GAMES)
def test_a_replay_holds_every_seats_view_of_every_move(new_game, key):
    table = cut_short(new_game, key).table
    film = frames(table)
    assert len(film) == table.version + 1
    for frame, position in zip(film, history.positions(table), strict=True):
        for seat, own in enumerate(frame["own"]):
            assert frame["game"] | own == table.rules.view(position, seat)


def test_a_replay_has_each_zombie_from_the_move_after_which_they_went(new_game, clock):
    game = new_game(3)
    expeller = game.players[1]
    game.move()
    clock.advance(seconds=game.table.control.move + 1)
    play.expel(expeller, game.id, 0)
    game.move()
    play.leave(expeller, game.id)
    zombies = [frame["zombies"] for frame in frames(game.table)]
    assert zombies == [[], *[[0]] * (game.table.version - 1), [0, 1]]


def test_a_game_in_progress_has_no_replay_even_for_its_players(client, new_game):
    game = new_game(2)
    client.force_login(game.mover)
    response = client.get(f"/tables/{game.id}/replay/")
    assert response.status_code == 409
    assert "stays secret until the game is over" in response.text


def test_a_visitor_must_sign_in_for_the_replay_of_a_private_table(client, new_game):
    game = cut_short(new_game, private=True)
    assert "next=" in client.get(f"/tables/{game.id}/replay/").url


def test_a_link_to_a_move_that_was_never_made_says_which_there_are(client, new_game):
    game = cut_short(new_game)
    for move in ("13", "-1", "x", "²", "9" * 5000):
        response = client.get(f"/tables/{game.id}/replay/", {"move": move})
        assert response.status_code == 404
        assert "from 0 to 12" in response.text


@pytest.mark.slow
def test_a_visitor_steps_and_scrubs_through_a_game_with_all_hands_shown(browsers, new_game):
    game = cut_short(new_game)
    position = list(history.positions(game.table))[5]
    page = browsers.open(f"/tables/{game.id}/replay/?move=5")
    hands = [GAMES["acquire"].view(position, seat)["hand"] for seat in (0, 1)]
    tiles = [tile["tile"] for hand in hands for tile in hand]
    expect(page.locator(".open-hands dd span")).to_have_text(tiles)
    assert (violations(page), overflow(page)) == ([], [0, 0])

    button(page, "Next move").click()
    page.locator(".market").click()
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(f"/tables/{game.id}/replay/?move=7")
    page.get_by_role("slider").click(position={"x": 2, "y": 10})
    expect(page.locator("#log li")).to_have_text(["The game begins."])
    button(page, "Last move").click()
    expect(page.locator("#sentence")).to_contain_text(f"{game.players[0].name} wins.")

    page.set_viewport_size(PHONE)
    for key in GAMES.keys() - {"acquire"}:
        page.goto(f"/tables/{cut_short(new_game, key).id}/replay/?move=5")
        button(page, "Previous move").click()
        shows_version(page, 4)
        assert overflow(page)[0] == 0
        page.locator("#game").click()
        page.keyboard.press("ArrowLeft")
        shows_version(page, 3)


# As on a site without HTTPS.
NO_CLIPBOARD_OR_CRYPTO = """
delete Navigator.prototype.clipboard;
delete Crypto.prototype.subtle;
document.addEventListener("copy", ({ target }) => (window.copied = target.value));
"""


@pytest.mark.slow
def test_a_replay_checks_the_shuffle_and_gives_its_link_and_record(browsers, new_game):
    page = browsers.open("/help/")
    page.add_init_script(NO_CLIPBOARD_OR_CRYPTO)

    def findings(**forged):
        page.route("**/record/", lambda route: route.fulfill(json=record | forged), times=1)
        page.reload()
        button(page, "Check the shuffle").click()
        verdicts = page.locator("#shuffle .notice")
        expect(verdicts).to_have_count(2)
        return verdicts.evaluate_all("all => all.map(each => each.classList[1])")

    for key, deal in (("hearts", "decks"), ("acquire", "bag")):
        game = cut_short(new_game, key, moves=4)
        page.goto(f"/tables/{game.id}/replay/?move=3")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the record").click()
        record = json.loads(download.value.path().read_text())
        assert findings() == ["good", "good"]
        assert findings(**{deal: record[deal][::-1]}) == ["good", "bad"]
    assert findings(seed="another") == ["bad", "bad"]
    button(page, "Close").click()

    button(page, "Copy a link to this move").click()
    expect(page.locator("#toasts")).to_contain_text("Copied.")
    assert page.evaluate("copied") == page.url
    page.evaluate("() => { document.execCommand = () => false; }")
    button(page, "Copy a link to this move").click()
    expect(page.locator("#toasts input")).to_be_focused()
    assert page.evaluate("getSelection().toString()") == page.url
