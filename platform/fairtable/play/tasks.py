from fairtable.core import milliseconds
from fairtable.core.concurrency.loops import surviving
from fairtable.matches.models import Table, TableState
from fairtable.play import actions, uptime
from fairtable.play.setting_aside import set_aside_on_failure


def act_on_deadlines() -> None:
    now = uptime.now()
    due = Table.objects.filter(
        state=TableState.PLAYING, deadline__lte=milliseconds.as_datetime(now)
    )
    for table_id in list(due.order_by("deadline").values_list("id", flat=True)):
        with surviving(f"The deadline of table {table_id}"), set_aside_on_failure(table_id, now):
            actions.act_on_deadline(table_id)
