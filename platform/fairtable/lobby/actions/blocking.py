"""One Block: neither member reads the other, and they play together only if the blocker agrees."""

from contextlib import suppress
from http import HTTPStatus

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.actions import locked
from accounts.models import Member
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions.seating import remove_seat
from fairtable.notifications.actions import take_back
from fairtable.notifications.models import Kind
from fairtable.tables import typed_words
from fairtable.tables.models import TableState
from fairtable.tables.queries import occupied_seats
from fairtable.talk.blocks.models import Block
from fairtable.talk.friends import actions as friends

# Limit: Members blocked | {MOST_BLOCKED}
MOST_BLOCKED = 500
_ASKS_FOR_AN_ANSWER = (Kind.INVITATION, Kind.FRIEND_REQUEST, Kind.MESSAGE, Kind.MENTION)


def block(member: Member, other: Member) -> None:
    if member == other:
        raise Refused("yourself", _("You cannot block yourself."), HTTPStatus.BAD_REQUEST)
    with transaction.atomic():
        friends.unfriend(member, other)  # it locks both members, in the order that others do
        if member.blocks.exclude(blocked=other).count() >= MOST_BLOCKED:
            message = _("You can block %(most)s members. Unblock someone first.")
            raise Refused("too_many", message % {"most": MOST_BLOCKED})
        Block.objects.get_or_create(member=member, blocked=other)
        take_back(member.pk, sender=other, kind__in=_ASKS_FOR_AN_ANSWER)
    waiting = occupied_seats(other).filter(table__state=TableState.OPEN)
    for seat in waiting.filter(table__administrator=member):
        with suppress(Refused):  # the game has just begun, or they have just left
            remove_seat(member, seat.table_id, seat.pk)
    _redraw(member, other)


@transaction.atomic
def unblock(member: Member, other: Member) -> None:
    locked(member).blocks.filter(blocked=other).delete()
    _redraw(member, other)


def forget(member: Member) -> None:
    """For a deleted account."""
    Block.objects.filter(Q(member=member) | Q(blocked=member)).delete()


def _redraw(member: Member, other: Member) -> None:
    waiting = occupied_seats(member).filter(table__state=TableState.OPEN)
    tables = map(live.table_topic, waiting.values_list("table", flat=True))
    playing = occupied_seats(other).filter(table__state=TableState.PLAYING)
    words = map(typed_words.topic, playing.values_list("table", flat=True))
    live.publish(live.member_topic(member.pk), *tables, *words)
