"""Decides whether a process dozes, by asking the database one question twice a second.

So whatever stores work wakes the site, be it another process or a command in a shell.
"""

import time
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet, Value
from django.utils import timezone

from fairtable.foundation.background.models import Job, StoredEvent
from fairtable.foundation.concurrency import dozing
from fairtable.foundation.concurrency.loops import repeat_in_thread
from fairtable.foundation.prepared import prepared
from fairtable.notifications.models import Notification
from fairtable.play.moving import uptime
from fairtable.presence.models import Presence, Status
from fairtable.presence.sockets import open_sockets
from fairtable.tables.models import Table, TableState
from fairtable.tournaments.models import Tournament
from reputation.models import Ballot

LOOK_SECONDS = 0.5  # less than the shortest outage, since a look stands in for a heartbeat
WAKES_AHEAD = timedelta(seconds=5)
LINGERS_SECONDS = 5
# A live game with no deadline this near is paused, or waits for someone who has no clock.
CLOCK_RUNS_WITHIN = timedelta(hours=1)
# A worker's time is the last heartbeat, so it lets a web process wake and beat first.
WORKER_WAITS_SECONDS = 1


@prepared
def _first_reason(
    soon: datetime, clock_runs_until: datetime, counts_people: bool
) -> "QuerySet[Any, Any]":
    """A row in any of these keeps the site awake. Each needs an index."""
    reasons: list[QuerySet[Any]] = [
        Table.objects.filter(
            state=TableState.PLAYING, turn_seconds=None, deadline__lte=clock_runs_until
        ),
        Table.objects.filter(state__in=[TableState.OPEN, TableState.PLAYING], deadline__lte=soon),
        StoredEvent.objects.all(),
        Job.objects.filter(run_at__lte=soon),
        Notification.objects.filter(mail_due_at__lte=soon),
        Notification.objects.filter(push_due_at__lte=soon),
        Tournament.objects.filter(deadline__lte=soon),
        Ballot.objects.filter(unsealed_at=None, closes_at__lte=soon),
    ]
    if counts_people:
        reasons.append(Presence.objects.filter(announced__in=[Status.ACTIVE, Status.INACTIVE]))
    first, *others = (rows.values_list(Value(1)).order_by() for rows in reasons)
    return first.union(*others, all=True)[:1]


def is_work_near(*, or_anyone_online: bool = False) -> bool:
    now = timezone.now()
    return bool(_first_reason(now + WAKES_AHEAD, now + CLOCK_RUNS_WITHIN, or_anyone_online))


class Watch:
    """A web process's. People keep it awake, but only work makes its heart beat quickly."""

    def __init__(self) -> None:
        self._awake_until = self._busy_until = time.monotonic() + LINGERS_SECONDS

    def start(self) -> None:
        uptime.start()
        repeat_in_thread("heartbeat", 0, self._look_and_wait)

    def _look_and_wait(self) -> None:
        dozing.stirred.clear()
        try:
            self.look()
        finally:
            if dozing.is_dozing():
                dozing.stirred.wait(LOOK_SECONDS)
            else:
                time.sleep(uptime.BEAT_SECONDS)

    def look(self) -> None:
        now = time.monotonic()
        try:
            if now >= self._busy_until and (open_sockets or is_work_near(or_anyone_online=True)):
                self._awake_until = now + LINGERS_SECONDS
                if settings.REDIS_URL or is_work_near():  # a worker may be given a job at any time
                    self._busy_until = self._awake_until
            uptime.keep_time(is_quiet=now >= self._busy_until)
        except Exception:  # it beats until the database takes a write again
            self._awake_until = self._busy_until = time.monotonic() + LINGERS_SECONDS
            raise
        finally:
            if now < self._awake_until:
                dozing.wake()  # after the beat, which is the time of a worker that gets a job
            else:
                dozing.doze()


def look_as_worker() -> None:
    if not is_work_near(or_anyone_online=True):
        dozing.doze()
    elif dozing.is_dozing():
        time.sleep(WORKER_WAITS_SECONDS)
        dozing.wake()
