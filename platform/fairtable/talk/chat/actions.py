from collections.abc import Iterable
from datetime import timedelta
from http import HTTPStatus

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actions import locked_unless_deleted
from accounts.models import Member
from accounts.permissions import require_right_to_write
from fairtable.foundation.background import events
from fairtable.foundation.database.locks import hold
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import checked
from fairtable.tables import channels
from fairtable.tables.models import Table
from fairtable.talk.chat import queries
from fairtable.talk.chat.events import LinePosted
from fairtable.talk.chat.mentions import mark_mentions_read, take_back_mentions
from fairtable.talk.chat.models import LONGEST_LINE, NO_SEAT, ROOM_PREFIX, Line, Room
from games.contract import TABLE_CHAT
from games.messages import say, to_json

# Limit: Chat lines | {LINES}, of {LONGEST_LINE} characters
LINES = Rate(
    "chat",
    most=10,
    seconds=10,
    refusal=gettext_lazy(
        "You can send %(most)s lines in %(period)s. Wait a moment, then send it again."
    ),
)
LOBBY_LINES_KEPT_FOR = timedelta(days=30)


def open_room(key: str, url: str) -> Room:
    return Room.objects.create(id=ROOM_PREFIX + key, url=url)


def post_line(member: Member, place: str | None, text: str, channel: str | None = None) -> Line:
    """At a table, in a room, or in the lobby when no place is given."""
    require_right_to_write(member)
    table, room = queries.table_and_room(place)
    if reason := queries.why_silent(member, table):
        raise Refused("spectator", reason, HTTPStatus.FORBIDDEN)
    text = checked(text, LONGEST_LINE)
    LINES.spend(member.pk)
    with transaction.atomic():
        locked_unless_deleted(member)
        if table:  # as it is now: a move may just have closed the channel
            (table,) = hold(Table.objects.filter(pk=table.pk))
        line = Line(table=table, room=room, author=member, text=text)
        if queries.is_spectator(member, table):
            _put_among_spectators(line, channel)
        else:
            _put_in_channel(line, TABLE_CHAT if channel is None else channel)
        mark_mentions_read(member, _post(line))
    return line


def _put_among_spectators(line: Line, key: str | None) -> None:
    if key not in (None, channels.SPECTATORS):
        message = _("Until the game is over, you can write only to the other spectators.")
        raise Refused("spectator", message, HTTPStatus.FORBIDDEN)
    line.channel, line.channel_label = channels.SPECTATORS, to_json(say("Spectators"))
    line.readers = NO_SEAT


def _put_in_channel(line: Line, key: str) -> None:
    open_now = channels.open_at(line.table) if line.table else ()
    seat = line.table.seats.get(member=line.author).number if line.table and open_now else None
    if key not in channels.keys_for(seat, open_now):
        # The same words whether or not there is such a channel, which may be a secret.
        raise Refused("channel", _("You cannot write in that chat now."), HTTPStatus.FORBIDDEN)
    if key != TABLE_CHAT:
        channel = next(each for each in open_now if each.key == key)
        line.channel, line.channel_label = key, channel.label
        line.readers = sum(1 << reader for reader in channel.readers)


@transaction.atomic
def post_to_tables(member: Member, room: Room, table_ids: Iterable[str], text: str) -> Line:
    """For whoever runs those games, and may write there without a seat. Gives the room's line."""
    require_right_to_write(member)
    text = checked(text, LONGEST_LINE)
    LINES.spend(member.pk)
    for table in hold(Table.objects.filter(pk__in=table_ids)):
        _post(Line(table=table, author=member, text=text))
    return _post(Line(room=room, author=member, text=text))


def _post(line: Line) -> Line:
    """In a transaction that holds the line's table, so that the feed finds lines in order."""
    line.save()
    events.record(LinePosted(line.pk))
    # Every page looks again after a whisper, so that those who read it do not stand out.
    pages = [] if line.is_for_spectators else [queries.topic(line.place)]
    live.publish(*pages, *([queries.feed_topic(line.table_id)] if line.table_id else []))
    return line


def mark_read(member: Member, table: Table, line_id: int) -> None:
    if not table.seats.filter(member=member).exists():
        raise Refused("not_seated", _("You have no seat at this table."), HTTPStatus.FORBIDDEN)
    if line := table.chat_lines.filter(pk__lte=line_id).last():
        member.read_marks.get_or_create(table=table, defaults={"line_id": line.pk})
        member.read_marks.filter(table=table, line_id__lt=line.pk).update(line_id=line.pk)
        if not queries.unread_line_ids(member, table):
            mark_mentions_read(member, line)


def set_hidden(line: Line, is_hidden: bool) -> None:
    line.is_hidden = is_hidden
    line.save(update_fields=["is_hidden"])
    if is_hidden:
        take_back_mentions(line)
    live.publish(queries.topic(line.place))


def forget_old_lobby_lines() -> None:
    queries.said_in(None).filter(said_at__lt=timezone.now() - LOBBY_LINES_KEPT_FOR).delete()


def forget(member: Member) -> None:
    """For a deleted account. A report keeps its own copy of the lines that it is about."""
    member.chat_lines.all().delete()
    member.read_marks.all().delete()
