import pytest
from playwright.sync_api import expect

from fairtable.pages.own_data.actions import delete_account
from fairtable.play import actions as play
from tests.table.playing import shows_version, sit


@pytest.mark.slow
def test_a_deleted_members_name_goes_from_a_game_that_is_still_running(browsers, new_game):
    game = new_game(3)
    leaver, stayer, _ = game.players
    name = leaver.name
    game.finish_turn()
    play.leave(leaver, game.id)
    page = sit(browsers, game, stayer)
    expect(page.locator(".holdings")).to_contain_text(name)

    delete_account(leaver)
    leaver.refresh_from_db()
    for part in (".holdings", "#seats", "#log"):
        expect(page.locator(part)).to_contain_text(leaver.name)
        assert name not in page.locator(part).text_content()
    assert game.view()["seats"][0]["name"] == leaver.name

    game.move()
    shows_version(page, game.table.version)
    page.reload()
    expect(page.locator(".holdings")).to_contain_text(leaver.name)
