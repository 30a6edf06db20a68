from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from fairtable.lobby.actions.blocking import block
from fairtable.talk.chat.actions import post_line, set_hidden


@pytest.mark.slow
def test_chat_reaches_the_table_across_processes_and_in_order_while_redis_is_down(
    start_site, redis_server, new_game, new_member
):
    one, other = (start_site(REDIS_URL=redis_server.url) for _ in range(2))
    game = new_game(3)
    talker, listener, weary = game.players
    block(weary, talker)
    talking = one.table_socket(game.id, talker)
    listening, deaf, watching = (
        other.table_socket(game.id, member) for member in (listener, weary, new_member())
    )
    for socket in (talking, listening, deaf, watching):
        socket.until("view")

    watching.send("chat", text="buy Tower")
    assert watching.until("chat")["channel"] == "spectators"
    talking.send("chat", text="good luck")
    for socket in (talking, listening, watching):
        heard = socket.until("chat")
        assert (heard["name"], heard["text"]) == (talker.name, "good luck")
    listening.send("chat", text="you too")
    assert deaf.until("chat")["text"] == "you too"

    Member.objects.filter(pk=talker.pk).update(muted_until=timezone.now() + timedelta(hours=1))
    talking.send("chat", text="again")
    assert talking.until("refused")["code"] == "muted"

    game = new_game(2)
    post_line(game.players[0], game.id, "history")
    here, there = (
        one.table_socket(game.id, game.players[0]),
        other.table_socket(game.id, game.players[1]),
    )
    here.until("view")
    there.until("view")
    here.send("chat", text="before")
    assert lines_heard(here, 1) == lines_heard(there, 1) == ["before"]

    redis_server.kill()
    here.send("chat", text="question")
    assert lines_heard(here, 1) == ["question"]
    there.send("chat", text="answer")
    assert lines_heard(there, 2) == ["question", "answer"]
    assert lines_heard(here, 1) == ["answer"]

    redis_server.start()
    here.send("chat", text="after")
    assert lines_heard(here, 1) == lines_heard(there, 1) == ["after"]


def lines_heard(socket, count):
    return [socket.until("chat")["text"] for _line in range(count)]


@pytest.mark.slow
def test_a_line_whose_news_was_lost_is_still_kept_from_those_who_may_not_read_it(site, new_game):
    game = new_game(3)
    reader, blocked, friend = game.players
    block(reader, blocked)
    socket = site.table_socket(game.id, reader)
    socket.until("view")
    with transaction.atomic():  # with no Redis, this process sends the site no news
        post_line(blocked, game.id, "blocked")
        set_hidden(post_line(friend, game.id, "hidden"), True)
        post_line(friend, game.id, "welcome")
    assert lines_heard(socket, 1) == ["welcome"]
