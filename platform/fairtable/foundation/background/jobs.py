"""Declaring a job, asking for it, and seeing how jobs fare.

An app declares its jobs in its own `jobs.py`. A job runs after the transaction that asked for it,
at least once, so it must be safe to repeat.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from fairtable.foundation.background.models import Job
from fairtable.foundation.concurrency import dozing

USUAL_RETRY_SECONDS = (2, 10, 60, 300, 1800)

new_work = threading.Event()  # tells this process's dispatcher not to wait for its next look


class Queue(StrEnum):
    """Each has threads of its own, so that a slow mail server delays no computer player."""

    ORDINARY = "ordinary"
    MAIL = "mail"  # a mail server may take ten minutes to acknowledge a letter
    OUTGOING = "outgoing"  # waits for a push or chat service
    THINKING = "thinking"  # a computer player's move, which people wait for
    ANALYSIS = "analysis"  # long computing


class TryLater(Exception):
    """An expected failure, such as a busy server. The reason is shown to the owner."""

    def __init__(self, reason: str, after: timedelta | None = None) -> None:
        super().__init__(reason)
        self.after = after


class Hold(Exception):
    """A fault that is not this job's, such as a changed password. It uses up no try."""


class GiveUp(Exception):
    """A failure that another try cannot mend."""


@dataclass(frozen=True)
class JobKind:
    name: str  # it is stored, so it must outlive any renaming of the function
    work: Callable[..., object]
    queue: Queue = Queue.ORDINARY
    retry_seconds: Sequence[float] = USUAL_RETRY_SECONDS
    is_private: bool = False  # its arguments are erased if it is given up

    def enqueue(
        self, *, key: str | None = None, run_at: datetime | None = None, **arguments: Any
    ) -> None:
        enqueue(self.name, self.queue, arguments, key=key, run_at=run_at)

    def pending(self) -> QuerySet[Job]:
        """Those that wait or are running."""
        return Job.objects.filter(name=self.name, failed_at=None)


KINDS: dict[str, JobKind] = {}


def job(name: str, **options: Any) -> Callable[[Callable[..., object]], JobKind]:
    """Turns a function whose arguments are JSON values into a `JobKind` with those options."""

    def declare(work: Callable[..., object]) -> JobKind:
        KINDS[name] = JobKind(name, work, **options)
        return KINDS[name]

    return declare


def enqueue(
    name: str,
    queue: Queue,
    arguments: dict[str, Any],
    *,
    key: str | None = None,
    run_at: datetime | None = None,
) -> None:
    """A job with the same key that waits stays as it is. One that is running runs once more."""
    Job.objects.bulk_create(
        [_row(name, queue, arguments, run_at or timezone.now(), key)],
        update_conflicts=True,
        unique_fields=["name", "key"],
        update_fields=["wanted_at"],
    )
    announce_on_commit()


def announce_on_commit() -> None:
    transaction.on_commit(_announce)


def _announce() -> None:
    new_work.set()
    dozing.stirred.set()


def hurry(queue: Queue) -> None:
    """The queue's jobs that wait for another try get it at once."""
    now = timezone.now()
    waiting = Job.objects.filter(queue=queue, failed_at=None, holder="").exclude(last_error="")
    waiting.update(run_at=now, wanted_at=now)
    announce_on_commit()


def enqueue_each(asked: Iterable[tuple[JobKind, dict[str, Any]]]) -> None:
    """Jobs with their arguments and no key, in one statement."""
    now = timezone.now()
    Job.objects.bulk_create(_row(kind.name, kind.queue, given, now) for kind, given in asked)
    announce_on_commit()


def _row(
    name: str, queue: Queue, arguments: dict[str, Any], at: datetime, key: str | None = None
) -> Job:
    return Job(name=name, queue=queue, key=key, arguments=arguments, run_at=at, wanted_at=at)


def failing_jobs() -> QuerySet[Job]:
    """Those that were given up, and those that wait for another try."""
    return Job.objects.exclude(last_error="").order_by("-id")


def failed_jobs() -> QuerySet[Job]:
    return failing_jobs().exclude(failed_at=None)


def longest_wait() -> timedelta:
    """How long the oldest job that is due has waited for a thread."""
    now = timezone.now()
    oldest = Job.objects.filter(run_at__lte=now).aggregate(due=Min("run_at"))["due"]
    return now - oldest if oldest else timedelta()
