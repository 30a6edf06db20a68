from collections import Counter
from dataclasses import dataclass
from http import HTTPStatus

from django.db.models import Case, F, Max, Q, QuerySet, When
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import require_unsanctioned
from accounts.queries import account_named, existing_member
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.tables.models import Table, TableState
from fairtable.talk.blocks.models import Block
from fairtable.talk.blocks.queries import blocked_ids, require_may_write_to
from fairtable.talk.conversations.models import Message
from games.abilities import abilities_of

LATEST_SHOWN = 100
QUOTED_EACH_SIDE = 10


@dataclass(frozen=True)
class Conversation:
    other: Member
    latest: Message
    unread: int
    is_blocked: bool  # by the member, who is then not shown the latest words unasked


def page_with(other: Member) -> str:
    return reverse("conversation", args=[other.name])


def shown_to(member_id: int) -> QuerySet[Message]:
    """Newest first. A block stops new messages and hides none, so that they can be reported."""
    theirs = Message.objects.filter(Q(sender=member_id) | Q(recipient=member_id), is_hidden=False)
    return theirs.order_by("-id")


def ever_between(one: Member, other: Member) -> QuerySet[Message]:
    """Also those that a moderator hid."""
    return Message.objects.filter(Q(sender=one, recipient=other) | Q(sender=other, recipient=one))


def between(one: Member, other: Member) -> QuerySet[Message]:
    """Newest first."""
    return ever_between(one, other).filter(is_hidden=False).order_by("-id")


def correspondent(member: Member, name: str) -> Member:
    """What a member has written stays open to them, also to someone who has not joined."""
    other = account_named(name)
    if other and (other.has_joined or between(member, other).exists()):
        return other
    return existing_member(name, member)


def unread_by(member_id: int) -> QuerySet[Message]:
    blocked = Block.objects.filter(member=member_id).values("blocked")
    return unread_from_anyone(member_id).exclude(sender__in=blocked)


def unread_from_anyone(member_id: int) -> QuerySet[Message]:
    return Message.objects.filter(recipient=member_id, is_read=False, is_hidden=False)


@prepared
def latest_of_each_conversation(member_id: int) -> QuerySet[Message, int]:
    """The messages' ids, newest first."""
    other = Case(When(sender=member_id, then=F("recipient")), default=F("sender"))
    by_other = shown_to(member_id).values(other=other).annotate(latest=Max("id"))
    return by_other.order_by("-latest").values_list("latest", flat=True)


def conversations_ending_in(member: Member, message_ids: list[int]) -> list[Conversation]:
    unread, blocked = Counter(_senders_of_unread(member.pk)), blocked_ids(member)
    return [
        Conversation(other, message, unread[other.pk], other.pk in blocked)
        for message in _with_both_members(message_ids)
        for other in [message.recipient if message.sender_id == member.pk else message.sender]
    ]


@prepared
def _senders_of_unread(member_id: int) -> QuerySet[Message, int]:
    return unread_by(member_id).values_list("sender", flat=True)


@prepared
def _with_both_members(ids: list[int]) -> QuerySet[Message]:
    messages = Message.objects.filter(pk__in=ids).order_by("-id")
    return messages.select_related("sender__presence", "recipient__presence")


def why_silent(member: Member, other: Member) -> str | None:
    try:
        require_unsanctioned(member)
        require_may_write_privately(member, other)
    except Refused as refusal:
        return refusal.message
    return None


def require_may_write_privately(writer: Member, reader: Member) -> None:
    """Not to a partner, nor in a game whose rules say who may talk to whom, while it is played."""
    require_may_write_to(writer, reader)
    shared = writer.seats.filter(table__state=TableState.PLAYING, table__seats__member=reader)
    for own in shared.select_related("table"):
        table, theirs = own.table, own.table.seats.get(member=reader)
        if (own.occupied or theirs.occupied) and (own.is_partner_of(theirs) or _rules_talk(table)):
            message = _(
                "You and %(name)s are in a game of %(game)s. Until it is over, talk at its table."
            )
            named = {"name": reader.name, "game": table.about.name}
            raise Refused("same_game", message % named, HTTPStatus.FORBIDDEN)


def _rules_talk(table: Table) -> bool:
    abilities = abilities_of(table.rules) if table.has_rules else None
    return abilities is not None and (abilities.has_secret_sides or abilities.has_channels)
