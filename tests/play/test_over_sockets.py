import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.actions import revoke_token, suspend
from fairtable.foundation.limits.socket_frames import LARGEST_FRAME
from games.tools.replay import main as replay
from tests.support.site import session_cookie


def test_a_program_plays_a_whole_game_against_a_computer_player(site, new_member, tmp_path, capsys):
    north = new_member()
    body = {"game": "reversi", "seats": 2, "rated": False, "speed": "fast"}
    table = f"/tables/{site.request('POST', '/api/tables', north, json=body).json()['id']}"
    socket = site.socket(f"/ws{table}/?moves=1", north)
    assert socket.until(state="open")["seats"][0]["presence"] == "active"
    for step in ("bots", "start"):
        assert site.request("POST", f"/api{table}/{step}", north).status_code == 200
    assert site.request("GET", f"/api{table}/record", north).json()["code"] == "not_finished"

    answered = -1
    while (view := socket.until())["state"] != "finished":
        if view["moves"] and view["version"] > answered:
            answered = view["version"]
            socket.send("move", version=answered, move=view["moves"][-1])

    assert view["progress"] == 100
    assert len(site.request("GET", f"/api{table}/log").json()) == view["log_length"]
    (tmp_path / "record").write_bytes(site.request("GET", f"/api{table}/record").content)
    assert replay(["reversi", str(tmp_path / "record")]) == 0
    assert json.loads(capsys.readouterr().out)["scores"] == view["result"]["scores"]


def test_a_move_and_a_take_back_that_were_shown_survive_a_kill(site, new_game):
    moved, undone = new_game(2), new_game(2, game="reversi", rated=False)
    first, second = (site.table_socket(undone.id, player) for player in undone.players)
    opening = first.until()
    first.send("move", version=0, move=opening["moves"][0])
    first.until(can_take_back=True)
    first.send("take_back")
    second.until(check=lambda view: view["proposal"])
    second.send("take_back")
    first.until(version=2)
    mover = moved.mover
    socket = site.table_socket(moved.id, mover)
    socket.send("move", version=0, move=socket.until()["moves"][0])
    accepted = socket.until(version=1)

    site.kill()
    site.start()
    again = site.table_socket(moved.id, mover).until()
    assert (again["version"], again["game"]) == (1, accepted["game"])
    again = site.table_socket(undone.id, undone.players[0]).until()
    assert (again["version"], again["game"]) == (2, opening["game"])


@pytest.mark.slow
def test_bad_messages_are_refused_and_the_socket_stays_open(site, new_game):
    game = new_game(2)
    socket, spectator = site.table_socket(game.id, game.mover), site.table_socket(game.id)
    move = socket.until()["moves"][0]
    junk = [
        b"\x00",
        "",
        "[]",
        '{"type": 1}',
        '{"type": "dance"}',
        '{"type": "move", "version": true, "move": {}}',
        '{"type": "move", "version": 1e999, "move": {}}',
        '{"type": "move", "version": 0, "move": {"type": "\\ud800"}}',
        '{"type": "move", "version": 0, "move": {"type": "place", "tile": "\\u0000"}}',
        '{"type": "expel", "seat": -1}',
        '{"type": "nudge", "seat": 99999999999999999}',
        '{"type": "seen", "deep": ' + "[" * 500 + "]" * 500 + "}",
    ]
    for text in junk:
        socket.connection.send(text)
        assert socket.until("refused")["message"]
    spectator.send("move", version=0, move=move)
    assert spectator.until("refused")["code"] == "signed_out"

    socket.send("move", version=0, move=move)
    socket.send("move", version=0, move=move)  # a double click
    assert socket.until("refused")["code"] == "stale"
    assert spectator.until(version=1)["you"] is None
    assert game.table.moves.count() == 1

    socket.connection.send("x" * (LARGEST_FRAME + 1))
    with pytest.raises(ConnectionClosed):
        socket.until("never")


def test_who_may_open_a_socket_and_for_how_long(site, new_game, client):
    game = new_game(3, private=True)
    north, east, south = game.players
    path = f"/ws/tables/{game.id}/"
    cookie = {"Cookie": f"sessionid={session_cookie(north)}"}
    for where, headers in [
        (path, {}),
        (path, cookie),
        (path, cookie | {"Origin": "http://127.0.0.1:1"}),
        (path, {"Authorization": "Bearer wrong"}),
        ("/ws/tables/nothing/", {}),
        ("/ws/nothing/", {}),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            site.socket(where, headers=headers)

    sockets = [site.socket(path, headers=cookie | {"Origin": site.url})]
    sockets += [site.socket(path, east), site.socket(path, south)]
    assert [socket.until()["you"] for socket in sockets] == [0, 1, 2]
    client.cookies["sessionid"] = cookie["Cookie"].partition("=")[2]
    client.post(reverse("account_logout"))
    revoke_token(east, east.tokens.get().pk)
    suspend(south, timezone.now() + timedelta(days=1))
    for socket in sockets:
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.until("never")
