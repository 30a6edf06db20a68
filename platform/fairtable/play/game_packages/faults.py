"""Telling the owner of a package that cannot be loaded, or whose games cannot start."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error as DatabaseError
from django.urls import reverse
from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused
from fairtable.notifications.actions import notify_owner_once
from fairtable.tables.models import Table
from games.messages import say
from games.tools import registry

log = logging.getLogger(__name__)

TELL_EVERY_SECONDS = 2

# A start that fails is rolled back, and a notification would go with it. So they wait here.
_failed_to_start: set[str] = set()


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
