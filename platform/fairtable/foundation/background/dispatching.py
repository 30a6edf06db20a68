"""The thread that notices due jobs and has them run: by Celery, or in this process."""

import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import connection
from django.db.models import Count, Min, Q
from django.utils import timezone

from fairtable.foundation.background import events, leases, running
from fairtable.foundation.background.jobs import Queue, new_work
from fairtable.foundation.background.models import Job
from fairtable.foundation.concurrency.loops import repeat_in_thread, surviving

# Work that another process asked for, such as a command, is only found by looking.
LOOK_EVERY = timedelta(seconds=1)
WORKERS_ARE_LATE_AFTER = timedelta(seconds=3)
STAND_IN_FOR_SECONDS = 20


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
        new_work.clear()
        with surviving("Looking for jobs"):
            wait = self.look()
        new_work.wait(wait.total_seconds())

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
            for _thread in range(min(due, running.THREADS[queue])):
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
    threading.Thread(target=run_and_disconnect, args=[queue], name=queue, daemon=True).start()


def run_and_disconnect(queue: Queue) -> None:
    try:
        with surviving(f"The {queue} jobs"):
            running.run_queue(queue)
    finally:
        connection.close()
