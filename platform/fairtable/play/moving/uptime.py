"""Knowing when the site was down, and giving that time back.

The site is up while some web process reaches the database. Each one writes a heartbeat, and a gap
between two beats is an outage. So is a step forward of the machine's clock, which looks the same.
A beat that comes before the last one means that the clock has stepped back.

While no live clock runs, a process beats only once a minute. It keeps reading the database, and so
vouches for the time between. If it dies, the outage counts from its last beat: a little too much is
given back.
"""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Prefetch, QuerySet, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from fairtable.foundation import milliseconds
from fairtable.foundation.database.locks import hold
from fairtable.foundation.milliseconds import SECOND
from fairtable.foundation.prepared import prepared
from fairtable.play.models import Heartbeat
from fairtable.play.moving import loading
from fairtable.play.moving.faults import set_aside_on_failure
from fairtable.play.moving.storing import store
from fairtable.play.referee import pauses
from fairtable.play.state import downtime
from fairtable.play.state.draft import Change, Edit, judge
from fairtable.tables.models import Seat, Table, TableState

log = logging.getLogger(__name__)

# A beat may begin just after an outage has, and wait it out. So a clock can lose both of these.
BEAT_SECONDS = 0.25
SHORTEST_OUTAGE = 1250

# What the layers above do about a step back, in the same transaction.
after_a_step_back: list[Callable[[timedelta], None]] = []

_last_beat: int | None = None  # or the last look that stood in for one. None but in a web process.
_last_written = 0


def start() -> None:
    global _last_beat
    _last_beat = 0


def now() -> int:
    """Site time. No clock is ever read at a moment that may turn out to lie in an outage."""
    if _last_beat is None:
        heartbeat = next(iter(_heartbeat()), None)
        downtime.note_total(heartbeat.downtime_ms if heartbeat else 0)
        return milliseconds.of(heartbeat.beat_at) if heartbeat else milliseconds.now()
    return now_if_up() or beat()


@prepared
def _heartbeat() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.all()


def now_if_up() -> int | None:
    """Site time, when it can be known without asking the database."""
    now = milliseconds.now()
    return now if _last_beat and abs(now - _last_beat) <= SHORTEST_OUTAGE else None


def keep_time(*, is_quiet: bool) -> None:
    """It is quiet when no clock needs a beat, and the database has just answered this process."""
    global _last_beat, _last_written
    now = now_if_up()
    if is_quiet and now and now - _last_written < settings.QUIET_BEAT_MS:
        _last_beat = now
        return
    try:
        _last_beat = _last_written = beat()
    except DatabaseError:
        _last_beat = _last_written  # the disk may have been full for all that time
        raise


def beat() -> int:
    """An ordinary beat is one statement, so that a process that freezes holds no lock on it."""
    now, margin = timezone.now(), timedelta(milliseconds=SHORTEST_OUTAGE)
    recent = Heartbeat.objects.filter(beat_at__range=(now - margin, now + margin))
    if not recent.update(beat_at=Greatest("beat_at", Value(now))):
        return _beat_after_a_gap()
    downtime.note_total(_heartbeat()[0].downtime_ms)
    return milliseconds.of(now)


@transaction.atomic
def _beat_after_a_gap() -> int:
    heartbeat, _created = Heartbeat.objects.select_for_update().get_or_create(
        id=1, defaults={"beat_at": timezone.now}
    )
    last_beat = _last_known_up(milliseconds.of(heartbeat.beat_at))
    gap = milliseconds.now() - last_beat
    if gap > SHORTEST_OUTAGE:
        live_games = _games().filter(turn_seconds=None)
        _edit_each(live_games, lambda draft: pauses.give_back(draft, last_beat), last_beat)
        heartbeat.downtime_ms += milliseconds.now() - last_beat
    elif gap < -SHORTEST_OUTAGE:
        _follow_step_back(-gap)
    heartbeat.beat_at = timezone.now()
    heartbeat.save(update_fields=["beat_at", "downtime_ms"])
    downtime.note_total(heartbeat.downtime_ms)
    return milliseconds.of(heartbeat.beat_at)


def _last_known_up(stored: int) -> int:
    """A stored beat that is older than this process's own has come from a backup."""
    if _last_beat and _last_written - SHORTEST_OUTAGE <= stored < _last_beat <= milliseconds.now():
        return _last_beat
    return stored


def _follow_step_back(step: int) -> None:
    log.warning("The clock has stepped back by %s seconds.", round(step / SECOND))
    for follow in after_a_step_back:
        follow(timedelta(milliseconds=step))
    _edit_each(_games(), lambda draft: pauses.step_back(draft, step), milliseconds.now())


def _games() -> QuerySet[Table]:
    return Table.objects.filter(state=TableState.PLAYING, set_aside_at=None)


def _edit_each(games: QuerySet[Table], edit: Edit, set_aside_from: int) -> None:
    tables = hold(games.prefetch_related(Prefetch("seats", Seat.objects.select_related("member"))))
    now = milliseconds.now()  # nobody could move while the tables were read, so that counts too
    changes: list[Change] = []
    for table in tables:
        with set_aside_on_failure(table.id, set_aside_from):
            snapshot = loading.without_position(table, list(table.seats.all()))
            changes += filter(None, [judge(snapshot, edit, now)])
    store(changes)
