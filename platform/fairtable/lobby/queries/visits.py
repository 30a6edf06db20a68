"""Guests' links, and who invited whom."""

from http import HTTPStatus

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused
from fairtable.lobby import admission
from fairtable.lobby.models import GuestLink, Visit
from fairtable.tables.models import Table, TableState


def known_link(secret: str) -> GuestLink:
    """It works only while its member has a seat. Its table may have started, or be full."""
    working = GuestLink.objects.select_related("inviter", "table").filter(
        expires_at__gt=timezone.now(), table__seats__member=F("inviter")
    )
    link = working.filter(secret=secret).first() if _is_a_secret(secret) else None
    if link is None or link.inviter.is_suspended or link.inviter.is_muted:
        message = _("This link no longer works. Ask whoever invited you for a new one.")
        raise Refused("bad_link", message, HTTPStatus.NOT_FOUND)
    return link


def usable_link(secret: str) -> GuestLink:
    link = known_link(secret)
    admission.require_guests_allowed()
    if link.table.state != TableState.OPEN:
        raise Refused("not_open", _("This game has already started."))
    return link


def _is_a_secret(text: str) -> bool:
    """Whether it is worth looking for. A database would choke on some other texts."""
    return text.isascii() and text.isalnum()


def visits_at(table: Table) -> list[Visit]:
    """Of the guests who are at the table now. It comes with its seats."""
    guests = {seat.member_id for seat in table.seats.all() if seat.is_guests}
    if not guests:
        return []
    here = table.visits.filter(guest__in=guests - {*table.turned_away})
    return list(here.select_related("guest", "inviter").order_by("id"))
