"""A running job has a short lease, which its process keeps renewing.

So a job may take as long as it needs, and that of a dead process is taken up within seconds.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import uuid4

from django.db.models import F, QuerySet
from django.utils import timezone

from fairtable.foundation.background.models import Job
from fairtable.foundation.prepared import prepared

LEASE = timedelta(seconds=4)
LAST_CHANCE = timedelta(seconds=3)
RENEW_EVERY_SECONDS = 1

_held_here: dict[str, int] = {}  # a job's id, by its holder


def next_due(queue: str) -> Job | None:
    return next(iter(_longest_due(str(queue), timezone.now(), [*_held_here])), None)


@prepared
def _longest_due(queue: str, now: datetime, held: list[str]) -> QuerySet[Job]:
    due = Job.objects.filter(queue=queue, run_at__lte=now).exclude(holder__in=held)
    return due.order_by("run_at", "id")[:1]


@contextmanager
def taking(job: Job) -> Iterator[bool]:
    """Holds the job's lease meanwhile. False if another run has taken or renewed it first."""
    holder = uuid4().hex
    _held_here[holder] = job.pk
    try:
        is_taken = _as_read(job).update(
            holder=holder,
            run_at=timezone.now() + LEASE,
            has_missed_renewal=False,
            wanted_at=None,
            tries=F("tries") + 1,
        )
        job.holder, job.tries = holder, job.tries + 1
        yield bool(is_taken)
    finally:
        del _held_here[holder]


def renew() -> None:
    # A statement for each, so that it never holds one row's lock while it waits for another's.
    for holder, job_id in [*_held_here.items()]:
        Job.objects.filter(pk=job_id, holder=holder).update(
            run_at=timezone.now() + LEASE, has_missed_renewal=False
        )


def give_a_last_chance(job: Job) -> None:
    """A lease also runs out while the database is away, though its job is running well."""
    _as_read(job).update(run_at=timezone.now() + LAST_CHANCE, has_missed_renewal=True)


def end_all() -> None:
    """For the site's only process as it starts, when no job can really be running."""
    Job.objects.exclude(holder="").update(run_at=timezone.now(), has_missed_renewal=True)


def _as_read(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, run_at=job.run_at)
