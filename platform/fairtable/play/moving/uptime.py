"""Knowing when the site was down, and giving that time back.

The site is up while some web process reaches the database. Each one writes a heartbeat, and a gap
between two beats is an outage. So is a step forward of the machine's clock, which looks the same.
A beat that comes before the last one means that the clock has stepped back.

A dozing process beats only once a minute, and vouches for the time between, since it kept reading
the database. If it dies, the outage counts from its last beat: a little too much is given back.
"""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import Prefetch, QuerySet, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from fairtable.foundation import milliseconds
from fairtable.foundation.database.locks import hold
from fairtable.foundation.milliseconds import SECOND
from fairtable.play.models import Heartbeat
from fairtable.play.moving import loading
from fairtable.play.moving.setting_aside import set_aside_on_failure
from fairtable.play.moving.storing import store
from fairtable.play.referee import clock_steps, pauses
from fairtable.play.state import downtime
from fairtable.play.state.draft import Change, Edit, judge
from fairtable.tables.models import Seat, Table, TableState

log = logging.getLogger(__name__)

# A beat may begin just after an outage has, and wait it out. So a clock can lose both of these.
BEAT_SECONDS = 0.25
SHORTEST_OUTAGE = 1250
DOZING_BEAT = 60 * SECOND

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
        heartbeat = Heartbeat.objects.first()
        downtime.note_total(heartbeat.downtime_ms if heartbeat else 0)
        return milliseconds.of(heartbeat.beat_at) if heartbeat else milliseconds.now()
    return now_if_up() or beat()


def now_if_up() -> int | None:
    """Site time, when it can be known without asking the database."""
    now = milliseconds.now()
    return now if _last_beat and abs(now - _last_beat) <= SHORTEST_OUTAGE else None


def keep_time(*, is_dozing: bool) -> None:
    """A dozing process calls this when the database has just answered it."""
    global _last_beat, _last_written
    now = now_if_up()
    if is_dozing and now and now - _last_written < DOZING_BEAT:
        _last_beat = now
    else:
        _last_beat = _last_written = beat()


def beat() -> int:
    """An ordinary beat is one statement, so that a process that freezes holds no lock on it."""
    now, margin = timezone.now(), timedelta(milliseconds=SHORTEST_OUTAGE)
    up_since = milliseconds.as_datetime(_last_written) if _has_been_dozing() else now
    recent = Heartbeat.objects.filter(beat_at__range=(up_since - margin, now + margin))
    if not recent.update(beat_at=Greatest("beat_at", Value(now))):
        return _beat_after_a_gap()
    downtime.note_total(Heartbeat.objects.get().downtime_ms)
    return milliseconds.of(now)


def _has_been_dozing() -> bool:
    return _last_beat != _last_written and now_if_up() is not None


@transaction.atomic
def _beat_after_a_gap() -> int:
    heartbeat, _created = Heartbeat.objects.select_for_update().get_or_create(
        id=1, defaults={"beat_at": timezone.now}
    )
    last_beat = milliseconds.of(heartbeat.beat_at)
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


def _follow_step_back(step: int) -> None:
    log.warning("The clock has stepped back by %s seconds.", round(step / SECOND))
    for follow in after_a_step_back:
        follow(timedelta(milliseconds=step))
    _edit_each(_games(), lambda draft: clock_steps.step_back(draft, step), milliseconds.now())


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
