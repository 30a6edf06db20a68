"""Starts all that a web process does beside answering requests."""

import asyncio
import threading
import time
from functools import cache

from django.conf import settings
from django.db import connection

from fairtable.foundation.background import leases
from fairtable.foundation.background.jobs import Queue
from fairtable.foundation.background.running import Dispatcher
from fairtable.foundation.concurrency import database_threads, dozing
from fairtable.foundation.concurrency.loops import repeat, repeat_in_thread, surviving
from fairtable.foundation.database import sqlite_checkpoints
from fairtable.foundation.news import live
from fairtable.moderation import address_filter
from fairtable.play.moving import faults, uptime
from fairtable.play.moving.faults import bring_back_tables
from fairtable.play.sockets import watchers
from fairtable.presence import sockets
from fairtable.presence.attendance import attendance
from fairtable.talk.chat import feed as chat_feed
from fairtable.wiring import clock_steps, event_handlers, schedule, waking

REST_BETWEEN_PRESENCE_WRITES = 0.05

POLLS = [
    (REST_BETWEEN_PRESENCE_WRITES, attendance.keep_up),
    (sockets.CHECK_SECONDS, sockets.open_sockets.check),
    (watchers.CHECK_SECONDS, watchers.check_revisions),
    (watchers.CHECK_SECONDS, watchers.check_audiences),
    (chat_feed.CHECK_SECONDS, chat_feed.check_for_lost_lines),
    (address_filter.ROUND_SECONDS, address_filter.address_filter.keep_up),
]

_catching_up, _caught_up_at = asyncio.Lock(), 0.0

# On import, because `serve` writes its first heartbeat before it calls `start`.
uptime.after_a_step_back.append(clock_steps.move_stored_moments_back)


@cache
def start() -> None:
    """Call it on the server's event loop. Only the first call does anything."""
    sqlite_checkpoints.start()
    live.start()
    waking.Watch().start()
    for seconds, poll in POLLS:
        repeat(seconds, poll, dozes=True)
    repeat_in_thread("game faults", faults.TELL_EVERY_SECONDS, faults.tell_of_failed_starts)
    threading.Thread(target=_take_up_stopped_work, name="start", daemon=True).start()
    schedule.start(schedule.StandIn().run_if_late if settings.REDIS_URL else schedule.run)


async def catch_up() -> None:
    """For a request to a dozing process, which has not been polling the blacklist."""
    global _caught_up_at
    async with _catching_up:
        if dozing.is_dozing() and time.monotonic() > _caught_up_at + address_filter.ROUND_SECONDS:
            with surviving("Reading the blacklist"):
                await database_threads.for_upkeep.run(address_filter.address_filter.load)
            _caught_up_at = time.monotonic()


def _take_up_stopped_work() -> None:
    event_handlers.load()
    with surviving("Taking up stopped work"):
        if not settings.REDIS_URL:
            leases.end_all()
        bring_back_tables(uptime.now())
    with surviving("Telling of games that cannot be loaded"):
        faults.tell_owners()
    connection.close()
    Dispatcher(_ask_workers if settings.REDIS_URL else None).start()


def _ask_workers(queue: Queue) -> bool:
    from fairtable.wiring.celery import ask_workers  # a site with no Redis never loads Celery

    return ask_workers(queue)
