"""Invitations, and the rematch, which invites the same people on the same terms."""

from contextlib import suppress
from http import HTTPStatus

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.permissions import Audience
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.lobby import admission, queries
from fairtable.lobby.actions.companions import bring_to_rematch
from fairtable.lobby.actions.opening import open_table, request_for_the_same
from fairtable.lobby.actions.seating import (
    NotOpen,
    editing,
    own_seat,
    require_free_seat,
    seat_computer,
)
from fairtable.lobby.actions.starting import join, start_if_full
from fairtable.lobby.models import GuestLink, Invitation, Rematch, VoiceCall
from fairtable.notifications.actions import mark_read, notify
from fairtable.notifications.models import Kind
from fairtable.tables.models import Origin, Table, TableState
from fairtable.tables.queries import find
from games.messages import Message, say

# Limit: Invitations and rematches | {INVITATIONS}
INVITATIONS = Rate(
    "invitations",
    most=40,
    seconds=600,
    refusal=gettext_lazy("You can send %(most)s invitations in %(period)s. Wait a little."),
)


def invite(host: Member, table_id: str, guest: Member) -> None:
    """Anyone seated may invite. A member is told once for a table, however often they are asked."""
    with editing(table_id) as table:
        own_seat(host, table)
        if table.seats.filter(member=guest).exists():
            raise Refused("seated", _("%(name)s is already at this table.") % {"name": guest.name})
        if table.invitations.filter(guest=guest, is_declined=True).exists():
            message = _("%(name)s has declined this table, and is not asked again.")
            raise Refused("declined", message % {"name": guest.name})
        require_free_seat(table)
        if not _may_sit(guest, table):
            message = _("%(name)s cannot join this table.") % {"name": guest.name}
            raise Refused("not_for_them", message, HTTPStatus.FORBIDDEN)
        INVITATIONS.spend(host.pk)
        words = say("%(name)s invites you to play %(game)s.", name=host.name, game=table.about.name)
        _send(host, table, guest, words, table.get_absolute_url())


def decline_invitation(guest: Member, table_id: str) -> None:
    if invitation := queries.invitations_for(guest).filter(table=table_id).first():
        with suppress(NotOpen), editing(table_id) as table:
            table.invitations.filter(guest=guest).update(is_declined=True)
        mark_read(guest, kind=Kind.INVITATION, sender=invitation.host_id)


def forget(member: Member) -> None:
    """For a deleted account."""
    Invitation.objects.filter(Q(host=member) | Q(guest=member)).delete()
    member.interests.all().delete()
    member.voice_calls.all().delete()
    GuestLink.objects.filter(inviter=member).delete()


def _may_sit(guest: Member, table: Table) -> bool:
    why_not = admission.why_not_welcome(guest, table, Audience.MEMBER_OR_GUEST)
    return not why_not and guest.deleted_at is None


def _send(host: Member, table: Table, guest: Member, words: Message, url: str) -> None:
    _invitation, is_new = table.invitations.get_or_create(guest=guest, defaults={"host": host})
    if is_new and queries.invitations_for(guest).filter(table=table).exists():
        notify(guest, Kind.INVITATION, words, url, sender=host)


def rematch(member: Member, table_id: str) -> Table:
    """The first to ask opens a private table, and the others join it. It starts when full."""
    with transaction.atomic():
        admission.require_room_for_another_table(member)  # members are locked before tables
        previous = find(table_id, Table.objects.select_for_update(no_key=True))
        if not previous.is_over:
            raise Refused("not_over", _("This game is not over yet."))
        if not previous.seats.filter(member=member).exists():
            message = _("Only this game's players can ask for a rematch.")
            raise Refused("not_seated", message, HTTPStatus.FORBIDDEN)
        table = queries.rematch_of(previous, member)
        if table is None:
            if member.is_guest:
                raise Refused("no_rematch", _("A member must ask for the rematch first."))
            if reason := queries.why_no_rematch(previous, member):
                raise Refused("no_rematch", reason)
            table = _open_again(member, previous)
    return accept_invitation(member, table.id) if table.state == TableState.OPEN else table


def accept_invitation(guest: Member, table_id: str) -> Table:
    hosts = list(guest.invitations.filter(table=table_id).values_list("host", flat=True))
    table = join(guest, table_id)
    mark_read(guest, kind=Kind.INVITATION, sender__in=hosts)
    if table.origin != Origin.REMATCH:
        return table
    bring_to_rematch(guest, table_id)
    return start_if_full(guest, table)


def _open_again(member: Member, previous: Table) -> Table:
    INVITATIONS.spend(member.pk)
    everyone = previous.seats.select_related("member")
    seats = [s for s in everyone if not (s.is_guests and s.member_id in previous.turned_away)]
    size = next(size for size in previous.about.players if size >= len(seats))
    request = request_for_the_same(previous, size)
    words = say(
        "%(name)s asks for a rematch of %(game)s.", name=member.name, game=previous.about.name
    )
    result_page = reverse("table_result", args=[previous.id])
    with editing(open_table(member, request, origin=Origin.REMATCH).id) as table:
        Rematch.objects.update_or_create(previous=previous, defaults={"table": table})
        for seat in seats:
            if seat.is_computer:
                seat_computer(table, seat.computer_level)
            elif seat.member and seat.member != member and _may_sit(seat.member, table):
                _send(member, table, seat.member, words, result_page)
        for visit in previous.visits.filter(guest__seats__table=previous, guest__is_guest=True):
            table.visits.create(guest_id=visit.guest_id, inviter_id=visit.inviter_id)
        for call in VoiceCall.objects.filter(table=previous):
            VoiceCall.objects.create(table=table, member_id=call.member_id, link=call.link)
    return table
