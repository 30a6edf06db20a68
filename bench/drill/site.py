"""The site under the drill, with all that it stands on."""

import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, BinaryIO

import psutil
import psycopg

from bench import services
from bench.drill.network import Link
from bench.drill.stepped_clock import SteppedClock
from bench.drill.traps import Traps
from bench.mail_server import SmtpServer
from bench.services import Service
from bench.stand_ins.bucket import StandInBucket
from bench.stand_ins.group_chat import ChatService
from bench.stand_ins.push_service import PushService

CHILDREN_END_WITHIN_SECONDS = 20
SHORTEST_TURN_SECONDS = 6


class SiteProcess(Service):
    """Unlike other services it is killed alone, so its children have to end by themselves."""

    children: list[psutil.Process]

    def run_from(self, fairtable: list[str], environment: dict[str, str]) -> None:
        self._command = [*fairtable, *self._command[len(fairtable) :]]
        self._options["env"] = environment

    def spawn(self, log: BinaryIO) -> subprocess.Popen[bytes]:
        # Through a pipe, so that it can still log while it may write no file.
        copier = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=log)
        with copier.stdin as pipe:
            return super().spawn(pipe)

    def stop(self) -> None:
        self._note_children()
        super().stop()

    def kill(self) -> None:
        self._note_children()
        self.process.kill()
        self.process.wait()

    def _note_children(self) -> None:
        self.children += self.family()[1:]


class Web(SiteProcess, services.Web):
    pass


class Worker(SiteProcess, services.Worker):
    pass


class Site:
    """On SQLite, one process. On PostgreSQL, two web processes, two workers and Redis."""

    def __init__(self, stack: ExitStack, folder: Path, database: str, *, is_broken: bool) -> None:
        self.folder, self.clock, self.traps = folder, SteppedClock(folder / "clock"), Traps(folder)
        self.mailbox = stack.enter_context(SmtpServer())
        self.push = stack.enter_context(PushService(folder))
        self.push.now = lambda: time.time() + self.clock.offset
        self.bucket = stack.enter_context(StandInBucket())
        self.chat = stack.enter_context(ChatService())
        for server in (self.push, self.bucket, self.chat):
            server.handle_error = lambda request, client: None  # a killed process hangs up
        self.postgres = self.redis = self.link = None
        self.settings = services.site_environment(
            folder,
            FAIRTABLE_URL="http://club.example",  # only for links: invitations refuse loopback
            FAIRTABLE_MAIL_URL=self.mailbox.url,
            FAIRTABLE_ALERT_DELAY_SECONDS="0",
            FAIRTABLE_MIN_CLOCK_SECONDS=str(SHORTEST_TURN_SECONDS),
            FAIRTABLE_PUSH_HOSTS=self.push.host,
            REQUESTS_CA_BUNDLE=self.push.certificate,
            no_proxy="127.0.0.1",
            NO_PROXY="127.0.0.1",
        )
        if database == "postgresql":
            self.postgres = stack.enter_context(services.Postgres(folder))
            self.redis = stack.enter_context(services.Redis(folder))
            self.link = stack.enter_context(Link(self.postgres.port))
            url = self.postgres.url.replace(f":{self.postgres.port}/", f":{self.link.port}/")
            self.settings |= {"DATABASE_URL": url, "REDIS_URL": self.redis.url}
        self._drilled = self.settings | {
            "DJANGO_SETTINGS_MODULE": "bench.drill.settings",
            "DRILL_FOLDER": str(folder),
            "DRILL_BROKEN": "1" if is_broken else "",
        }
        self.webs = [Web(folder, self._drilled) for _ in range(2 if self.redis else 1)]
        self.workers = [Worker(folder, {}, f"worker-{n}") for n in range(2 if self.redis else 0)]
        self.processes: list[SiteProcess] = [*self.webs, *self.workers]
        self._children: list[psutil.Process] = []
        for process in self.processes:
            process.children = self._children
        self.use_checkout(None)

    def use_checkout(self, release: Path | None) -> None:
        """From the next start. None is this checkout."""
        self.fairtable, environment = services.FAIRTABLE, self._drilled
        if release:
            self.fairtable = [sys.executable, str(release.resolve() / "manage.py")]
            environment = self.settings | {"PYTHONDONTWRITEBYTECODE": "1"}
        for process in self.processes:
            process.run_from(self.fairtable, environment)

    def launch(self) -> None:
        """All at once, so that they race to migrate."""
        for process in self.processes:
            process.launch()

    def stop(self) -> None:
        with ThreadPoolExecutor() as threads:
            list(threads.map(SiteProcess.stop, self.processes))

    def sql(self, statement: str) -> list[Any]:
        """Straight to the database, past whatever is done to the site's own way there."""
        path = self.folder / "data/fairtable.sqlite3"
        database = (
            psycopg.connect(self.postgres.url) if self.postgres else sqlite3.connect(path, 30)
        )
        with closing(database):
            cursor = database.execute(statement)
            rows = cursor.fetchall() if cursor.description else []
            database.commit()
        return rows

    def end_children_left(self) -> list[str]:
        """Once the site has stopped. Answers with the command of each that had not ended."""
        _ended, left = psutil.wait_procs(_running(self._children), CHILDREN_END_WITHIN_SECONDS)
        commands = []
        for child in _running(left):
            with suppress(psutil.NoSuchProcess):
                commands.append(" ".join(child.cmdline()))
                child.kill()
        return commands


def _running(processes: list[psutil.Process]) -> list[psutil.Process]:
    running = []
    for process in set(processes):
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                running.append(process)
    return running
