"""Guards against what PostgreSQL, SQLite and Windows are known to do."""

import secrets
import socket
import sqlite3
from contextlib import closing, suppress
from urllib.parse import urlsplit

import psycopg
import pytest
from django.conf import settings
from django.db import connection

from bench.services import site_environment
from fairtable.foundation.database import sqlite_checkpoints
from tests.hosting.shell import fairtable, only_line
from tests.support.services import eventually


@pytest.mark.database
def test_a_database_that_is_not_utf8_stops_the_start_in_one_line(folder):
    if connection.vendor != "postgresql":
        pytest.skip("it needs TEST_DATABASE_URL")
    name = f"ascii_{secrets.token_hex(4)}"
    url = urlsplit(settings.DATABASE_URL)._replace(path=f"/{name}").geturl()
    with psycopg.connect(settings.DATABASE_URL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
        try:
            started = fairtable(site_environment(folder, DATABASE_URL=url), "adduser", "north")
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    assert "encoding is SQL_ASCII, and must be UTF8" in only_line(started)


def test_which_sqlite_has_the_checkpoint_bug():
    with_it = [(3, 40, 1), (3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 2)]
    without = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]
    assert list(filter(sqlite_checkpoints.has_the_bug, with_it + without)) == with_it


def test_a_checkpoint_copies_the_log_while_nobody_can_write(
    transactional_db, new_member, monkeypatch
):
    if connection.vendor != "sqlite":
        pytest.skip("it is about SQLite")
    connect, path, attempts = sqlite3.connect, connection.settings_dict["NAME"], []

    def try_to_write_and_connect(name):
        with closing(connect(name, timeout=0)) as rival, pytest.raises(sqlite3.OperationalError):
            attempts.append(rival.execute("BEGIN IMMEDIATE"))
        attempts.append("locked out")
        return connect(name)

    new_member("checkpointed")
    monkeypatch.setattr(sqlite3, "connect", try_to_write_and_connect)
    sqlite_checkpoints.checkpoint()
    assert attempts == ["locked out"]
    with closing(connect(f"file:{path}?immutable=1", uri=True)) as without_the_log:
        names = without_the_log.execute("SELECT name FROM accounts_member").fetchall()
    assert names == [("checkpointed",)]


@pytest.mark.slow
def test_connections_past_the_limit_are_dropped_and_the_rest_are_served(start_site):
    def answer_on(client):
        with suppress(ConnectionError):
            client.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            return client.recv(12)
        return b""

    def connected():
        return socket.create_connection(("127.0.0.1", site.port), timeout=30)

    def answer_on_a_new_connection():
        with suppress(ConnectionError), connected() as client:
            return answer_on(client)
        return b""

    site = start_site(DJANGO_SETTINGS_MODULE="tests.hosting.two_connections")
    upgraded = site.socket("/ws/site/")
    with connected() as second:
        assert answer_on(second) == b"HTTP/1.1 200"
        assert answer_on_a_new_connection() == b""
        upgraded.close()
        assert eventually(answer_on_a_new_connection) == b"HTTP/1.1 200"
