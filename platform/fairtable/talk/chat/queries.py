"""Where a line is said, and who may read and write there."""

from datetime import datetime
from http import HTTPStatus
from itertools import takewhile

from django.db.models import Exists, F, Func, IntegerField, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.tables.models import Seat, Table, TableState
from fairtable.tables.queries import find, require_unspoilt, require_visible
from fairtable.talk.blocks.models import Block
from fairtable.talk.blocks.queries import cut_off_from, has_blocked, written_behind_a_block
from fairtable.talk.chat.models import LOBBY, NO_SEAT, ROOM_PREFIX, Line, Room

LINES_SHOWN = 50
MOST_UNREAD_COUNTED = 99


def topic(place: str | None) -> str:
    """A place is a table's id, a room's, or the lobby, for which None may stand."""
    return f"chat:{place or LOBBY}"


def feed_topic(table_id: str) -> str:
    """No page can watch it, since when a line comes in a channel is a secret too."""
    return f"chat-feed:{table_id}"


def table_and_room(place: str | None) -> tuple[Table | None, Room | None]:
    if place is None or place == LOBBY:
        return None, None
    room = Room.objects.filter(id=place).first() if place.startswith(ROOM_PREFIX) else None
    return (None, room) if room else (find(place), None)


def said_in(place: str | None) -> QuerySet[Line]:
    return _said_in(*_table_and_room_ids(place))


def _table_and_room_ids(place: str | None) -> tuple[str | None, str | None]:
    if place is None or place == LOBBY:
        return None, None
    return (None, place) if place.startswith(ROOM_PREFIX) else (place, None)


def _said_in(table_id: str | None, room_id: str | None) -> QuerySet[Line]:
    if table_id is not None:
        return Line.objects.filter(table=table_id)
    if room_id is not None:
        return Line.objects.filter(room=room_id)
    return Line.objects.filter(table=None, room=None)


def history(
    place: str | None, reader: Member | None, *, with_hidden: bool = False
) -> QuerySet[Line]:
    """What this reader is shown, newest first."""
    lines = _shown(said_in(place), reader.pk if reader else None, with_hidden=with_hidden)
    return lines.select_related("author__presence")


def latest_lines(place: str, reader: Member | None) -> list[tuple[int, int, datetime]]:
    """Of `history`, the id, author and time of each that a panel shows, and of one more."""
    return _latest_lines(*_table_and_room_ids(place), reader.pk if reader else None)


@prepared
def _latest_lines(
    table_id: str | None, room_id: str | None, reader_id: int | None
) -> QuerySet[Line, tuple[int, int, datetime]]:
    lines = _shown(_said_in(table_id, room_id), reader_id, with_hidden=False)
    return lines.values_list("pk", "author", "said_at")[: LINES_SHOWN + 1]


def _shown(lines: QuerySet[Line], reader_id: int | None, *, with_hidden: bool) -> QuerySet[Line]:
    lines = lines.filter(in_earshot_of(reader_id)).order_by("-id")
    if reader_id is not None:
        lines = lines.exclude(author__in=Block.objects.filter(member=reader_id).values("blocked"))
        # Moderators read those who block them, or a spammer could keep out of their sight.
        if not with_hidden:
            lines = lines.exclude(written_behind_a_block(reader_id, "said_at"))
    return lines if with_hidden else lines.filter(is_hidden=False)


def is_shut_out(member: Member | None, table: Table | None) -> bool:
    """Whether the table's administrator removed them. They then neither read nor write there."""
    return member is not None and table is not None and member.pk in table.turned_away


def unread_line_ids(member: Member, table: Table) -> list[int]:
    """The latest of what others wrote after the member last read the chat, or wrote in it."""
    read = member.read_marks.filter(table=table).values_list("line_id", flat=True).first()
    lines = history(table.id, member).filter(pk__gt=read or 0).values_list("pk", "author")
    by_others = takewhile(lambda line: line[1] != member.pk, lines[:MOST_UNREAD_COUNTED])
    return [line_id for line_id, _author in by_others]


def visible_line(line_id: int, viewer: Member, table_id: str | None = None) -> Line:
    """A line that the member may read.

    Line ids can be guessed, so at a private table they must have a seat or know the table's id.
    """
    heard = Line.objects.filter(in_earshot_of(viewer.pk)).select_related("author", "table")
    if not viewer.can_moderate:
        heard = heard.exclude(written_behind_a_block(viewer.pk, "said_at"))
    line = heard.filter(pk=line_id).first()
    if line and line.table and line.table.private and line.table_id != table_id:
        line = line if line.table.seats.filter(member=viewer).exists() else None
    if line is None or is_shut_out(viewer, line.table):
        raise Refused("no_line", _("That chat line no longer exists."), HTTPStatus.NOT_FOUND)
    require_visible(private=bool(line.table and line.table.private), viewer=viewer)
    if line.table:
        require_unspoilt(line.table, viewer)
    return line


def is_spectator(member: Member, table: Table | None) -> bool:
    if table is None or table.state != TableState.PLAYING:
        return False
    return not table.seats.filter(member=member).exists()


def why_silent(member: Member, table: Table | None) -> str | None:
    """Why the member may not write here, if so.

    A player who has left a game could give away the hand that they held, and may yet return.
    """
    if is_shut_out(member, table):
        return _("You were removed from this table, so its chat is closed to you.")
    if table and _is_blocked_at(member, table):
        return _("You cannot write at this table.")
    if table is None or table.state != TableState.PLAYING:
        return None
    if table.seats.filter(member=member).exclude(departure="").exists():
        return _("You have gone from this game, so you cannot write here until it is over.")
    return None


def in_earshot_of(reader_id: int | None) -> Q:
    """Picks all lines but those of a game's channels that the reader was not in.

    A visitor does not read the spectators, or a player would only have to sign out.
    """
    still_played = Table.objects.filter(pk=OuterRef("table"), state=TableState.PLAYING)
    heard = Q(readers=None) | Q(~Exists(still_played))
    if reader_id is None:
        return heard
    own = Seat.objects.filter(table=OuterRef("table"), member=reader_id)
    hears = Func(
        OuterRef("readers"),
        F("number"),
        template="((%(expressions)s) & 1)",
        arg_joiner=" >> ",
        output_field=IntegerField(),
    )
    as_spectator = Q(~Exists(own), readers=NO_SEAT)
    return heard | as_spectator | Q(Exists(own.alias(hears=hears).filter(hears=1)))


def only_heard_by(line: Line) -> set[int] | None:
    """For a new line in a game's channel, the members who read it. None for any other line."""
    if not line.readers:
        return None
    seats = Seat.objects.filter(table=line.table_id).values_list("member", "number")
    return {member for member, number in seats if member and line.readers >> (number or 0) & 1}


def deaf_to(line: Line) -> list[int | None]:
    """The members from whom a new line is kept. None stands for visitors."""
    turned_away = line.table.turned_away if line.table else []
    deaf = [*cut_off_from(line.author).values_list("pk", flat=True), *turned_away]
    if line.is_for_spectators:
        deaf += [None, *Seat.objects.filter(table=line.table_id).values_list("member", flat=True)]
    return deaf


def _is_blocked_at(member: Member, table: Table) -> bool:
    """By its administrator. Someone who has a seat there can still write to the other players."""
    host = table.administrator_id
    if host in (None, member.pk) or not has_blocked(host, member.pk):
        return False
    return not table.seats.filter(member=member, occupied=True).exists()
