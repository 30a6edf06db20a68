from fairtable.core import moments
from fairtable.core.background import surviving
from fairtable.matches.models import Table, TableState
from fairtable.play import actions, computers, uptime


def act_on_deadlines() -> None:
    now = moments.as_datetime(uptime.now())
    due = Table.objects.filter(state=TableState.PLAYING, deadline__lte=now).order_by("deadline")
    with_computers = []
    for table_id in list(due.values_list("id", flat=True)):
        with surviving(f"The deadline of table {table_id}"):
            round = actions.act_on_deadline(table_id)
            if round.computer_to_move() is not None:
                with_computers.append(round)
    # Last, so that no person's deadline waits while they think.
    for round in with_computers:
        with surviving(f"A computer player at table {round.setting.table_id}"):
            while round.computer_to_move() is not None:
                round = computers.move_once(round)
