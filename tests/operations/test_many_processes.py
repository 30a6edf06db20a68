"""Two web processes and a worker, with a real Redis."""

import pytest
import redis
from websockets.exceptions import ConnectionClosed

from accounts.actions import set_email
from fairtable.chat.actions import LINES
from fairtable.moderation.actions import ban
from tests.support.services import eventually


def post_form(site, path, **form):
    csrf = "a" * 32
    headers = {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf}
    return site.request("POST", path, data=form, headers=headers)


def play_one_move(game, sockets):
    view = game.view(game.mover)
    sockets[game.mover].send("move", version=view["version"], move=view["moves"][0])
    for socket in sockets.values():
        socket.until(version=view["version"] + 1)


def test_players_on_different_processes_share_one_site_with_redis_or_without(
    start_site, start_worker, redis_server, mail_server, new_game
):
    shared = {
        "REDIS_URL": redis_server.url,
        "FAIRTABLE_MAIL_URL": f"smtp://127.0.0.1:{mail_server.port}",
    }
    one, two = start_site(**shared), start_site(**shared)
    game = new_game(2)
    first, second = game.players
    sockets = {first: one.table_socket(game.id, first)}
    sockets[first].until(check=lambda view: view["seats"][1]["presence"] == "offline")
    sockets[second] = two.table_socket(game.id, second)
    sockets[first].until(check=lambda view: view["seats"][1]["presence"] != "offline")
    play_one_move(game, sockets)

    lobby = two.socket("/ws/site/")
    lobby.send("watch", topics=["lobby", f"presence:{first.pk}"])
    lobby.until("presence")
    one.request("POST", "/api/tables", first, json={"game": "acquire", "seats": 2})
    lobby.until("changed", topic="lobby")

    sockets[first].send("chat", text="Good luck")
    sockets[second].until("chat", text="Good luck")
    other_tab = two.table_socket(game.id, first)
    for _ in range(LINES.most):
        other_tab.send("chat", text="And again")
    other_tab.until("refused", code="too_fast")  # the line on the other process counted

    set_email(first, "north@club.example")
    mail_server.refusals.append(451)
    assert post_form(one, "/accounts/password/reset/", email="north@club.example").is_redirect
    assert mail_server.refusals  # it waits in Redis for a worker
    worker = start_worker(**shared)
    (letter,) = eventually(lambda: mail_server.letters)
    assert "/password/reset/key/" in letter
    assert "/key/" not in worker.output

    redis_server.kill()
    play_one_move(game, sockets)
    assert "do not match" in post_form(two, "/accounts/login/", login="north", password="no").text
    assert post_form(two, "/accounts/password/reset/", email="north@club.example").is_redirect
    eventually(lambda: len(mail_server.letters) == 2)
    game.age(200)
    sockets[second].until(check=lambda view: "can now be expelled" in str(view["log"]))

    redis_server.start()
    with redis.Redis.from_url(redis_server.url) as client:
        eventually(lambda: client.pubsub_numsub("fairtable:news:0")[0][1] == 2)
        eventually(lambda: "cmdstat_lpush" in client.info("commandstats"))  # the schedule goes on
    assert post_form(two, "/accounts/password/reset/", email="north@club.example").is_redirect
    eventually(lambda: len(mail_server.letters) == 3, 60)  # and so does the worker
    sockets[second].send("chat", text="Back again")
    sockets[first].until("chat", text="Back again")

    ban(second, "Cheating", None)
    with pytest.raises(ConnectionClosed):
        sockets[second].until("never")
    sockets[first].until(state="finished")
