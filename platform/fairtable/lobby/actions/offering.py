"""Taking a game out of the catalogue at its rights holder's request, and putting it back."""

from contextlib import suppress

from fairtable.core.news import live
from fairtable.lobby.actions.editing import NotOpen, editing
from fairtable.lobby.actions.seating import close
from fairtable.lobby.models import Withdrawal
from fairtable.matches.models import Closure, Table, TableState


def withdraw_game(key: str) -> None:
    """Tables that have not started close. Games in progress finish, and history stays."""
    Withdrawal.objects.get_or_create(game=key)
    waiting = Table.objects.filter(state=TableState.OPEN, game=key)
    for table_id in list(waiting.values_list("id", flat=True)):
        with suppress(NotOpen), editing(table_id) as table:
            close(table, Closure.WITHDRAWN)
    live.publish(live.LOBBY)


def offer_game(key: str) -> None:
    Withdrawal.objects.filter(game=key).delete()
    live.publish(live.LOBBY)
