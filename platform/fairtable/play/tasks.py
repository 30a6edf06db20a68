from fairtable.core import milliseconds
from fairtable.core.concurrency.loops import surviving
from fairtable.matches.models import Table, TableState
from fairtable.play import actions, computers, uptime


def act_on_deadlines() -> None:
    now = milliseconds.as_datetime(uptime.now())
    due = Table.objects.filter(state=TableState.PLAYING, deadline__lte=now).order_by("deadline")
    with_computers = []
    for table_id in list(due.values_list("id", flat=True)):
        with surviving(f"The deadline of table {table_id}"):
            snapshot = actions.act_on_deadline(table_id)
            if snapshot.computer_to_move() is not None:
                with_computers.append(snapshot)
    # Last, so that no person's deadline waits while they think.
    for snapshot in with_computers:
        with surviving(f"A computer player at table {round.setting.table_id}"):
            while snapshot.computer_to_move() is not None:
                snapshot = computers.move_once(snapshot)
