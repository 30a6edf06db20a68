from http import HTTPStatus

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.tables.models import Seat, Table, TableState, is_table_id


def no_such_table() -> Refused:
    return Refused("no_table", _("There is no such table."), HTTPStatus.NOT_FOUND)


@prepared
def with_ids(table_ids: list[str]) -> QuerySet[Table]:
    return Table.objects.filter(id__in=table_ids)


def find(table_id: str, among: QuerySet[Table] | None = None) -> Table:
    if is_table_id(table_id):
        for table in with_ids([table_id]) if among is None else among.filter(id=table_id):
            return table
    raise no_such_table()


def require_visible(*, private: bool, viewer: Member | None, table_id: str | None = None) -> None:
    """Anyone may watch a public table. A private one is for members who have its link.

    With its id, a suspended member may read one that they were at: a sanction may cite it.
    """
    if private and (viewer is None or (viewer.is_suspended and not _was_at(viewer, table_id))):
        raise Refused(
            "private", _("This table is private. Sign in to see it."), HTTPStatus.UNAUTHORIZED
        )


def require_unspoilt(table: Table, viewer: Member | None) -> None:
    """Today's challenge is shown only to its player, and to those whose own try is over."""
    if not table.is_sealed:
        return
    tries = Seat.objects.filter(member=viewer, table__seed=table.seed)
    if viewer is None or not tries.filter(Q(table=table) | Q(ended_at__isnull=False)).exists():
        message = _("This is today's challenge. You can see it once you have finished your own.")
        raise Refused("sealed", message, HTTPStatus.FORBIDDEN)


def _was_at(member: Member, table_id: str | None) -> bool:
    return table_id is not None and (
        member.seats.filter(table=table_id).exists()
        or member.chat_lines.filter(table=table_id).exists()
    )


def visible_table(table_id: str, viewer: Member | None) -> Table:
    table = find(table_id)
    require_visible(private=table.private, viewer=viewer, table_id=table.id)
    require_unspoilt(table, viewer)
    prefetch_related_objects([table], _seats_as_chips())
    return table


def with_seats() -> QuerySet[Table]:
    """Tables whose `seats.all()` can be shown as chips with no further query."""
    return Table.objects.prefetch_related(_seats_as_chips())


def _seats_as_chips() -> "Prefetch[str]":
    seats = Seat.objects.select_related("member__presence", "member__reputation")
    return Prefetch("seats", seats.prefetch_related("member__ratings"))


def occupied_seats(member: Member) -> QuerySet[Seat]:
    """Where the member waits or plays now."""
    return Seat.objects.filter(member=member, occupied=True).order_by("id")


def live_seats() -> QuerySet[Seat]:
    """Those in a live game now. A turn-based game keeps nobody busy."""
    return Seat.objects.filter(
        occupied=True, table__state=TableState.PLAYING, table__turn_seconds=None
    )


def players_at(table: Table) -> list[int]:
    """The ids of the members who have not gone from it."""
    seats = table.seats.filter(occupied=True).exclude(member=None)
    return list(seats.values_list("member", flat=True))


def in_a_win() -> Q:
    """For a query of seats. It takes someone who ranks lower, so a game played alone has none."""
    beaten = Seat.objects.filter(table=OuterRef("table"), rank__gt=1).order_by()
    return Q(Exists(beaten), rank=1)


def in_a_draw() -> Q:
    """As `is_draw`, for a query of seats."""
    others = Seat.objects.filter(table=OuterRef("table")).exclude(pk=OuterRef("pk")).order_by()
    return Q(Exists(others), ~Exists(others.filter(rank__gt=1)), rank=1)
