from fairtable.core import milliseconds
from fairtable.core.concurrency.loops import surviving
from fairtable.matches.models import Table, TableState
from fairtable.play import actions, downtime, uptime
from fairtable.play.referee.deadlines import next_deadline
from fairtable.play.setting_aside import set_aside_on_failure
from fairtable.play.snapshot import Snapshot


def act_on_deadlines() -> None:
    now = uptime.now()
    due = Table.objects.filter(
        state=TableState.PLAYING, deadline__lte=milliseconds.as_datetime(now)
    )
    for table_id, revision in list(due.order_by("deadline").values_list("id", "revision")):
        with surviving(f"The deadline of table {table_id}"), set_aside_on_failure(table_id, now):
            snapshot = actions.act_on_deadline(table_id)
            if snapshot.revision == revision:
                _put_off(snapshot)


def _put_off(snapshot: Snapshot) -> None:
    """Nothing was due after all, as when an outage has given a turn-based game time back."""
    if deadline := next_deadline(downtime.given_back(snapshot)):
        unchanged = Table.objects.filter(id=snapshot.terms.table_id, revision=snapshot.revision)
        unchanged.update(deadline=milliseconds.as_datetime(deadline))
