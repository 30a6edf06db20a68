"""What a member may read of their own reports and sanctions, and could attach to a report."""

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import Member
from fairtable.moderation.models import Appeal, Exhibit, Outcome, Report, Sanction
from fairtable.tables.models import Seat, Table
from fairtable.tables.queries import with_seats
from fairtable.talk.blocks.queries import written_behind_a_block
from fairtable.talk.chat.models import Line
from fairtable.talk.chat.queries import in_earshot_of

UPHELD = Q(case__outcome=Outcome.SANCTIONED, case__sanction__reversed_at=None)  # of a report
LATEST_GAMES = 5
LATEST_LINES = 8


def made_by(member: Member) -> QuerySet[Report]:
    exhibits = Prefetch("exhibits", Exhibit.objects.defer("avatar", "quotes"))
    related = ("case__member__presence", "case__sanction", "case__claimed_by")
    reports = member.reports.select_related(*related)
    return reports.prefetch_related(exhibits).order_by("-id")


def sanctions() -> QuerySet[Sanction]:
    """The newest first, each with `own_appeals`: the member's one appeal, if they made it."""
    own = Prefetch("appeals", Appeal.objects.filter(bystander=""), to_attr="own_appeals")
    return Sanction.objects.prefetch_related("measures", own).order_by("-id")


def games_together(reporter: Member, accused: Member) -> list[Table]:
    theirs = Seat.objects.filter(table=OuterRef("table"), member=accused)
    shared = reporter.seats.filter(Exists(theirs), table__started_at__isnull=False)
    ids = list(shared.order_by("-id").values_list("table", flat=True)[:LATEST_GAMES])
    return list(with_seats().filter(pk__in=ids).order_by("-started_at"))


def lines_shared(reporter: Member, accused: Member) -> list[Line]:
    """The accused's latest in the lobby, in a room, or at a table where the reporter sat."""
    sat_there = Seat.objects.filter(table=OuterRef("table"), member=reporter)
    lines = accused.chat_lines.filter(Q(table=None) | Exists(sat_there), is_hidden=False)
    lines = lines.filter(in_earshot_of(reporter.pk)).exclude(
        written_behind_a_block(reporter.pk, "said_at")
    )
    return list(lines.order_by("-id")[:LATEST_LINES])


def met_at(table: Table, reporter: Member) -> list[Member]:
    """The others who sat there, or whose words the reporter could read."""
    heard = table.chat_lines.filter(in_earshot_of(reporter.pk)).values("author")
    there = Q(pk__in=table.seats.values("member")) | Q(pk__in=heard)
    return list(Member.with_guests.filter(there).exclude(pk=reporter.pk).order_by("name"))
