from fairtable.lobby.actions.guests import guest_link, seat_guest, send_away, withdraw_guest_link
from fairtable.lobby.actions.inviting import (
    accept_invitation,
    decline_invitation,
    forget,
    invite,
    rematch,
)
from fairtable.lobby.actions.offering import (
    offer_game,
    set_club_lists,
    set_club_options,
    withdraw_game,
)
from fairtable.lobby.actions.opening import (
    ArrangedSeat,
    TableRequest,
    checked_table,
    open_table,
    start_arranged,
)
from fairtable.lobby.actions.seating import (
    leave,
    leave_before_start,
    remove_seat,
    withdraw_everywhere,
)
from fairtable.lobby.actions.starting import (
    add_computer,
    agree_to_play,
    choose_side,
    confirm,
    join,
    start,
    start_with_computers,
)
from fairtable.lobby.actions.voice_calls import set_voice_call

__all__ = [
    "ArrangedSeat",
    "TableRequest",
    "accept_invitation",
    "add_computer",
    "agree_to_play",
    "checked_table",
    "choose_side",
    "confirm",
    "decline_invitation",
    "forget",
    "guest_link",
    "invite",
    "join",
    "leave",
    "leave_before_start",
    "offer_game",
    "open_table",
    "rematch",
    "remove_seat",
    "seat_guest",
    "send_away",
    "set_club_lists",
    "set_club_options",
    "set_voice_call",
    "start",
    "start_arranged",
    "start_with_computers",
    "withdraw_everywhere",
    "withdraw_game",
    "withdraw_guest_link",
]
