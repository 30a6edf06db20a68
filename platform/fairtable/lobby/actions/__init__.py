from fairtable.lobby.actions.matching import play_now
from fairtable.lobby.actions.opening import TableRequest, open_table
from fairtable.lobby.actions.seating import (
    add_computer,
    join,
    leave,
    remove_seat,
    withdraw_everywhere,
)
from fairtable.lobby.actions.starting import confirm, start, start_with_computers

__all__ = [
    "TableRequest",
    "add_computer",
    "confirm",
    "join",
    "leave",
    "open_table",
    "play_now",
    "remove_seat",
    "start",
    "start_with_computers",
    "withdraw_everywhere",
]
