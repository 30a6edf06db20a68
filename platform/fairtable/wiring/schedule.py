"""The work that time brings. A worker runs it, or a web process when no worker does."""

import secrets
import time
from collections.abc import Callable
from functools import partial

from django.core.cache import cache
from django.core.management import call_command
from django.db import connection

from fairtable.challenges.tasks import close_past_challenges
from fairtable.club.group_chats import news as group_chats
from fairtable.club.member_list.importing import forget_old_uploads
from fairtable.foundation.background.running import forget_old_failures
from fairtable.foundation.concurrency.loops import repeat_in_thread, surviving
from fairtable.hosting.backup.restoring import stop_watching_the_address
from fairtable.hosting.offsite.arrival import forget_old_arrivals
from fairtable.hosting.offsite.jobs import (
    ask_for_daily_backup,
    ask_to_send_backup,
    remind_of_the_key,
)
from fairtable.lobby.actions.guests import forget_old_guest_links
from fairtable.lobby.actions.voice_calls import forget_old_voice_calls
from fairtable.lobby.tasks import tidy_open_tables
from fairtable.meetings.actions.announcing import attend_to_meetings
from fairtable.moderation import tasks as moderation
from fairtable.notifications.actions import forget_old_notifications
from fairtable.notifications.mail_and_push.jobs import hand_out_due_alerts
from fairtable.pages.own_data.actions import erase_old_guests
from fairtable.play.audience import forget_lapsed_galleries
from fairtable.play.computers.asking import compile_searches
from fairtable.play.tasks import act_on_deadlines
from fairtable.presence.actions import expire as expire_presence
from fairtable.talk.chat.actions import forget_old_lobby_lines
from fairtable.tournaments.jobs import advance_due_tournaments
from reputation.actions import unseal_due_thumbs

LATE_AFTER_SECONDS = 5


def clear_sessions() -> None:
    call_command("clearsessions")


# Each finds its work in the database, so running it twice, late or after a crash is safe. Nothing
# slow may run in the sweep, or clocks would wait for it: ask for a job (`background.jobs`).
# A dozing site runs them once a minute at most, unless `waking.py` knows of their deadlines.
SCHEDULE: dict[str, tuple[float, list[Callable[[], None]]]] = {
    "sweep": (
        1,
        [
            act_on_deadlines,
            tidy_open_tables,
            expire_presence,
            unseal_due_thumbs,
            advance_due_tournaments,
        ],
    ),
    "alerts": (1, [hand_out_due_alerts]),
    "moderation": (5, [moderation.free_banned_seats]),
    "compiling": (60, [compile_searches]),
    "meetings": (60, [attend_to_meetings]),
    "group chats": (30, [group_chats.post_tables_that_seek_players]),
    "housekeeping": (
        3600,
        [
            ask_for_daily_backup,
            ask_to_send_backup,
            clear_sessions,
            forget_lapsed_galleries,
            erase_old_guests,
            close_past_challenges,
            forget_old_arrivals,
            forget_old_failures,
            forget_old_guest_links,
            forget_old_lobby_lines,
            forget_old_notifications,
            forget_old_uploads,
            forget_old_voice_calls,
            group_chats.forget_old_posts,
            moderation.forget_old_addresses,
            remind_of_the_key,
            stop_watching_the_address,
        ],
    ),
}


def start(run_entry: Callable[[str], object]) -> None:
    for name, (seconds, _tasks) in SCHEDULE.items():
        repeat_in_thread(name, seconds, partial(run_entry, name), dozes=seconds < 60)


def run(name: str) -> bool:
    """Whether every task succeeded."""
    _seconds, tasks = SCHEDULE[name]
    succeeded = 0
    for task in tasks:
        with surviving(task.__name__):
            task()
            succeeded += 1
    return succeeded == len(tasks)


def run_as_worker(name: str) -> None:
    if run(name):
        cache.set(_key(name), secrets.token_hex(8), timeout=None)
    if SCHEDULE[name][0] > LATE_AFTER_SECONDS:
        connection.close()


class StandIn:
    """A web process runs the schedule itself whenever no worker does, whatever the cause.

    A worker leaves a new mark in Redis each time that it has run an entry. A mark that stops
    changing means that the workers are dead, frozen or cut off, or that Redis itself is.
    """

    def __init__(self) -> None:
        self._marks: dict[str, str] = {}
        self._marked_at = dict.fromkeys(SCHEDULE, time.monotonic())

    def run_if_late(self, name: str) -> None:
        mark = cache.get(_key(name))
        if mark not in (None, self._marks.get(name)):
            self._marks[name], self._marked_at[name] = mark, time.monotonic()
        seconds, _tasks = SCHEDULE[name]
        if time.monotonic() - self._marked_at[name] >= max(seconds, LATE_AFTER_SECONDS):
            run(name)
            connection.close()  # it may be long until the next time


def _key(name: str) -> str:
    return f"schedule:{name.replace(' ', '-')}"
