"""Starts all that a web process does beside answering requests."""

import threading
from functools import cache, partial

from django.conf import settings
from django.db import connection

from fairtable.background import running
from fairtable.background.dispatching import Dispatcher
from fairtable.background.jobs import Queue
from fairtable.core.concurrency.loops import repeat, repeat_in_thread, surviving
from fairtable.core.news import live, redis_relay
from fairtable.game_packages import faults
from fairtable.moderation import address_filter
from fairtable.play import room_registry, uptime
from fairtable.play.setting_aside import bring_back_tables
from fairtable.presence import open_sockets
from fairtable.presence.attendance import attendance
from fairtable.wiring import event_handlers, schedule

REST_BETWEEN_PRESENCE_WRITES = 0.05
WORKERS_RECONNECT_SECONDS = 40  # Celery waits up to 30 between its tries


@cache
def start() -> None:
    """Call it on the server's event loop. Only the first call does anything."""
    live.start()
    uptime.start()
    repeat(REST_BETWEEN_PRESENCE_WRITES, attendance.keep_up)
    repeat(open_sockets.CHECK_SECONDS, open_sockets.open_sockets.check)
    repeat(room_registry.CHECK_SECONDS, room_registry.check_revisions)
    repeat(address_filter.ROUND_SECONDS, address_filter.address_filter.keep_up)
    repeat_in_thread("game faults", faults.TELL_EVERY_SECONDS, faults.tell_of_failed_starts)
    threading.Thread(target=_take_up_stopped_work, name="start", daemon=True).start()
    for name, (seconds, _jobs) in schedule.JOBS.items():
        repeat_in_thread(name, seconds, partial(_stand_in_for_workers, name))


def _take_up_stopped_work() -> None:
    event_handlers.load()
    with surviving("Taking up stopped work"):
        if not settings.REDIS_URL:
            running.end_leases()
        bring_back_tables(uptime.now())
    with surviving("Telling of games that cannot be loaded"):
        faults.tell_owners()
    connection.close()
    Dispatcher(_ask_workers if settings.REDIS_URL else None).start()


def _ask_workers(queue: Queue) -> bool:
    from fairtable.celery import ask_workers  # a site with no Redis never loads Celery

    return not redis_relay.is_down() and ask_workers(queue)


def _stand_in_for_workers(job: str) -> None:
    """Workers get their orders through Redis, and the clocks must not depend on it."""
    if not settings.REDIS_URL or redis_relay.was_down_within(WORKERS_RECONNECT_SECONDS):
        schedule.run(job)
    if settings.REDIS_URL:
        connection.close()  # it may be long until the next time
