"""“Play now”: a seat at a table that fits, or a new table."""

from contextlib import suppress

from accounts.models import Member
from fairtable.core.refused import Refused
from fairtable.lobby import queries
from fairtable.lobby.actions.editing import editing
from fairtable.lobby.actions.opening import TableRequest, open_table
from fairtable.lobby.actions.seating import join
from fairtable.lobby.actions.starting import ask_to_start
from fairtable.matches.models import Table, TableState
from fairtable.matches.queries import current_tables
from fairtable.play import uptime


def play_now(member: Member, game: str) -> Table:
    about = queries.offered_game(game).about
    waiting = current_tables(member).filter(game=game, state=TableState.OPEN, private=False).first()
    if waiting:
        return waiting
    for candidate in queries.fitting_tables(member, game):
        with suppress(Refused):  # it filled up, or it is not for this member: try the next
            return _start_if_full(member, join(member, candidate.id))
    return open_table(member, TableRequest(game, about.usual_players), from_play_now=True)


def _start_if_full(member: Member, table: Table) -> Table:
    """Nobody chose such a table's players, so nobody needs to approve of them."""
    if table.from_play_now and table.seats.count() == table.most_seats:
        now = uptime.now()
        with suppress(Refused), editing(table.id) as table:
            ask_to_start(member, table, now)
    return table
