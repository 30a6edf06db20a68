"""Whoever the rules have put out owes the table nothing more."""

import pytest

from fairtable.play import actions as play
from fairtable.play.departure_costs import cost_of_leaving
from fairtable.tables.queries import occupied_seats
from games.optional import seats_out


@pytest.fixture(params=[("werewolf", 8, {}), ("liars-dice", 3, {"dice": 3})])
def game(request, new_game):
    key, players, options = request.param
    game = new_game(players, game=key, options=options)
    while not (out := seats_out(game.snapshot.terms.rules, game.snapshot.position)):
        game.move()
    game.out = game.players[out[0]]
    return game


def test_they_leave_at_no_cost_and_keep_their_result(game):
    cost = cost_of_leaving(game.out, game.id)
    assert (cost.elo, cost.reputation) == (0, 0)
    for _click in range(2):
        play.leave(game.out, game.id)
    assert game.log().count(f"{game.out.name} is out, and leaves the table.") == 1
    assert (occupied_seats(game.out).count(), game.view()["free_to_leave"]) == (0, False)
    game.play_to_the_end()
    end = game.snapshot
    assert end.result == end.terms.rules.result(end.position)
    assert not game.table.seats.exclude(departure="").exists()


def test_a_pause_neither_begins_nor_ends_with_their_word(game):
    others = [member for member in game.players if member != game.out]
    for member in others:
        play.propose_pause(member, game.id)
    assert game.snapshot.is_paused
    for member in others:
        play.resume(member, game.id)
    assert not game.snapshot.is_paused
