"""Noticing due jobs, having them run, by Celery or in this process, and storing how that went."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import connection
from django.db.models import Count, F, Min, Q, QuerySet
from django.utils import timezone

from fairtable.foundation.background import events, jobs, leases
from fairtable.foundation.background.jobs import KINDS, GiveUp, Hold, JobKind, Queue, TryLater
from fairtable.foundation.background.models import Job
from fairtable.foundation.concurrency.loops import repeat_in_thread, surviving
from fairtable.foundation.logs import is_outage, without_secrets

log = logging.getLogger(__name__)

# Work that another process asked for, such as a command, is only found by looking.
LOOK_EVERY = timedelta(seconds=1)
WORKERS_ARE_LATE_AFTER = timedelta(seconds=3)
STAND_IN_FOR_SECONDS = 20
THREADS = {
    Queue.ORDINARY: 1,
    Queue.MAIL: 2,
    Queue.OUTGOING: 2,
    Queue.THINKING: 4,
    Queue.ANALYSIS: 1,
}
FAILURES_KEPT_FOR = timedelta(days=30)
HELD_JOBS_TRY_EVERY = timedelta(minutes=15)
LONGEST_ERROR = 300

_free_threads = {queue: threading.Semaphore(count) for queue, count in THREADS.items()}


class Dispatcher:
    def __init__(self, ask_workers: Callable[[Queue], bool] | None) -> None:
        """`ask_workers` answers whether its message left. With none, every job runs here."""
        self._ask_workers = ask_workers
        self._standing_in_until = dict.fromkeys(Queue, 0.0)

    def start(self) -> None:
        repeat_in_thread("leases", leases.RENEW_EVERY_SECONDS, leases.renew)
        repeat_in_thread("jobs", 0, self._look_and_wait, dozes=True)

    def _look_and_wait(self) -> None:
        wait = LOOK_EVERY
        jobs.new_work.clear()
        with surviving("Looking for jobs"):
            wait = self.look()
        jobs.new_work.wait(wait.total_seconds())

    def look(self) -> timedelta:
        """Starts what is due, and answers how long to wait before the next look."""
        events.hand_out()
        now = timezone.now()
        is_due = Q(run_at__lte=now)
        queues = (
            Job.objects.filter(run_at__lte=now + LOOK_EVERY)
            .values_list("queue")
            .annotate(
                due=Count("id", filter=is_due),
                oldest=Min("run_at"),
                coming=Min("run_at", filter=~is_due),
            )
        )
        wait = LOOK_EVERY
        for name, due, oldest, coming in queues:
            queue = Queue(name)
            for _thread in range(min(due, THREADS[queue])):
                self._have_run(queue, late_by=now - oldest)
            if coming:
                wait = min(wait, coming - now)
        return wait

    def _have_run(self, queue: Queue, late_by: timedelta) -> None:
        if self._ask_workers and time.monotonic() >= self._standing_in_until[queue]:
            if late_by < WORKERS_ARE_LATE_AFTER and self._ask_workers(queue):
                return
            self._standing_in_until[queue] = time.monotonic() + STAND_IN_FOR_SECONDS
        run_in_a_thread(queue)


def run_in_a_thread(queue: Queue) -> None:
    threading.Thread(target=run_queue, args=[queue], name=queue, daemon=True).start()


def run_queue(queue: Queue) -> None:
    """Runs its due jobs, unless enough of this process's threads are doing so already."""
    if _free_threads[queue].acquire(blocking=False):
        try:
            with surviving(f"The {queue} jobs"):
                while run_next(queue):
                    pass
        finally:
            _free_threads[queue].release()
            connection.close()


def run_next(queue: Queue) -> bool:
    """False when nothing is due."""
    job = leases.next_due(queue)
    if job is None:
        return False
    kind = KINDS.get(job.name)
    if job.holder and not job.has_missed_renewal:
        leases.give_a_last_chance(job)
    elif kind is None:
        _give_up(job, "This release has no such job.")
    elif job.tries > len(kind.retry_seconds):
        _give_up(job, "Its process ended while it was running.")
    else:
        with leases.taking(job) as is_taken:
            if is_taken:
                _run(job, kind)
    return True


def forget_old_failures() -> None:
    Job.objects.filter(failed_at__lt=timezone.now() - FAILURES_KEPT_FOR).delete()


def _unchanged(job: Job) -> QuerySet[Job]:
    """The job's row, unless another process has taken its lease since it was read."""
    return Job.objects.filter(pk=job.pk, holder=job.holder)


def _run(job: Job, kind: JobKind) -> None:
    try:
        kind.work(**job.arguments)
    except GiveUp as error:
        _give_up(job, str(error))
    except Hold as error:
        _put_off(job, HELD_JOBS_TRY_EVERY, str(error), tries=0)
    except TryLater as error:
        _retry(job, kind, str(error), error.after)
    except Exception as error:
        if not is_outage(error):
            log.exception("The job %s failed", job.name)
        _retry(job, kind, f"{type(error).__name__}: {error}")
    else:
        if not _unchanged(job).filter(wanted_at=None).delete()[0]:
            _unchanged(job).update(run_at=F("wanted_at"), holder="", tries=0)


def _retry(job: Job, kind: JobKind, reason: str, after: timedelta | None = None) -> None:
    if job.tries > len(kind.retry_seconds):
        _give_up(job, reason)
        return
    log.warning("The job %s will be tried again: %s", job.name, reason)
    wait = after or timedelta(seconds=kind.retry_seconds[job.tries - 1])
    _put_off(job, wait, reason, tries=job.tries)


def _put_off(job: Job, wait: timedelta, reason: str, *, tries: int) -> None:
    run_at = timezone.now() + wait
    _unchanged(job).update(
        run_at=run_at, wanted_at=run_at, holder="", tries=tries, last_error=_as_stored(reason)
    )


def _give_up(job: Job, reason: str) -> None:
    log.error("The job %s was given up after %s tries: %s", job.name, job.tries, reason)
    may_keep_arguments = job.name in KINDS and not KINDS[job.name].is_private
    _unchanged(job).update(
        key=None,  # so that the same work can be asked for again
        arguments=job.arguments if may_keep_arguments else {},
        run_at=None,
        holder="",
        failed_at=timezone.now(),
        last_error=_as_stored(reason),
    )


def _as_stored(reason: str) -> str:
    return "".join(filter(str.isprintable, without_secrets(reason)))[:LONGEST_ERROR]
