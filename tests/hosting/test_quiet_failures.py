"""Parts that are still there, and no longer work."""

import signal

import pytest
import redis

from tests.support.services import eventually

TOKEN = "the operator's own secret"


@pytest.mark.slow
def test_deadlines_are_met_with_no_worker_and_a_frozen_or_full_redis_is_noticed(
    start_site, start_worker, redis_server, new_game
):
    def redis_is(up):
        metrics = site.request("GET", "/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
        return f"fairtable_redis_up {up}" in metrics.text

    def a_deadline_is_met():
        game = new_game(2)
        game.age(200)
        eventually(lambda: "can now be expelled" in str(game.log()))

    site = start_site(REDIS_URL=redis_server.url, FAIRTABLE_METRICS_TOKEN=TOKEN)
    worker = start_worker(REDIS_URL=redis_server.url)
    with redis.Redis.from_url(redis_server.url) as client:
        eventually(lambda: client.keys("*schedule:sweep"))
        worker.kill()
        a_deadline_is_met()
        assert redis_is(1)

        client.config_set("maxmemory", 1)
        eventually(lambda: redis_is(0))
        client.config_set("maxmemory", 0)
        eventually(lambda: redis_is(1))

    redis_server.process.send_signal(signal.SIGSTOP)
    eventually(lambda: redis_is(0))
    a_deadline_is_met()
    csrf = "a" * 32
    headers = {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf}
    form = {"login": "north", "password": "wrong"}
    answer = site.request("POST", "/accounts/login/", data=form, headers=headers)
    assert "do not match" in answer.text
    redis_server.process.send_signal(signal.SIGCONT)
    eventually(lambda: redis_is(1))


@pytest.mark.slow
def test_a_worker_that_connects_to_a_full_redis_waits_for_room(start_worker, redis_server):
    with redis.Redis.from_url(redis_server.url) as client:
        client.config_set("maxmemory", 1)
        worker = start_worker(REDIS_URL=redis_server.url)
        eventually(lambda: worker.output.count("Trying to reconnect") > 1)
        client.config_set("maxmemory", 0)
        eventually(lambda: any(each["cmd"] == "brpop" for each in client.client_list()))
    assert worker.process.poll() is None
