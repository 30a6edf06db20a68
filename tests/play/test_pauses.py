import pytest

from fairtable.play import actions as play
from tests.support.refusals import refused

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def paused(new_game, clock):
    game = new_game(3, speed="fast")
    clock.advance(seconds=30)
    for player in game.players:
        assert not game.view()["paused"]
        play.propose_pause(player, game.id)
    return game


def test_a_pause_stops_the_clocks_until_two_minutes_after_one_player_ends_it(paused, clock):
    clock.advance(days=2)
    assert paused.view(paused.mover)["moves"] == []
    with refused("paused"):
        paused.move()
    play.resume(paused.players[2], paused.id)
    clock.advance(seconds=119)
    assert (paused.view()["paused"], paused.view()["resumes_in_ms"]) == (True, 1000)
    clock.advance(seconds=1)
    seat = paused.seat(paused.mover)
    assert (paused.view()["paused"], seat["clock_ms"], seat["move_ms"]) == (False, 150_000, 90_000)


def test_a_game_paused_for_a_week_is_abandoned(paused, clock):
    clock.advance(days=6, hours=23)
    assert paused.table.state == "playing"
    clock.advance(hours=1)
    assert paused.table.state == "abandoned"


def test_a_seat_left_during_a_pause_moves_when_the_game_goes_on(paused, clock):
    first, second, _third = paused.players
    play.leave(first, paused.id)
    assert paused.snapshot.version == 0
    play.resume(second, paused.id)
    clock.advance(minutes=2)
    assert paused.mover == second
    assert paused.seat(second)["clock_ms"] == 180_000


def test_abandoning_takes_every_person_still_playing(new_game, new_member):
    north, east, south = members = [new_member() for _ in range(3)]
    game = new_game(members, computer_players=1)
    play.leave(south, game.id)
    play.propose_abandon(north, game.id)
    play.propose_abandon(north, game.id)
    with refused("other_proposal"):
        play.propose_pause(east, game.id)
    assert game.table.state == "playing"
    play.propose_abandon(east, game.id)
    assert (game.table.state, game.table.ending) == ("abandoned", "agreed")


def test_a_proposal_ends_when_it_is_declined_or_two_minutes_old(new_game, clock):
    game = new_game(3, speed="slow")
    first, second, third = game.players
    play.propose_abandon(third, game.id)
    play.decline(second, game.id)
    play.propose_abandon(second, game.id)
    clock.advance(minutes=2, sweep=False)
    play.propose_abandon(first, game.id)
    assert game.view()["proposal"] == {"kind": "abandon", "seats": [0]}
    clock.advance(minutes=2)
    assert (game.view()["proposal"], game.table.state) == (None, "playing")
