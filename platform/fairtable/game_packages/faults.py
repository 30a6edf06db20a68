"""Telling the owner of a package that cannot be loaded."""

import logging

from django.urls import reverse

from accounts.models import Member
from fairtable.notifications.actions import notify_all
from fairtable.notifications.models import Kind
from games import registry
from games.messages import say

log = logging.getLogger(__name__)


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
        owners = Member.objects.filter(is_owner=True).values_list("pk", flat=True)
        notify_all(list(owners), Kind.SITE_FAULT, news, reverse("owner_games"), once=True)
