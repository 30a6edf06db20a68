"""Games whose rules are missing or fail: as they load, as a game starts, or in the middle of one.

A game in progress is then set aside: stopped as it stands, until the site next starts.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation import milliseconds
from fairtable.foundation.background import events
from fairtable.foundation.concurrency.loops import surviving
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.notifications.actions import notify_all, notify_owner_once
from fairtable.notifications.models import Kind
from fairtable.play.moving import loading
from fairtable.play.moving.storing import store
from fairtable.play.referee import pauses
from fairtable.play.state.draft import judge
from fairtable.tables.events import TableSetAside
from fairtable.tables.models import CannotBePlayed, Table, TableState
from fairtable.tables.queries import players_at
from games.messages import say
from games.tools import registry

log = logging.getLogger(__name__)
TELL_EVERY_SECONDS = 2

# A start that fails is rolled back, and a notification would go with it. So they wait here.
_failed_to_start: set[str] = set()


@contextmanager
def set_aside_on_failure(table_id: str, since: int) -> Iterator[None]:
    """For a loop over tables. The clocks stop at `since`, and the loop goes on."""
    try:
        yield
    except DatabaseError:
        raise
    except CannotBePlayed:
        set_aside(table_id, since)
    except Exception:
        log.exception("Table %s failed", table_id)
        set_aside(table_id, since)


@transaction.atomic
def set_aside(table_id: str, since: int) -> None:
    playing = Table.objects.filter(id=table_id, state=TableState.PLAYING, set_aside_at=None)
    stopped_at = milliseconds.as_datetime(since)
    if playing.update(set_aside_at=stopped_at, deadline=None, revision=F("revision") + 1):
        log.warning("Table %s is set aside, because its game cannot be played", table_id)
        events.record(TableSetAside(table_id))
        live.publish(live.LOBBY)


def bring_back_tables(now: int) -> None:
    """Only a restart can bring other rules, so each start tries once."""
    for table_id in list(
        Table.objects.filter(set_aside_at__isnull=False).values_list("id", flat=True)
    ):
        with surviving(f"Bringing back table {table_id}"):
            _bring_back(table_id, now)


@transaction.atomic
def _bring_back(table_id: str, now: int) -> None:
    table = Table.objects.select_for_update(no_key=True).get(id=table_id)
    if table.set_aside_at is None:
        return
    since = milliseconds.of(table.set_aside_at)
    try:
        snapshot = loading.from_row(table)
    except CannotBePlayed:
        return
    Table.objects.filter(id=table_id).update(set_aside_at=None)
    if change := judge(snapshot, lambda draft: pauses.give_back(draft, since), now):
        store([change])
    news = say("Your game of %(game)s can go on, and is no longer stopped.", game=table.about.name)
    notify_all(players_at(table), Kind.TABLE_NEWS, news, table.get_absolute_url())


def tell_of_table_set_aside(event: TableSetAside) -> None:
    table = Table.objects.get(id=event.table_id)
    owners = Member.objects.filter(is_owner=True).values_list("pk", flat=True)
    news = say(
        "A game of %(game)s cannot go on, because its rules are missing or have failed. Its clocks "
        "are stopped, and it waits until the site's owner has mended the game.",
        game=table.about.name,
    )
    notify_all(
        {*players_at(table), *owners}, Kind.SITE_FAULT, news, table.get_absolute_url(), once=True
    )


def tell_owners() -> None:
    """At each start. An owner who already has the notification does not get another."""
    for fault in registry.FAULTS:
        log.error(
            "The game %s of the package %s cannot be loaded: %s",
            *(fault.entry, fault.package, fault.traceback or fault.reason),
        )
        news = say(
            "The game %(game)s, of the package %(package)s, cannot be loaded. "
            "The other games work as usual.",
            game=fault.entry,
            package=fault.package,
        )
        notify_owner_once(news, reverse("owner_games"))


@contextmanager
def refusing_a_failed_start(table: Table) -> Iterator[None]:
    try:
        yield
    except (DatabaseError, Refused):
        raise
    except Exception as fault:
        log.exception("The game at table %s cannot be set up", table.id)
        _failed_to_start.add(table.about.name)
        message = _("This game cannot start, because its rules have failed. The owner is told.")
        raise Refused("game_unavailable", message) from fault


def tell_of_failed_starts() -> None:
    while _failed_to_start:
        news = say(
            "A game of %(game)s could not start, because its rules failed. "
            "The server's log has the details.",
            game=_failed_to_start.pop(),
        )
        notify_owner_once(news, reverse("owner_games"))
