"""Whose words are kept from whom, by a mute or a block."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Member
from fairtable.blocks.models import Block
from fairtable.blocks.queries import cut_off_from, has_blocked
from fairtable.chat.models import Line, Mute
from fairtable.matches.models import Seat, Table, TableState


def blocks_at(place: str | None) -> QuerySet[Block]:
    """Those that hide the blocker's lines here. One made during this table's game does not."""
    in_this_game = Seat.objects.filter(
        table=place,
        member=OuterRef("blocked"),
        table__state=TableState.PLAYING,
        table__started_at__lte=OuterRef("since"),
    )
    return Block.objects.exclude(Exists(in_this_game))


def unheard_by(reader: Member, blocks: QuerySet[Block] | None = None) -> QuerySet[Member]:
    """Those whom the reader has muted or blocked, and those who have blocked the reader."""
    muted = Q(pk__in=reader.mutes.values("muted"))
    return Member.objects.filter(muted | cut_off_from(reader, blocks))


def deaf_to(line: Line) -> list[int]:
    """The members from whom this line is kept."""
    muters = Mute.objects.filter(muted=line.author).values_list("member", flat=True)
    blockers = Block.objects.filter(blocked=line.author).values_list("member", flat=True)
    blocked = blocks_at(line.place).filter(member=line.author).values_list("blocked", flat=True)
    return list(muters.union(blockers, blocked))


def is_blocked_at(member: Member, table: Table) -> bool:
    """By its administrator. Someone who has a seat there can still write to the other players."""
    host = table.administrator_id
    if host in (None, member.pk) or not has_blocked(host, member.pk):
        return False
    return not table.seats.filter(member=member, occupied=True).exists()
