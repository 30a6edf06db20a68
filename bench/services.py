"""Real services on loopback, in a scratch folder, for the drill, the benchmark and the tests.

Each is a context manager, and can be killed and started again on the same port.
"""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, BinaryIO, Self

import psutil
import psycopg
import redis

FAIRTABLE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
LONGEST_START_SECONDS = 300
# Below those that the system gives to clients, one of which could take a restarting service's.
PORTS = range(10_000, 32_768)


def free_port() -> int:
    while True:
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port := secrets.choice(PORTS)))
            return port


def find_program(name: str) -> str | None:
    """Debian keeps PostgreSQL's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), reverse=True)
    return shutil.which(name) or next(map(str, debian), None)


def program(name: str) -> str:
    return find_program(name) or sys.exit(f"{name} is not installed.")


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="fairtable-bench-") as folder:
        Path(folder).chmod(0o711)  # PostgreSQL may run as another user
        yield Path(folder)


def site_environment(folder: Path, **settings: str) -> dict[str, str]:
    """The variables of a real site must never steer a run to its data."""
    own = ("FAIRTABLE_", "DATABASE_URL", "REDIS_URL", "DJANGO_", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return inherited | {"FAIRTABLE_DATA_DIR": str(folder / "data")} | settings


def add_members(
    environment: dict[str, str], names: Sequence[str], fairtable: Sequence[str] = FAIRTABLE
) -> dict[str, str]:
    """Their tokens, by name."""
    lines = subprocess.check_output([*fairtable, "adduser", "--token", *names], env=environment)
    return {member["name"]: member["token"] for member in map(json.loads, lines.splitlines())}


def open_to_all(environment: dict[str, str]) -> None:
    command = [*FAIRTABLE, "setaccess", "public", "--sign-up", "open"]
    subprocess.check_output(command, env=environment)


class Service:
    stop_signal = signal.SIGTERM
    process: subprocess.Popen[bytes]

    def __init__(self, log: Path, command: Sequence[str], **options: Any) -> None:
        self.log, self._command, self._options = log, command, options

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def is_ready(self) -> bool:
        raise NotImplementedError

    def launch(self) -> None:
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self.process = self.spawn(log)

    def spawn(self, log: BinaryIO) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            self._command, stdout=log, stderr=subprocess.STDOUT, **self._options
        )

    def wait_until_ready(self) -> None:
        wait_for_any([self])

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    @property
    def output(self) -> str:
        """All that it wrote since it last started."""
        return self.log.read_bytes()[self._log_start :].decode(errors="replace")

    def family(self) -> list[psutil.Process]:
        """Its process and then its children, while it runs."""
        with suppress(psutil.NoSuchProcess):
            if self.process.poll() is None:
                parent = psutil.Process(self.process.pid)
                return [parent, *parent.children(recursive=True)]
        return []

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(30)
        self.kill()

    def kill(self) -> None:
        """kill -9, of its children too."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGSTOP)  # so that it starts no more of them
            for child in self.family()[1:]:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            self.process.kill()
            self.process.wait()


def wait_for_any(services: Sequence[Service]) -> None:
    give_up = time.monotonic() + LONGEST_START_SECONDS
    while not any(service.is_ready() for service in services):
        for service in services:
            if service.process.poll() is not None or time.monotonic() > give_up:
                raise RuntimeError(f"{service.log.stem} did not start:\n{service.output}")
        time.sleep(0.05)


class Postgres(Service):
    """With its default durability: a commit waits for the disk."""

    stop_signal = signal.SIGINT  # its fast shutdown, which does not wait for clients

    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        data = folder / "postgres"
        data.mkdir()
        user: dict[str, Any] = {"cwd": "/"}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(data, "postgres")
            user["user"] = "postgres"
        create = [program("initdb"), "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.check_output([*create, "--locale", "C", str(data)], **user)
        listen = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        command = [program("postgres"), "-D", str(data), *listen]
        super().__init__(folder / "postgres.log", command, **user)

    def is_ready(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False


class Redis(Service):
    """It saves nothing, so it always comes back empty."""

    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        super().__init__(folder / "redis.log", [program("redis-server"), *options], cwd=folder)

    def is_ready(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False


class Web(Service):
    def __init__(
        self, folder: Path, environment: dict[str, str], fairtable: Sequence[str] = FAIRTABLE
    ) -> None:
        self.port, self.environment = free_port(), environment
        self.url = f"http://127.0.0.1:{self.port}"
        command = [*fairtable, "serve", "--port", str(self.port)]
        super().__init__(folder / f"web-{self.port}.log", command, env=environment)

    def is_ready(self) -> bool:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()


class Worker(Service):
    def __init__(
        self,
        folder: Path,
        environment: dict[str, str],
        name: str = "worker",
        fairtable: Sequence[str] = FAIRTABLE,
    ) -> None:
        super().__init__(folder / f"{name}.log", [*fairtable, "worker"], env=environment)

    def is_ready(self) -> bool:
        return "worker is running" in self.output
