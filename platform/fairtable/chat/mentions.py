"""`@name` in a chat line tells that member, if they may read the line."""

import re

from django.urls import reverse

from accounts.models import Member
from accounts.queries import member_named
from fairtable.chat.events import LinePosted
from fairtable.chat.models import LOBBY, Line
from fairtable.chat.queries import is_shut_out
from fairtable.chat.reach import reaches
from fairtable.notifications.actions import notify
from fairtable.notifications.models import Kind
from games.messages import Message, say

MOST_MENTIONS = 5
# An @ inside a word belongs to an email address. A name ends at a space or at punctuation: `\w`
# alone would cut it at the vowel signs of many scripts.
_MENTION = re.compile(r"(?<![\w.@/])@((?:[\w-]|[^\x00-\xbf\u2010-\u206f\u3000-\u3002\s])+)")


def tell_the_mentioned(event: LinePosted) -> None:
    lines = Line.objects.filter(pk=event.line_id, is_hidden=False, text__contains="@")
    if line := lines.select_related("author", "table", "room").first():
        for member in _named_in(line.text):
            if _may_read(member, line) and reaches(line.author, member):
                _tell(member, line)


def _named_in(text: str) -> set[Member]:
    names = list(dict.fromkeys(_MENTION.findall(text)))[:MOST_MENTIONS]
    return {member for name in names if (member := member_named(name))}


def _may_read(member: Member, line: Line) -> bool:
    """A private table's link is its invitation, so a mention must not hand it out."""
    if is_shut_out(member, line.table):
        return False
    if line.table is None or not line.table.private:
        return True
    has_been_there = line.table.seats.filter(member=member).exists()
    has_been_there = has_been_there or line.table.chat_lines.filter(author=member).exists()
    return has_been_there and not member.is_suspended


def _tell(member: Member, line: Line) -> None:
    """Once, until the member has read it, however often the author repeats their name."""
    words: Message
    if line.table:
        url = line.table.get_absolute_url()
        words = say("%(name)s mentioned you at a table.", name=line.author.name)
    elif line.room:
        url = line.room.url
        words = say("%(name)s mentioned you in a chat.", name=line.author.name)
    else:
        url = reverse("chat_history", args=[LOBBY])
        words = say("%(name)s mentioned you in the lobby's chat.", name=line.author.name)
    unread = member.notifications.filter(is_read=False, kind=Kind.MENTION)
    if not unread.filter(sender=line.author, url=url).exists():
        notify(member, Kind.MENTION, words, url, sender=line.author)
