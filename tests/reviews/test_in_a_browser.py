"""From the choice of a level, through a hint and the review, to trying again."""

import pytest
from playwright.sync_api import expect

from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.reviews.models import Review
from fairtable.tables.models import Table
from games import messages
from tests.support.browsers import PHONE
from tests.table.playing import button, overflow, shows_version, violations


@pytest.mark.slow
def test_a_newcomer_is_offered_the_easy_level_and_gets_a_hint(browsers, new_member):
    member = new_member()
    table = lobby.open_table(member, lobby.TableRequest("acquire", 3))
    page = browsers.open(table.get_absolute_url(), member)
    expect(page.locator("#level")).to_have_value("easy")
    page.locator("#level").select_option("normal")
    page.get_by_label("Seats for computer players").select_option("1")
    button(page, "Add computer players").click()
    expect(button(page, "Add a computer")).to_be_visible()
    expect(page.locator("#level")).to_have_value("normal")
    page.locator("#level").select_option("easy")
    button(page, "Add a computer").click()
    expect(page.locator("#seats")).to_contain_text("Easy")
    button(page, "Start the game").click()
    page.locator("#hint").click()
    expect(page.locator("#notices")).to_contain_text("Place ", timeout=40_000)
    expect(page.locator(".is-hinted").first).to_be_visible()


@pytest.mark.slow
def test_the_replay_shows_a_review_and_offers_to_try_again(browsers, new_game):
    game = new_game(2)
    member, opening = game.players[0], game.snapshot
    rules = opening.terms.rules
    played, better = rules.legal_moves(opening.position, 0)[:2]
    play.move(member, game.id, 0, played)
    for _ in range(3):
        game.move()
    play.concede(member, game.id)
    said = {
        f"{name}_words": messages.to_json([messages.say("Place %(tile)s.", tile=move["tile"])])
        for name, move in (("played", played), ("better", better))
    }
    mistake = {"version": 0, "seat": 0, "played": played, "better": better, "loss": 0.12, **said}
    mistake["gains"] = [-0.12, 0.12]
    chances = [[0.5, 0.5], [0.38, 0.62], [0.4, 0.6], [0.3, 0.7], [0, 1]]
    Review.objects.create(table=game.table, progress=100, chances=chances, mistakes=[mistake])

    page = browsers.open(f"/tables/{game.id}/replay/", member, PHONE)
    expect(page.locator(".moment .badge")).to_contain_text("12")
    expect(page.locator(".moment")).to_be_in_viewport(ratio=1)
    page.locator("[data-shows=played]").click()
    shows_version(page, 1)
    expect(page.locator("[data-chart=chances] .number")).to_have_text(["38%", "62%"])
    page.locator("[data-shows=better]").click()
    expect(page.locator("#better-move")).to_be_visible()
    expect(page.locator("[data-chart=chances] .number")).to_have_text(["50%", "50%"])
    expect(page.locator("#log")).to_contain_text(f"places {better['tile']}")
    assert (overflow(page)[0], violations(page)) == (0, [])

    page.locator(".moment [data-opens=try-again]").click()
    button(page, "Start the game").click()
    expect(page.locator("#hint")).to_be_enabled()
    again = Table.objects.exclude(id=game.id).get()
    assert (again.seed, again.version, again.seats.first().member) == (game.table.seed, 0, member)


@pytest.mark.slow
def test_a_backgammon_move_is_shown_from_its_movers_side(browsers, new_game):
    game = new_game(2, game="backgammon")
    while (game.snapshot.position.mover, game.snapshot.position.phase) != (1, "move"):
        game.move()
    version, state = game.table.version, game.snapshot.position
    played, *_, better = game.table.rules.legal_moves(state, 1)
    play.move(game.mover, game.id, version, played)
    game.move()
    play.concede(game.players[0], game.id)
    words = messages.to_json([messages.say("Play it.")])
    mistake = {"version": version, "seat": 1, "played": played, "better": better, "loss": 0.1}
    mistake |= {"gains": [0.1, -0.1], "played_words": words, "better_words": words}
    chances = [[0.5, 0.5]] * (game.table.version + 1)
    Review.objects.create(table=game.table, progress=100, chances=chances, mistakes=[mistake])

    page = browsers.open(f"/tables/{game.id}/replay/", game.players[0])
    six_point = page.locator("[data-place='6'] .kit-disc").first
    expect(six_point).to_have_attribute("data-colour", "light")
    page.locator("#review summary").last.click()
    page.locator("[data-shows=before]").click()
    expect(six_point).to_have_attribute("data-colour", "dark")
