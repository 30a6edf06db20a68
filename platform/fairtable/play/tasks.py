from fairtable.foundation import milliseconds
from fairtable.foundation.concurrency.loops import surviving
from fairtable.play import actions
from fairtable.play.moving import uptime
from fairtable.play.moving.changes import change_many
from fairtable.play.moving.faults import set_aside_on_failure
from fairtable.play.referee.deadlines import next_deadline
from fairtable.play.state import downtime
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.models import Table, TableState

TABLES_A_COMMIT = 25  # more would keep moves waiting for SQLite's lock


def act_on_deadlines() -> None:
    now = uptime.now()
    due = Table.objects.filter(
        state=TableState.PLAYING, deadline__lte=milliseconds.as_datetime(now)
    )
    revisions = list(due.order_by("deadline").values_list("id", "revision"))
    for first in range(0, len(revisions), TABLES_A_COMMIT):
        _act_on(dict(revisions[first : first + TABLES_A_COMMIT]))


def _act_on(revisions: dict[str, int]) -> None:
    now = uptime.now()
    answers = change_many(dict.fromkeys(revisions, actions.acting_on_deadline), now)
    for table_id, answer in answers.items():
        with surviving(f"The deadline of table {table_id}"), set_aside_on_failure(table_id, now):
            if isinstance(answer, Exception):
                raise answer
            if answer.revision == revisions[table_id]:
                _put_off(answer)


def _put_off(snapshot: Snapshot) -> None:
    """Nothing was due after all, as when an outage has given a turn-based game time back."""
    if deadline := next_deadline(downtime.given_back(snapshot)):
        unchanged = Table.objects.filter(id=snapshot.terms.table_id, revision=snapshot.revision)
        unchanged.update(deadline=milliseconds.as_datetime(deadline))
