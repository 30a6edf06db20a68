from collections import Counter
from dataclasses import dataclass
from http import HTTPStatus

from django.db.models import Case, F, Max, Q, QuerySet, When
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.queries import account_named, existing_member
from accounts.right_to_write import require_unsanctioned
from fairtable.foundation.refused import Refused
from fairtable.talk.blocks.models import Block
from fairtable.talk.blocks.queries import blocked_ids
from fairtable.talk.chat.reach import require_may_write_privately
from fairtable.talk.conversations.models import Message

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


def shown_to(member: Member) -> QuerySet[Message]:
    """Newest first. A block stops new messages and hides none, so that they can be reported."""
    theirs = Message.objects.filter(Q(sender=member) | Q(recipient=member), is_hidden=False)
    return theirs.order_by("-id")


def between(member: Member, other: Member) -> QuerySet[Message]:
    """As `member` sees it, newest first."""
    return shown_to(member).filter(_pair(member.pk, other.pk))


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


def latest_of_each_conversation(member: Member) -> list[int]:
    """The messages' ids, newest first."""
    other = Case(When(sender=member, then=F("recipient")), default=F("sender"))
    by_other = shown_to(member).values(other=other).annotate(latest=Max("id"))
    return list(by_other.order_by("-latest").values_list("latest", flat=True))


def conversations_ending_in(member: Member, message_ids: list[int]) -> list[Conversation]:
    unread = Counter(unread_by(member.pk).values_list("sender", flat=True))
    blocked = blocked_ids(member)
    latest = Message.objects.filter(pk__in=message_ids).order_by("-id")
    found = []
    for message in latest.select_related("sender__presence", "recipient__presence"):
        other = message.recipient if message.sender == member else message.sender
        found.append(Conversation(other, message, unread[other.pk], other.pk in blocked))
    return found


def have_written(member: Member, other: Member) -> bool:
    return Message.objects.filter(_pair(member.pk, other.pk)).exists()


def why_silent(member: Member, other: Member) -> str | None:
    try:
        require_unsanctioned(member)
        require_may_write_privately(member, other)
    except Refused as refusal:
        return refusal.message
    return None


def received_message(member: Member, message_id: int) -> Message:
    message = member.received_messages.filter(pk=message_id).first()
    if message is None:
        raise Refused("no_message", _("That message no longer exists."), HTTPStatus.NOT_FOUND)
    return message


def messages_around(message: Message) -> list[Message]:
    """The message in its context, oldest first."""
    pair = Message.objects.filter(_pair(message.sender_id, message.recipient_id))
    before = pair.filter(pk__lt=message.pk).order_by("-id")[:QUOTED_EACH_SIDE]
    after = pair.filter(pk__gt=message.pk).order_by("id")[:QUOTED_EACH_SIDE]
    return [*reversed(before), message, *after]


def _pair(one: int, other: int) -> Q:
    return Q(sender=one, recipient=other) | Q(sender=other, recipient=one)
