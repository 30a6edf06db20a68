"""What the owner decides about a game: whether it is on offer, its usual options, its lists."""

from collections.abc import Mapping
from contextlib import suppress

from django.db import transaction

from fairtable.foundation.news import live
from fairtable.lobby import queries
from fairtable.lobby.actions.seating import NotOpen, close, editing
from fairtable.lobby.models import ClubEntries, ClubOptions, Withdrawal
from fairtable.tables.models import Closure, Table, TableState
from games.contract import About
from games.options import Options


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


def set_club_options(about: About, options: Options) -> None:
    """For new tables. Each table keeps the options that it was opened with."""
    checked = queries.checked_options(about, options)
    ClubOptions.objects.update_or_create(game=about.key, defaults={"options": checked})


@transaction.atomic
def set_club_lists(about: About, lists: Mapping[tuple[str, str], list[str]]) -> None:
    """By the list's key and the language. Each table keeps the lists that it was opened with."""
    for (key, language), entries in lists.items():
        ClubEntries.objects.update_or_create(
            game=about.key, key=key, language=language, defaults={"entries": entries}
        )
