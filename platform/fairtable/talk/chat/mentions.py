"""`@name` in a chat line tells that member, if they may read the line."""

import re

from django.urls import reverse

from accounts.models import Member
from accounts.queries import member_named
from fairtable.notifications.actions import mark_read, notify, take_back
from fairtable.notifications.models import Kind
from fairtable.talk.blocks.queries import reaches
from fairtable.talk.chat.events import LinePosted
from fairtable.talk.chat.models import LOBBY, Line
from fairtable.talk.chat.queries import is_shut_out, said_in
from games.messages import say

# Limit: Members mentioned in a line | {MOST_MENTIONS} | The others are not told
MOST_MENTIONS = 5
# An @ inside a word belongs to an email address. A name ends at a space or at punctuation: `\w`
# alone would cut it at the vowel signs of many scripts.
_MENTION = re.compile(r"(?<![\w.@/])@((?:[\w-]|[^\x00-\xbf\u2010-\u206f\u3000-\u3002\s])+)")


def tell_the_mentioned(event: LinePosted) -> None:
    # A line in a game's channel rings no bell, which would show who is in that channel.
    lines = Line.objects.filter(pk=event.line_id, is_hidden=False, channel="", text__contains="@")
    if line := lines.select_related("author", "table", "room").first():
        for member in _named_in(line.text):
            is_heard = _may_read(member, line) and reaches(line.author, member)
            answers = said_in(line.place).filter(author=member, pk__gt=line.pk)
            if is_heard and not answers.exists():
                _tell(member, line)


def _named_in(text: str) -> set[Member]:
    names = list(dict.fromkeys(_MENTION.findall(text)))[:MOST_MENTIONS]
    return {member for name in names if (member := member_named(name))}


def _may_read(member: Member, line: Line) -> bool:
    """A private table's link is its invitation, so a mention must not hand it out."""
    if is_shut_out(member, line.table):
        return False
    # A guest reaches nobody beyond their table.
    if line.table is None or not (line.table.private or line.author.is_guest):
        return True
    has_been_there = line.table.seats.filter(member=member).exists()
    has_been_there = has_been_there or line.table.chat_lines.filter(author=member).exists()
    return has_been_there and not member.is_suspended


def mark_mentions_read(member: Member, line: Line) -> None:
    """Those in the chat of this line, which the member has written or read."""
    mark_read(member, kind=Kind.MENTION, url=_page_of(line))


def take_back_mentions(line: Line) -> None:
    for member in _named_in(line.text):
        unread = {"kind": Kind.MENTION, "is_read": False}
        take_back(member.pk, sender=line.author_id, url=_page_of(line), **unread)


def _page_of(line: Line) -> str:
    if line.table:
        return line.table.get_absolute_url()
    return line.room.url if line.room else reverse("chat_history", args=[LOBBY])


def _tell(member: Member, line: Line) -> None:
    """Once, until the member has read it, however often the author repeats their name."""
    if line.table:
        words = say("%(name)s mentioned you at a table.", name=line.author.name)
    elif line.room:
        words = say("%(name)s mentioned you in a chat.", name=line.author.name)
    else:
        words = say("%(name)s mentioned you in the lobby's chat.", name=line.author.name)
    notify(member, Kind.MENTION, words, _page_of(line), sender=line.author, unless_unread=True)
