from django.utils import timezone

from fairtable.foundation.concurrency.loops import surviving
from fairtable.foundation.milliseconds import HOUR
from fairtable.play.moving.changes import change
from fairtable.play.referee import endings
from fairtable.play.state.draft import Draft
from fairtable.tables.models import Ending, Table, TableState

LEFT_ALONE_FOR = HOUR  # so that whoever is playing at midnight can still finish, for fun


def close_past_challenges() -> None:
    """Otherwise each day's unfinished table would wait for its player for weeks."""
    past = Table.objects.filter(
        state=TableState.PLAYING, sealed_until__lt=timezone.now(), set_aside_at=None
    )
    for table_id in list(past.values_list("id", flat=True)):
        with surviving("closing a challenge"):
            change(table_id, _abandon_if_left_alone)


def _abandon_if_left_alone(draft: Draft) -> None:
    snapshot = draft.snapshot
    if snapshot.is_playing and draft.time - snapshot.proceedings.moved_at >= LEFT_ALONE_FOR:
        endings.abandon(draft, Ending.STALLED)
