"""`fairtable serve` and `fairtable worker`, as real processes on the test's own database."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.db import connection
from django.test import Client
from websockets.sync.client import connect

from accounts.actions import create_token
from tests.support.services import eventually, free_port

ROOT = Path(__file__).resolve().parents[2]


def site_environment(**extra):
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        database = f"sqlite:///{name}"
    else:
        database = urlsplit(settings.DATABASE_URL)._replace(path=f"/{name}").geturl()
    environment = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "tests.support.served_settings",
        "DATABASE_URL": database,
        "FAIRTABLE_MIN_CLOCK_SECONDS": "1",
        "FAIRTABLE_COMPUTER_PAUSE_MS": "0",
        **extra,
    }
    del environment["DJANGO_ALLOW_ASYNC_UNSAFE"]
    return environment


class Process:
    def __init__(self, arguments, ready_line, environment):
        self.arguments, self.ready_line, self.environment = arguments, ready_line, environment
        self.start()

    def start(self):
        with tempfile.NamedTemporaryFile(dir=settings.DATA_DIR, delete=False) as log:
            self._log = Path(log.name)
            self.process = subprocess.Popen(
                [sys.executable, ROOT / "manage.py", *self.arguments],
                env=self.environment,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        eventually(lambda: self.ready_line in self.output or self.process.poll() is not None, 90)
        assert self.process.poll() is None, self.output

    @property
    def output(self):
        return self._log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()


class Worker(Process):
    def __init__(self, **environment):
        super().__init__(["worker"], "worker is running", site_environment(**environment))


class Site(Process):
    def __init__(self, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.sockets = []
        arguments = ["serve", "--port", str(self.port)]
        super().__init__(arguments, "is running at", site_environment(**environment))

    def request(self, method, path, member=None, **options):
        headers = {"Authorization": f"Bearer {token_of(member)}"} if member else {}
        return httpx.request(
            method, self.url + path, headers=headers, trust_env=False, timeout=30, **options
        )

    def socket(self, path, member=None, headers=None):
        bearer = {"Authorization": f"Bearer {token_of(member)}"} if member else {}
        address = f"ws://127.0.0.1:{self.port}{path}"
        self.sockets.append(Socket(address, bearer | (headers or {})))
        return self.sockets[-1]

    def table_socket(self, table_id, member=None):
        return self.socket(f"/ws/tables/{table_id}/?moves=1", member)

    def kill(self):
        super().kill()
        for socket in self.sockets:
            socket.close()


class Socket:
    def __init__(self, address, headers):
        self.connection = connect(
            address, additional_headers=headers, proxy=None, max_queue=None, open_timeout=30
        ).__enter__()

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def receive(self):
        return json.loads(self.connection.recv(timeout=30))

    def until(self, type="view", check=lambda message: True, **expected):
        """The next message of this type that has these fields and passes the check."""
        while True:
            message = self.receive()
            if message["type"] == type and expected.items() <= message.items() and check(message):
                return message
            assert message["type"] != "refused", message

    def close(self):
        self.connection.close()


def token_of(member):
    if not hasattr(member, "test_token"):
        member.test_token = create_token(member, "tests")
    return member.test_token


def session_cookie(member):
    client = Client()
    client.force_login(member)
    return client.cookies[settings.SESSION_COOKIE_NAME].value
