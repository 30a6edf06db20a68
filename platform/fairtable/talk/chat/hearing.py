"""Whose lines are kept from whom."""

from django.db.models import Exists, F, Func, IntegerField, OuterRef, Q

from accounts.models import Member
from fairtable.tables.models import Seat, Table, TableState
from fairtable.talk.blocks.models import Block
from fairtable.talk.blocks.queries import cut_off_from, has_blocked, written_behind_a_block
from fairtable.talk.chat.models import NO_SEAT, Line


def unheard_by(reader_id: int, *, is_moderating: bool = False) -> Q:
    """Picks the lines that are kept from the reader.

    Moderators read those who block them, or a spammer could keep out of their sight.
    """
    by_the_blocked = Q(author__in=Block.objects.filter(member=reader_id).values("blocked"))
    if is_moderating:
        return by_the_blocked
    return by_the_blocked | written_behind_a_block(reader_id, "said_at")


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


def is_blocked_at(member: Member, table: Table) -> bool:
    """By its administrator. Someone who has a seat there can still write to the other players."""
    host = table.administrator_id
    if host in (None, member.pk) or not has_blocked(host, member.pk):
        return False
    return not table.seats.filter(member=member, occupied=True).exists()
