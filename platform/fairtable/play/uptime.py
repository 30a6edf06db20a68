"""Knowing when the site was down, and giving that time back.

The site is up while some web process reaches the database. Each one writes a heartbeat, and a gap
between two beats is an outage.
"""

from functools import partial

from django.db import transaction
from django.utils import timezone

from fairtable.core import milliseconds
from fairtable.core.concurrency.loops import repeat_in_thread
from fairtable.core.milliseconds import SECOND
from fairtable.matches.models import Table, TableState
from fairtable.play import loading
from fairtable.play.changes import change, store
from fairtable.play.draft import Draft
from fairtable.play.models import Heartbeat
from fairtable.play.referee import pauses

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
        beat_at = Heartbeat.objects.values_list("beat_at", flat=True).first()
        return milliseconds.of(beat_at) if beat_at else milliseconds.now()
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
        _give_back_to_all(since=last_beat)
    heartbeat.beat_at = timezone.now()
    heartbeat.save(update_fields=["beat_at"])
    return milliseconds.of(heartbeat.beat_at)


def _give_back_to_all(since: int) -> None:
    playing = Table.objects.filter(state=TableState.PLAYING).values_list("id", flat=True)
    # Reading every game is the slow part. Nobody can move meanwhile, so it counts as downtime.
    loaded = [loading.load(table_id) for table_id in list(playing)]
    now = milliseconds.now()
    drafts = [Draft(snapshot, now) for snapshot in loaded if snapshot.is_playing]
    for draft in drafts:
        pauses.give_back(draft, since)
    for table_id in {draft.table_id for draft in drafts} - store(drafts):
        change(table_id, partial(_give_back, since=since), now)


def _give_back(draft: Draft, since: int) -> None:
    if draft.snapshot.is_playing:
        pauses.give_back(draft, since)
    else:
        draft.needed = False
