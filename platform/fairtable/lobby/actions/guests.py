"""Guests: the link that seats them, and sending them away."""

import secrets
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actions import change_access, locked, locked_unless_deleted
from accounts.joining import create_guest
from accounts.models import Member
from accounts.permissions import Audience, require, require_unsanctioned
from fairtable.foundation.database.locks import hold
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.lobby import admission
from fairtable.lobby.actions.seating import NotOpen, editing, lock, own_seat, unseat
from fairtable.lobby.actions.starting import join
from fairtable.lobby.admission import usable_link
from fairtable.lobby.models import GuestLink, Visit
from fairtable.play import actions as play
from fairtable.play.moving import uptime
from fairtable.tables.models import Table, TableState
from fairtable.tables.queries import find

# Limit: Guest links | {GUEST_LINKS}, one for each table. Each lasts {LINK_LASTS}.
LINK_LASTS = timedelta(hours=24)
GUEST_LINKS = Rate(
    "guest_links",
    most=30,
    seconds=24 * 3600,
    refusal=gettext_lazy("You can make %(most)s guest links in %(period)s. Try again later."),
)
# Limit: New guests of one member | {NEW_GUESTS}
NEW_GUESTS = Rate(
    "new_guests",
    most=100,
    seconds=24 * 3600,
    refusal=gettext_lazy(
        "A member can invite %(most)s guests in %(period)s. Ask another player for a link."
    ),
)
# A refused name may be a member's, so trying many would find out who is in the club.
# Limit: Names tried with one member's guest links | {NAMES_TRIED}
NAMES_TRIED = Rate(
    "guest_names",
    most=120,
    seconds=3600,
    refusal=gettext_lazy(
        "This link takes %(most)s tries in %(period)s. Ask another player for a link."
    ),
)


@transaction.atomic
def guest_link(member: Member, table_id: str) -> GuestLink:
    """Asking again gives the same link, and its whole time again."""
    require(member, Audience.MEMBER)
    require_unsanctioned(locked(member))  # or a muted member could come back as their own guest
    admission.require_guests_allowed()
    with editing(table_id) as table:
        own_seat(member, table)
        now = timezone.now()
        table.guest_links.filter(expires_at__lte=now).delete()
        link = table.guest_links.filter(inviter=member).first()
        if link is None:
            GUEST_LINKS.spend(member.pk)
            link = GuestLink(table=table, inviter=member, secret=secrets.token_hex(12))
        link.expires_at = now + LINK_LASTS
        link.save()
    return link


def withdraw_guest_link(member: Member, table_id: str) -> None:
    with editing(table_id) as table:
        table.guest_links.filter(inviter=member).delete()


def seat_guest(secret: str, who: Member | str, *, by_program: bool = False) -> Visit:
    """`who` is the name that a newcomer typed, or a guest who has been here before."""
    link = usable_link(secret)
    uptime.now()  # it may write the heartbeat, which is locked before all else
    is_new = isinstance(who, str)
    if is_new:
        NAMES_TRIED.spend(link.inviter_id)
        NEW_GUESTS.require_unspent(link.inviter_id)
    with transaction.atomic():
        guest = create_guest(who) if isinstance(who, str) else locked_unless_deleted(who)
        table = lock(link.table_id)
        usable_link(secret)  # it may have been withdrawn before the table was locked
        if not table.seats.filter(member=guest).exists():
            table.visits.filter(guest=guest).delete()
        visit, _is_first = table.visits.get_or_create(
            guest=guest, defaults={"inviter": link.inviter}
        )
        join(guest, table.id, by_program=by_program)
    if is_new:
        NEW_GUESTS.note(link.inviter_id)
    return visit


def send_away(member: Member, table_id: str, guest_id: int) -> None:
    """Before, during or after the game. The link that they came by stops working."""
    visit = find(table_id).visits.filter(guest=guest_id, guest__is_guest=True).first()
    if visit is None:
        raise Refused("no_guest", _("This table has no such guest."), HTTPStatus.NOT_FOUND)
    with transaction.atomic():
        guest = locked(visit.guest)
        table = find(table_id, Table.objects.select_for_update(no_key=True))
        if member.pk not in (visit.inviter_id, table.administrator_id):
            message = _("Only whoever invited a guest, or the administrator, can send them away.")
            raise Refused("not_their_guest", message, HTTPStatus.FORBIDDEN)
        table.turned_away = sorted({*table.turned_away, guest.pk})
        table.save(update_fields=["turned_away"])
        table.guest_links.filter(inviter=visit.inviter_id).delete()
        change_access(guest)
        with suppress(NotOpen), editing(table_id) as table:
            for seat in table.seats.filter(member=guest):
                unseat(table, seat)
    play.remove_from_games(guest, only_at=table_id)


@transaction.atomic
def hand_games_to(member: Member, guest: Member) -> None:
    """For a guest whose account the owner had made ready. The guest's row is erased in its time."""
    hold(Member.with_guests.filter(pk__in=[member.pk, guest.pk]))
    if guest.seats.filter(table__state__in=[TableState.OPEN, TableState.PLAYING]).exists():
        message = _("You are still at a table as a guest. Join once that game is over.")
        raise Refused("still_playing", message)
    for rows in (guest.notes.all(), guest.seats.all()):
        rows.exclude(table__seats__member=member).update(member=member)
    guest.chat_lines.update(author=member)
    guest.visits.update(guest=member)
    guest.tokens.all().delete()
    change_access(guest)


def forget_old_guest_links() -> None:
    GuestLink.objects.filter(expires_at__lte=timezone.now()).delete()
