"""Starts all that a web process does beside answering requests."""

from functools import cache, partial

from django.conf import settings
from django.db import connection

from fairtable import schedule
from fairtable.core import live, relay
from fairtable.core.background import repeat, repeat_in_thread
from fairtable.moderation import gate
from fairtable.play import rooms, uptime
from fairtable.presence import doorkeeper
from fairtable.presence.attendance import attendance

REST_BETWEEN_PRESENCE_WRITES = 0.05
WORKERS_RECONNECT_SECONDS = 40  # Celery waits up to 30 between its tries


@cache
def start() -> None:
    """Call it on the server's event loop. Only the first call does anything."""
    live.start()
    uptime.start()
    repeat(REST_BETWEEN_PRESENCE_WRITES, attendance.keep_up)
    repeat(doorkeeper.CHECK_SECONDS, doorkeeper.doorkeeper.check)
    repeat(rooms.CHECK_SECONDS, rooms.check_revisions)
    repeat(gate.ROUND_SECONDS, gate.gate.keep_up)
    for name, (seconds, _jobs) in schedule.JOBS.items():
        repeat_in_thread(name, seconds, partial(_stand_in_for_workers, name))


def _stand_in_for_workers(job: str) -> None:
    """Workers get their orders through Redis, and the clocks must not depend on it."""
    if not settings.REDIS_URL or relay.was_down_within(WORKERS_RECONNECT_SECONDS):
        schedule.run(job)
    if settings.REDIS_URL:
        connection.close()  # it may be long until the next time
