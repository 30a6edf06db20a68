"""Two web processes and a worker, with a real Redis."""

import time

import pytest
import redis
from websockets.exceptions import ConnectionClosed

from accounts.actions import set_email
from fairtable.moderation.actions.sanctioning import ban
from fairtable.talk.chat.actions import LINES
from fairtable.talk.chat.queries import feed_topic
from tests.support.services import eventually


def post_form(site, path, **form):
    csrf = "a" * 32
    headers = {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf}
    return site.request("POST", path, data=form, headers=headers)


def listeners(client, topic):
    return client.pubsub_numsub(f"fairtable:news:0:{topic}")[0][1]


def play_one_move(game, sockets):
    view = game.view(game.mover)
    sockets[game.mover].send("move", version=view["version"], move=view["moves"][0])
    for socket in sockets.values():
        socket.until(version=view["version"] + 1)


@pytest.mark.slow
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
    (letter,) = eventually(lambda: mail_server.mails)
    assert "/password/reset/key/" in letter.get_content()
    assert "/key/" not in worker.output

    redis_server.kill()
    play_one_move(game, sockets)
    assert "do not match" in post_form(two, "/accounts/login/", login="north", password="no").text
    assert post_form(two, "/accounts/password/reset/", email="north@club.example").is_redirect
    eventually(lambda: len(mail_server.mails) == 2)
    game.age(200)
    sockets[second].until(check=lambda view: "can now be expelled" in str(view["log"]))

    redis_server.start()
    with redis.Redis.from_url(redis_server.url) as client:
        eventually(lambda: listeners(client, feed_topic(game.id)) == 2)
        eventually(lambda: client.keys("*schedule:sweep"))  # the worker's schedule goes on
    assert post_form(two, "/accounts/password/reset/", email="north@club.example").is_redirect
    eventually(lambda: len(mail_server.mails) == 3, 60)  # and so does the worker
    sockets[second].send("chat", text="Back again")
    sockets[first].until("chat", text="Back again")

    ban(second, "Cheating", None)
    with pytest.raises(ConnectionClosed):
        sockets[second].until("never")
    sockets[first].until(state="finished")


@pytest.mark.slow
def test_a_process_hears_only_the_news_that_it_has_a_listener_for(
    start_site, redis_server, new_game
):
    one, two = (start_site(REDIS_URL=redis_server.url) for _ in range(2))
    game = new_game(2)
    topic = f"table:{game.id}"
    with redis.Redis.from_url(redis_server.url) as client:

        def published():
            return client.info("commandstats").get("cmdstat_publish", {}).get("calls", 0)

        sockets = {player: one.table_socket(game.id, player) for player in game.players}
        play_one_move(game, sockets)
        eventually(lambda: client.exists(f"fairtable:news:0:{topic}"))
        assert (listeners(client, topic), published()) == (1, 0)

        spectator = two.table_socket(game.id)
        spectator.until()
        play_one_move(game, sockets | {None: spectator})
        assert (listeners(client, topic), eventually(published)) == (2, 1)

        spectator.close()
        eventually(lambda: listeners(client, topic) == 1)


@pytest.mark.slow
def test_a_page_is_told_of_news_from_another_process_that_came_before_it_listened(
    start_site, redis_server, new_member
):
    two, one = (start_site(REDIS_URL=redis_server.url) for _ in range(2))
    member = new_member()
    page = two.socket("/ws/site/", member)
    drawn_at = time.monotonic()
    one.request("POST", "/api/tables", member, json={"game": "acquire", "seats": 2})
    with redis.Redis.from_url(redis_server.url) as client:
        eventually(lambda: client.exists("fairtable:news:0:lobby"))
    age_ms = int(1000 * (time.monotonic() - drawn_at)) + 500  # as a page allows for travel
    page.send("watch", topics=["lobby", "tournaments"], age_ms=age_ms)
    page.send("ping")
    assert [page.receive(), page.receive()] == [
        {"type": "changed", "topic": "lobby"},
        {"type": "pong"},
    ]
