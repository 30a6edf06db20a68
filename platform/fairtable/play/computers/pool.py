"""A few children, each started when it is first needed and ended after a minute without work."""

import json
import os
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from enum import IntEnum
from itertools import count
from queue import Empty, PriorityQueue
from typing import NamedTuple

from django.conf import settings

from fairtable.foundation.background.jobs import TryLater
from fairtable.foundation.concurrency.confined import child_environment
from games.contract import Json

COMMAND = [sys.executable, "-P", "-m", "games.tools.thinker"]
IDLE_SECONDS = 60
STUCK_AFTER_SECONDS = 120


class Urgency(IntEnum):
    MOVE = 0  # people are waiting for it
    REVIEW = 1


class ThinkingFailed(TryLater):
    """The child died, or did not answer in time. A job that meets it is tried again."""


class _Request(NamedTuple):
    urgency: Urgency
    number: int  # no two are alike, so these two give the order
    task: Json
    answer: Future[Json]


class Pool:
    def __init__(self) -> None:
        self._waiting: PriorityQueue[_Request] = PriorityQueue()
        self._numbers, self._lock = count(), threading.Lock()
        self._children = 0
        self._unanswered = dict.fromkeys(Urgency, 0)

    @property
    def moves_under_way(self) -> int:
        return self._unanswered[Urgency.MOVE]

    def ask(self, task: Json, urgency: Urgency, patience: float) -> Json:
        """After `patience` seconds this gives up. A child that is still starting is left to it."""
        answer = self.submit(task, urgency)
        try:
            return answer.result(patience)
        except TimeoutError:
            answer.cancel()
            raise ThinkingFailed(f"No answer came in {patience:.0f} seconds.") from None

    def submit(self, task: Json, urgency: Urgency) -> Future[Json]:
        request = _Request(urgency, next(self._numbers), task, Future())
        with self._lock:
            self._unanswered[urgency] += 1
            self._waiting.put(request)
            if self._children < min(settings.THINKING_PROCESSES, sum(self._unanswered.values())):
                self._children += 1
                threading.Thread(target=self._serve, name="thinking", daemon=True).start()
        return request.answer

    def _serve(self) -> None:
        child = _Child()
        while request := self._next_request(child):
            is_wanted = request.answer.set_running_or_notify_cancel()
            outcome = child.answer(request.task) if is_wanted else None
            with self._lock:
                self._unanswered[request.urgency] -= 1
            if isinstance(outcome, ThinkingFailed):
                request.answer.set_exception(outcome)
            elif outcome is not None:
                request.answer.set_result(outcome)
        child.end()

    def _next_request(self, child: "_Child") -> _Request | None:
        while True:
            with suppress(Empty):
                return self._waiting.get(timeout=IDLE_SECONDS)
            if child.is_compiling():
                continue
            with self._lock:
                if self._waiting.empty():
                    self._children -= 1
                    return None


class _Child:
    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None

    def answer(self, task: Json) -> Json | ThinkingFailed:
        try:
            return self._exchange(task)
        except (OSError, ValueError) as error:
            self.end()
            return ThinkingFailed(f"The thinking process ended: {error!r}")

    def is_compiling(self) -> bool:
        """On a slow machine it would otherwise be ended, time after time, before it is done."""
        return bool(self._process) and self.answer({"kind": "busy"}) == {"compiling": True}

    def end(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError, ValueError):
                process.communicate()

    def _exchange(self, task: Json) -> Json:
        if self._process and self._process.poll() is not None:
            self.end()
        process = self._process = self._process or _start()
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(STUCK_AFTER_SECONDS, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            print(json.dumps(task), file=process.stdin, flush=True)
            answer: Json = json.loads(process.stdout.readline())
        finally:
            watchdog.cancel()
        return answer


def _start() -> subprocess.Popen[str]:
    environment = child_environment() | {"FAIRTABLE_DATA_DIR": os.fspath(settings.DATA_DIR)}
    pipe = subprocess.PIPE
    return subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, text=True, env=environment)


POOL = Pool()
