from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.permissions import require_right_to_write
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.news import live
from fairtable.foundation.texts import checked
from fairtable.notifications import actions as notifications
from fairtable.notifications.models import Kind
from fairtable.talk.blocks.queries import hold_both
from fairtable.talk.conversations import queries
from fairtable.talk.conversations.models import LONGEST_MESSAGE, Message
from games.messages import say

# Limit: Private messages | {MESSAGES}, of {LONGEST_MESSAGE} characters
MESSAGES = Rate(
    "messages",
    most=30,
    seconds=60,
    refusal=_("You can send %(most)s messages in %(period)s. Wait a moment, then send it again."),
)
# Limit: Conversations started | {NEW_CONVERSATIONS}, except for moderators
NEW_CONVERSATIONS = Rate(
    "new_conversations",
    most=20,
    seconds=3600,
    refusal=_("You can start %(most)s conversations in %(period)s. Try again later."),
)


def send(sender: Member, recipient: Member, text: str) -> Message:
    require_right_to_write(sender)
    queries.require_may_write_privately(sender, recipient)
    text = checked(text, LONGEST_MESSAGE)
    MESSAGES.spend(sender.pk)
    if not sender.can_moderate and not queries.ever_between(sender, recipient).exists():
        NEW_CONVERSATIONS.spend(sender.pk)
    with transaction.atomic():
        hold_both(sender, recipient)
        message = Message.objects.create(sender=sender, recipient=recipient, text=text)
        live.publish(live.member_topic(sender.pk), live.member_topic(recipient.pk))
        # It never quotes the message, so no mail or push does.
        words, page = (
            say("%(name)s sent you a message.", name=sender.name),
            queries.page_with(sender),
        )
        notifications.notify(
            recipient, Kind.MESSAGE, words, page, sender=sender, unless_unread=True
        )
    return message


def mark_read(member: Member, other: Member, up_to: int) -> None:
    """A message that came after the one with the id `up_to` has not been seen, and stays unread."""
    unread = queries.unread_from_anyone(member.pk).filter(sender=other)
    if unread.filter(pk__lte=up_to).exists():  # even an empty update takes SQLite's write lock
        unread.filter(pk__lte=up_to).update(is_read=True)
        live.publish(live.member_topic(member.pk))
    if not unread.exists():
        notifications.mark_read(member, kind=Kind.MESSAGE, sender=other)


def set_hidden(message: Message, is_hidden: bool) -> None:
    message.is_hidden = is_hidden
    message.save(update_fields=["is_hidden"])
    live.publish(live.member_topic(message.sender_id), live.member_topic(message.recipient_id))


def forget(member: Member) -> None:
    """For a deleted account. What others wrote to it is theirs, and stays.

    A report keeps its own copy of the messages that it is about.
    """
    member.sent_messages.all().delete()
