import pytest
from playwright.sync_api import expect

from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from tests.play.round_the_table import RoundTheTable
from tests.support.browsers import LAPTOP, PHONE
from tests.support.refusals import refused
from tests.support.results import record, scores, signed_in, thumb
from tests.table.playing import overflow, sit

KEY = RoundTheTable.about.key

pytestmark = pytest.mark.usefixtures("_small_games")


@pytest.mark.parametrize("seats", [7, pytest.param(20, marks=pytest.mark.slow)])
def test_a_table_of_more_than_six_is_played_rated_and_played_again(new_game, seats):
    game = new_game(seats, game=KEY)
    assert [game.view(player)["you"] for player in game.players] == list(range(seats))
    *stayers, leaver = game.players
    play.leave(leaver, game.id)
    game.play_to_the_end()
    assert game.view()["result"]["ranks"] == [*range(seats - 1, 0, -1), seats]
    elos = [record(player, KEY)["elo"] for player in [leaver, *stayers]]
    assert elos == sorted(set(elos))
    assert scores([leaver, *stayers]) == [70] + [76] * (seats - 1)
    assert thumb(stayers[0], game, stayers[-1], "up").status_code == 200
    page = signed_in(stayers[0]).get(f"/tables/{game.id}/result/")
    assert [each.seat.member for each in page.context["standings"]] == [*stayers[::-1], leaver]

    for player in game.players:
        again = lobby.rematch(player, game.id)
    assert again.state == "playing"
    assert [seat.member for seat in again.seats.all()] == [*game.players[1:], game.players[0]]


def test_computer_players_fill_a_large_table_and_nobody_sits_beyond_it(new_game, new_member):
    game = new_game(1, computer_players=11, game=KEY)
    assert len({seat["name"] for seat in game.view()["seats"]}) == 12
    game.play_to_the_end()
    assert game.view()["result"]["ranks"] == list(range(12, 0, -1))
    with refused("bad_seats"):
        lobby.open_table(new_member(), lobby.TableRequest(KEY, 21))


@pytest.mark.slow
def test_every_seat_of_a_large_table_shows_in_a_browser(pages, new_game):
    game = new_game(12, game=KEY)
    for viewport in (LAPTOP, PHONE):
        page = sit(pages, game, game.mover, viewport=viewport)
        for player in game.players:
            expect(page.locator("#seats").get_by_text(player.name, exact=True)).to_be_visible()
        assert overflow(page)[0] <= 0
    game.play_to_the_end()
    page.goto(f"/tables/{game.id}/result/")
    assert overflow(page)[0] <= 0
