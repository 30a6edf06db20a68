"""What takes words down: a sanction, any moderator's click with no case, or both."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.actions import locked
from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.refused import Refused
from fairtable.moderation.actions import audit
from fairtable.moderation.evidence import BUG_BOARD, PRIVATE, TYPED
from fairtable.moderation.models import AuditEntry, Deed, Kind, Measure
from fairtable.moderation.queries import recusal
from fairtable.notifications.actions import notify
from fairtable.notifications.models import Kind as Notice
from fairtable.tables import typed_words
from fairtable.tables.models import Seat
from fairtable.tables.moves import standing_moves
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.bugs.models import Post
from fairtable.talk.chat import actions as chat
from fairtable.talk.chat.models import Line
from fairtable.talk.conversations import actions as conversations
from fairtable.talk.conversations.models import Message as PrivateMessage
from games.messages import Message, say, to_json


@transaction.atomic
def set_hidden(moderator: Member, words: Line | Post, is_hidden: bool) -> None:
    """By a click, which is logged."""
    require(moderator, Audience.MODERATOR)
    author = locked(words.author)
    words.refresh_from_db(fields=["is_hidden"])
    # What only a sanction hid is hidden once more, so that it stays down after an appeal.
    is_done = _is_hidden_by_a_click(words) if is_hidden else not words.is_hidden
    if is_done:
        return
    if not is_hidden:
        recusal.require_may_read(moderator, author.pk)
        room = words.place if isinstance(words, Line) else BUG_BOARD
        if [room, words.pk] in hidden_by_sanctions(author):
            message = _("A sanction hid this, so only an appeal can bring it back.")
            raise Refused("sanctioned", message)
    if isinstance(words, Line):
        chat.set_hidden(words, is_hidden)
    else:
        bugs.set_hidden(words, is_hidden)
    deed = Deed.HID if is_hidden else Deed.SHOWED
    audit.record(deed, moderator, member=author, details=[_name_in_the_log(words)])
    if author != moderator:
        said = (
            say("A moderator has hidden something that you wrote. It is not a sanction.")
            if is_hidden
            else say("What a moderator hid of yours is shown again.")
        )
        notify(author, Notice.SANCTION, said, reverse("help_topic", args=["conduct"]))


def set_quotes_hidden(quoted: Iterable[Any], is_hidden: bool) -> None:
    """By a sanction. Each line, post, message or typed move is given as its room and its id."""
    for room, number in quoted:
        if room.startswith(TYPED):  # all that the seat typed in that game
            table_id = room.removeprefix(TYPED)
            mover = standing_moves().filter(table=table_id, version=number).values("seat")
            seats = Seat.objects.filter(table=table_id, number__in=mover, member__deleted_at=None)
            typed_words.set_hidden(seats, is_hidden)
        elif room.startswith(PRIVATE):
            if message := PrivateMessage.objects.filter(pk=number).first():
                conversations.set_hidden(message, is_hidden)
        elif room == BUG_BOARD:
            if post := Post.objects.filter(pk=number).first():
                bugs.set_hidden(post, is_hidden or _is_hidden_by_a_click(post))
        elif line := Line.objects.filter(pk=number).first():
            chat.set_hidden(line, is_hidden or _is_hidden_by_a_click(line))


def hidden_by_sanctions(author: Member) -> list[Any]:
    hidings = Measure.objects.against(author, Kind.HIDE)
    return [words for measure in hidings for words in measure.receipt or ()]


def _name_in_the_log(words: Line | Post) -> Message:
    if isinstance(words, Line):
        return say("Chat line %(number)s", number=str(words.pk))
    return say("Post %(number)s", number=str(words.pk))


def _is_hidden_by_a_click(words: Line | Post) -> bool:
    """The audit log says so, since it has each such click and can lose none."""
    clicks = AuditEntry.objects.filter(member=words.author_id, deed__in=[Deed.HID, Deed.SHOWED])
    about_them = to_json([_name_in_the_log(words)])
    deeds = [click.deed for click in clicks.order_by("id") if click.details == about_them]
    return deeds[-1:] == [Deed.HID]
