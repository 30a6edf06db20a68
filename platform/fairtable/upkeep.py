"""Starts all that a web process does beside answering requests."""

from functools import cache, partial

from django.conf import settings

from fairtable import schedule
from fairtable.core import live
from fairtable.core.background import repeat, repeat_in_thread
from fairtable.play import rooms, uptime
from fairtable.presence import doorkeeper
from fairtable.presence.attendance import attendance

REST_BETWEEN_PRESENCE_WRITES = 0.05


@cache
def start() -> None:
    """Call it on the server's event loop. Only the first call does anything."""
    live.start()
    uptime.start()
    repeat(REST_BETWEEN_PRESENCE_WRITES, attendance.keep_up)
    repeat(doorkeeper.CHECK_SECONDS, doorkeeper.doorkeeper.check)
    repeat(rooms.CHECK_SECONDS, rooms.check_revisions)
    if not settings.REDIS_URL:
        for name, (seconds, _jobs) in schedule.JOBS.items():
            repeat_in_thread(name, seconds, partial(schedule.run, name))
