"""Decides whether a process dozes, by asking the database one question twice a second.

So whatever stores work wakes the site, be it another process or a command in a shell.
"""

import time
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from fairtable.foundation.background.models import Job, StoredEvent
from fairtable.foundation.concurrency import dozing
from fairtable.foundation.concurrency.loops import repeat_in_thread
from fairtable.notifications.models import Notification
from fairtable.play.moving import uptime
from fairtable.presence.models import Presence, Status
from fairtable.presence.open_sockets import open_sockets
from fairtable.tables.models import Table, TableState
from fairtable.tournaments.models import Tournament
from reputation.models import Ballot

LOOK_SECONDS = 0.5  # less than the shortest outage, since a look stands in for a heartbeat
WAKES_AHEAD = timedelta(seconds=5)
AWAKE_FOR_SECONDS = 5  # at least, and then it asks again
# A live game with no deadline this near is paused, or waits for someone who has no clock.
CLOCK_RUNS_WITHIN = timedelta(hours=1)
# A worker's time is the last heartbeat, so it lets a web process wake and beat first.
WORKER_WAITS_SECONDS = 1


def _reasons(soon: datetime, clock_runs_until: datetime) -> list[QuerySet[Any]]:
    """A row in any of these keeps the site awake. Each needs an index."""
    return [
        Table.objects.filter(
            state=TableState.PLAYING, turn_seconds=None, deadline__lte=clock_runs_until
        ),
        Table.objects.filter(state__in=[TableState.OPEN, TableState.PLAYING], deadline__lte=soon),
        Presence.objects.filter(announced__in=[Status.ACTIVE, Status.INACTIVE]),
        StoredEvent.objects.all(),
        Job.objects.filter(run_at__lte=soon),
        Notification.objects.filter(mail_due_at__lte=soon),
        Notification.objects.filter(push_due_at__lte=soon),
        Tournament.objects.filter(deadline__lte=soon),
        Ballot.objects.filter(unsealed_at=None, closes_at__lte=soon),
    ]


_BLANKS = (datetime(2001, 1, 1, tzinfo=UTC), datetime(2002, 2, 2, tzinfo=UTC))


@cache
def _question() -> tuple[str, list[Any]]:
    """Written once, with blanks for the times: the ORM takes ten times as long as the database."""
    parts = [rows.values("pk").order_by().query.sql_with_params() for rows in _reasons(*_BLANKS)]
    any_row = " OR ".join(f"EXISTS ({sql})" for sql, _values in parts)
    return f"SELECT {any_row}", [value for _sql, values in parts for value in values]


def is_work_near() -> bool:
    (sql, values), now = _question(), timezone.now()
    adapt = connection.ops.adapt_datetimefield_value
    times = (now + WAKES_AHEAD, now + CLOCK_RUNS_WITHIN)
    filled = dict(zip(map(adapt, _BLANKS), map(adapt, times), strict=True))
    with connection.cursor() as cursor:
        cursor.execute(sql, [filled.get(value, value) for value in values])
        return bool(cursor.fetchone()[0])


class Watch:
    """A web process's. It also keeps the heartbeat."""

    def __init__(self) -> None:
        self._needed_at = time.monotonic()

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
        try:
            is_needed = self._is_needed()
            uptime.keep_time(is_dozing=not is_needed)
        except Exception:
            self._needed_at = time.monotonic()  # so it beats until the database takes a write again
            dozing.wake()
            raise
        if is_needed:
            dozing.wake()  # after the beat, which is the time of a worker that is now given a job
        else:
            dozing.doze()

    def _is_needed(self) -> bool:
        if time.monotonic() < self._needed_at + AWAKE_FOR_SECONDS:
            return True
        if is_needed := bool(len(open_sockets) or is_work_near()):
            self._needed_at = time.monotonic()
        return is_needed


def look_as_worker() -> None:
    if not is_work_near():
        dozing.doze()
    elif dozing.is_dozing():
        time.sleep(WORKER_WAITS_SECONDS)
        dozing.wake()
