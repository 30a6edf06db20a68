"""How the site reaches its database and Redis, and whom it takes a visitor for, when not tuned."""

import asyncio
import runpy
import socket
import sqlite3
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from bench import services
from bench.drill.network import Link
from bench.proxy import make_certificate
from fairtable.foundation.database import sqlite_checkpoints
from fairtable.foundation.database.postgresql import base as backend
from fairtable.presence.consumers import SiteSocket
from fairtable.presence.sockets import TRY_AGAIN
from fairtable.settings import environment
from tests.hosting.shell import fairtable, in_another_thread, only_line
from tests.support.services import eventually, needs
from tests.support.site import site_environment

CONNECT_AS_CELERY = """
from fairtable.wiring.celery import app
try:
    app.connection_for_write().ensure_connection(max_retries=0).default_channel.client.ping()
except Exception as error:
    print(error)
else:
    print("connected")
"""
needs_postgresql = pytest.mark.skipif(not settings.DATABASE_URL, reason="it is about PostgreSQL")


class RedisOverTls(services.Service):
    def __init__(self, folder):
        needs("openssl")
        make_certificate(folder)  # for 127.0.0.1
        self.port, self.certificate = services.free_port(), folder / "fullchain.pem"
        options = (
            f"--bind 127.0.0.1 --port 0 --tls-port {self.port} --tls-auth-clients no"
            " --tls-cert-file fullchain.pem --tls-key-file privkey.pem"
        )
        super().__init__(
            folder / "redis.log", [needs("redis-server"), *options.split()], cwd=folder
        )

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.mark.slow
def test_a_redis_over_tls_must_have_a_certificate_that_is_trusted_and_its_own(folder):
    with RedisOverTls(folder) as server:
        trusting = f"?ssl_ca_certs={server.certificate}"

        def run(host, options, *command):
            url = f"rediss://{host}:{server.port}/0{options}"
            return fairtable(services.site_environment(folder, REDIS_URL=url), *command)

        as_celery = ["shell", "-v", "0", "-c", CONNECT_AS_CELERY]
        assert "certificate verify failed" in run("127.0.0.1", "", *as_celery).stdout
        assert "certificate verify failed" in run("localhost", trusting, *as_celery).stdout
        assert run("127.0.0.1", trusting, *as_celery).stdout == "connected\n"
        assert "certificate cannot be trusted" in only_line(run("127.0.0.1", "", "worker"))


def test_an_https_address_means_a_proxy(monkeypatch):
    def proxies():
        return runpy.run_path(environment.__file__)["TRUSTED_PROXIES"]

    assert proxies() == 0
    monkeypatch.setenv("FAIRTABLE_URL", "https://club.example")
    assert proxies() == 1
    monkeypatch.setenv("FAIRTABLE_PROXIES", "0")
    with pytest.raises(ImproperlyConfigured, match=r"FAIRTABLE_PROXIES must be .* from 1"):
        proxies()


def test_a_command_makes_no_checkpoint_that_could_race_with_the_site(folder):
    script = (
        "from django.db import connection as c;"
        "print(*c.cursor().execute('PRAGMA wal_autocheckpoint').fetchone())"
    )
    asked = fairtable(services.site_environment(folder), "shell", "-v", "0", "-c", script)
    assert (asked.stdout == "0\n") == sqlite_checkpoints.has_the_bug(sqlite3.sqlite_version_info)


@needs_postgresql
@pytest.mark.slow
def test_the_health_check_answers_while_postgresql_is_frozen_and_recovers(start_site):
    """The link takes every byte and passes none on, as the machine of a frozen server does."""
    url = urlsplit(site_environment()["DATABASE_URL"])
    with Link(url.port or 5432) as link:
        netloc = f"{url.netloc.rpartition('@')[0]}@127.0.0.1:{link.port}"
        site = start_site(DATABASE_URL=url._replace(netloc=netloc).geturl())
        assert site.request("GET", "/healthz").status_code == 200
        link.cut()
        assert site.request("GET", "/healthz").status_code == 503
        link.mend(drops_connections=False)
        eventually(lambda: site.request("GET", "/healthz").status_code == 200)
        site.kill()


@needs_postgresql
def test_a_slow_query_on_a_live_server_is_left_to_finish(db, monkeypatch):
    monkeypatch.setattr(backend, "DOUBT_AFTER_SECONDS", 0)
    with connection.cursor() as cursor:
        assert isinstance(connection.connection, backend.WatchfulConnection)
        cursor.execute("SELECT 'done' FROM pg_sleep(0.3)")
        assert cursor.fetchone() == ("done",)


def test_a_socket_that_cannot_be_sent_to_is_closed_and_stops_no_loop_over_others():
    sent = []

    async def server(event):
        if event["type"] == "websocket.send":
            raise OSError("it cannot be sent")
        sent.append(event)

    failing = SiteSocket()
    failing.base_send = server
    in_another_thread(lambda: asyncio.run(failing.send_json({"type": "pong"})))
    assert sent == [{"type": "websocket.close", "code": TRY_AGAIN}]
