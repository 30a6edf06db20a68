from typing import Any

from accounts.models import Member
from fairtable.talk.conversations.queries import shown_to


def export(member: Member) -> list[dict[str, Any]]:
    """What they were shown, and all that they wrote, even if a moderator hid it."""
    theirs = (shown_to(member.pk) | member.sent_messages.all()).order_by("id")
    fields = theirs.values_list("sender__name", "recipient__name", "sent_at", "text")
    return [dict(zip(("from", "to", "sent_at", "text"), each, strict=True)) for each in fields]
