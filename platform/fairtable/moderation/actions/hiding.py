"""Any moderator takes a chat line or a post down at once, with no case. It is logged."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.actions.changes import locked
from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.refused import Refused
from fairtable.moderation.actions import audit
from fairtable.moderation.evidence import BUG_BOARD
from fairtable.moderation.models import Deed, Kind, Measure
from fairtable.moderation.queries import recusal
from fairtable.moderation.queries.words import is_hidden_by_a_click, name_in_the_log
from fairtable.notifications.actions import notify
from fairtable.notifications.models import Kind as Notice
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.bugs.models import Post
from fairtable.talk.chat import actions as chat
from fairtable.talk.chat.models import Line
from games.messages import say


@transaction.atomic
def set_hidden(moderator: Member, words: Line | Post, is_hidden: bool) -> None:
    require(moderator, Audience.MODERATOR)
    author = locked(words.author)
    words.refresh_from_db(fields=["is_hidden"])
    # What only a sanction hid is hidden once more, so that it stays down after an appeal.
    is_done = is_hidden_by_a_click(words) if is_hidden else not words.is_hidden
    if is_done:
        return
    room = words.place if isinstance(words, Line) else BUG_BOARD
    if not is_hidden:
        recusal.require_may_read(moderator, author.pk)
        _require_no_sanction(author, [room, words.pk])
    if isinstance(words, Line):
        chat.set_hidden(words, is_hidden)
    else:
        bugs.set_hidden(words, is_hidden)
    deed = Deed.HID if is_hidden else Deed.SHOWED
    audit.record(deed, moderator, member=author, details=[name_in_the_log(words)])
    if author != moderator:
        said = (
            say("A moderator has hidden something that you wrote. It is not a sanction.")
            if is_hidden
            else say("What a moderator hid of yours is shown again.")
        )
        notify(author, Notice.SANCTION, said, reverse("help_topic", args=["conduct"]))


def _require_no_sanction(author: Member, key: list[object]) -> None:
    hidings = Measure.objects.in_force().filter(sanction__member=author, kind=Kind.HIDE)
    if any(key in (measure.receipt or ()) for measure in hidings):
        raise Refused("sanctioned", _("A sanction hid this, so only an appeal can bring it back."))
