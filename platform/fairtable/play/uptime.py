"""Knowing when the site was down, and giving that time back.

The site is up while some web process reaches the database. Each one writes a heartbeat, and a gap
between two beats is an outage.
"""

from django.db import transaction
from django.db.models import Prefetch
from django.utils import timezone

from fairtable.core import milliseconds
from fairtable.core.concurrency.loops import repeat_in_thread
from fairtable.core.milliseconds import SECOND
from fairtable.matches.models import Seat, Table, TableState
from fairtable.play import downtime, loading
from fairtable.play.changes import change
from fairtable.play.draft import Change, Draft, judge
from fairtable.play.models import Heartbeat
from fairtable.play.referee import pauses
from fairtable.play.setting_aside import set_aside_on_failure
from fairtable.play.storing import store

BEAT_SECONDS = 0.5
SHORTEST_OUTAGE = 2 * SECOND

_last_beat: int | None = None  # None unless this is a web process


def start() -> None:
    global _last_beat
    _last_beat = 0
    repeat_in_thread("heartbeat", BEAT_SECONDS, _beat_here)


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
    return now if _last_beat and now - _last_beat <= SHORTEST_OUTAGE else None


def _beat_here() -> None:
    global _last_beat
    _last_beat = beat()


@transaction.atomic
def beat() -> int:
    heartbeat, _created = Heartbeat.objects.select_for_update().get_or_create(
        id=1, defaults={"beat_at": timezone.now}
    )
    last_beat = milliseconds.of(heartbeat.beat_at)
    if milliseconds.now() - last_beat > SHORTEST_OUTAGE:
        _give_back_to_live_games(since=last_beat)
        heartbeat.downtime_ms += milliseconds.now() - last_beat
    heartbeat.beat_at = timezone.now()
    heartbeat.save(update_fields=["beat_at", "downtime_ms"])
    downtime.note_total(heartbeat.downtime_ms)
    return milliseconds.of(heartbeat.beat_at)


def _give_back_to_live_games(since: int) -> None:
    def give_back(draft: Draft) -> None:
        if draft.snapshot.is_playing:
            pauses.give_back(draft, since)

    playing = Table.objects.filter(state=TableState.PLAYING, turn_seconds=None, set_aside_at=None)
    tables = list(
        playing.prefetch_related(Prefetch("seats", Seat.objects.select_related("member")))
    )
    now = milliseconds.now()  # nobody could move while the tables were read, so that counts too
    changes: list[Change] = []
    for table in tables:
        with set_aside_on_failure(table.id, since):
            snapshot = loading.without_position(table, list(table.seats.all()))
            changes += filter(None, [judge(snapshot, give_back, now)])
    for table_id in {each.table_id for each in changes} - store(changes):
        with set_aside_on_failure(table_id, since):
            change(table_id, give_back, now)
