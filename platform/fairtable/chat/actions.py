from datetime import timedelta
from http import HTTPStatus

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.right_to_write import require_right_to_write
from fairtable.background import events
from fairtable.chat import queries
from fairtable.chat.events import LinePosted
from fairtable.chat.models import LONGEST_LINE, Line, Mute
from fairtable.core.limits.rates import Rate
from fairtable.core.news import live
from fairtable.core.refused import Refused
from fairtable.core.texts import checked
from fairtable.matches.queries import find

LINES = Rate(
    "chat",
    most=10,
    seconds=10,
    refusal=gettext_lazy("You can send 10 lines in 10 seconds. Wait a moment, then send it again."),
)
LOBBY_LINES_KEPT_FOR = timedelta(days=30)
MOST_MUTES = 1000


def post_line(member: Member, table_id: str | None, text: str) -> Line:
    """At a table, or in the lobby when there is none."""
    require_right_to_write(member)
    table = None if table_id is None else find(table_id)
    if reason := queries.why_silent(member, table):
        raise Refused("spectator", reason, HTTPStatus.FORBIDDEN)
    text = checked(text, LONGEST_LINE)
    LINES.spend(member.pk)
    with transaction.atomic():
        line = Line.objects.create(table=table, author=member, text=text)
        events.record(LinePosted(line.pk))
    deaf = list(Mute.objects.filter(muted=member).values_list("member", flat=True))
    news = {"line": {"id": line.pk, "name": member.name, "text": text}, "not_for": deaf}
    live.publish(queries.topic(table_id), news=news)
    return line


def set_hidden(line: Line, is_hidden: bool) -> None:
    line.is_hidden = is_hidden
    line.save(update_fields=["is_hidden"])
    live.publish(queries.topic(line.table_id))


@transaction.atomic
def mute(member: Member, other: Member) -> None:
    if other == member:
        raise Refused("yourself", _("You cannot mute yourself."), HTTPStatus.BAD_REQUEST)
    if member.mutes.exclude(muted=other).count() >= MOST_MUTES:
        message = _("You can mute %(most)s members. Unmute someone first.")
        raise Refused("too_many", message % {"most": MOST_MUTES})
    Mute.objects.get_or_create(member=member, muted=other)
    live.publish(live.member_topic(member.pk))


def unmute(member: Member, other: Member) -> None:
    member.mutes.filter(muted=other).delete()
    live.publish(live.member_topic(member.pk))


def forget_old_lobby_lines() -> None:
    Line.objects.filter(table=None, said_at__lt=timezone.now() - LOBBY_LINES_KEPT_FOR).delete()


def forget(member: Member) -> None:
    """For a deleted account. A report keeps its own copy of the lines that it is about."""
    member.chat_lines.all().delete()
    Mute.objects.filter(Q(member=member) | Q(muted=member)).delete()
