"""The part of conformance that needs a site: each game's largest view, through a real socket."""

from random import Random

import orjson
import pytest

from fairtable.foundation.limits.socket_frames import LARGEST_FRAME
from fairtable.play import actions as play
from games.tools.registry import GAMES

SEEDS = [f"seed {number}" for number in range(8)]


def random_game(rules, seed):
    """Each move, with the size of the view and the list of moves that its seat is sent first."""
    state, chance = rules.setup(rules.about.players[-1], seed), Random(seed)
    while due := rules.to_move(state):
        listed = rules.legal_moves(state, due[0])
        move = chance.choice(listed)
        yield len(orjson.dumps([rules.view(state, due[0]), listed])), due[0], move
        state = rules.apply(state, due[0], move).state


def way_to_the_largest_view(key):
    games = {seed: list(random_game(GAMES[key], seed)) for seed in SEEDS}
    _size, seed, index = max(
        (size, seed, index) for seed in SEEDS for index, (size, _, _) in enumerate(games[seed])
    )
    return seed, games[seed][: index + 1]


@pytest.mark.slow
def test_the_largest_view_reaches_its_seat_and_holds_up_nobody(site, new_game, monkeypatch):
    for key in GAMES:  # on one site, since starting it costs more than a game
        check_the_largest_view(key, site, new_game, monkeypatch)


def check_the_largest_view(key, site, new_game, monkeypatch):
    seed, steps = way_to_the_largest_view(key)
    *earlier, (_size, mover, last_move) = steps
    with monkeypatch.context() as dealing:
        dealing.setattr(play.secrets, "token_hex", lambda size: seed)
        game = new_game(GAMES[key].about.players[-1], game=key, speed="slow")
    for version, (_size, seat, move) in enumerate(earlier):
        play.move(game.players[seat], game.id, version, move)
    sockets = [site.table_socket(game.id, player) for player in game.players]
    view = sockets[mover].until()
    assert last_move in view["moves"], key
    assert key != "backgammon" or len(orjson.dumps(view)) > LARGEST_FRAME
    sockets[mover].send("move", version=len(earlier), move=last_move)
    assert all(socket.until(version=len(steps)) for socket in sockets), key
