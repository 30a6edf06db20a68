"""What a player is told of a departure or a proposal."""

import pytest

from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from tests.support.jobs import run_jobs
from tests.support.results import signed_in

pytestmark = pytest.mark.usefixtures("clock")


def test_someone_expelled_from_a_game_for_two_is_told_the_cost_and_shown_no_trophy(new_game, clock):
    game = new_game(2, game="reversi")
    absent, other = game.players
    clock.advance(minutes=4)
    play.expel(other, game.id, 0)
    told = signed_in(absent).get(f"/api/tables/{game.id}/departure").json()
    assert told["departure"] == "expelled"
    assert "points of reputation and" in told["cost"]
    page = signed_in(absent).get(f"/tables/{game.id}/result/").text
    assert "You were expelled, because you did not move in time." in page
    assert told["cost"] in page
    assert "#trophy" not in page.split('class="medal"')[1].split("</span>")[0]
    assert "expelled, because" not in signed_in(other).get(f"/tables/{game.id}/result/").text
    assert signed_in(other).get(f"/api/tables/{game.id}/departure").json()["code"] == "not_departed"


def test_a_turn_based_proposal_that_fails_rings_its_proposers_bell_unless_withdrawn(new_game):
    game = new_game(2, speed="day")
    for proposer, decliner in (game.players, [game.players[1]] * 2):
        play.propose_pause(proposer, game.id)
        play.decline(decliner, game.id)
    run_jobs()
    told = [
        [each.text for each in player.notifications.filter(kind="table_news")]
        for player in game.players
    ]
    assert told == [["Your proposal to pause your game of Acquire did not pass."], []]


def test_the_button_that_invites_names_the_game(new_member):
    host, guest = new_member(), new_member()
    lobby.open_table(host, lobby.TableRequest("hearts", 4))
    assert "Invite to your table of Hearts" in signed_in(host).get(guest.get_absolute_url()).text
