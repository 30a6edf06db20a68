"""What a member may read of their own reports and sanctions."""

from django.db.models import Prefetch, Q, QuerySet

from accounts.models import Member
from fairtable.moderation.models import Appeal, Exhibit, Outcome, Report, Sanction

UPHELD = Q(case__outcome=Outcome.SANCTIONED, case__sanction__reversed_at=None)  # of a report


def made_by(member: Member) -> QuerySet[Report]:
    exhibits = Prefetch("exhibits", Exhibit.objects.defer("avatar", "quotes"))
    related = ("case__member__presence", "case__sanction", "case__claimed_by")
    reports = member.reports.select_related(*related)
    return reports.prefetch_related(exhibits).order_by("-id")


def sanctions() -> QuerySet[Sanction]:
    """The newest first, each with `own_appeals`: the member's one appeal, if they made it."""
    own = Prefetch("appeals", Appeal.objects.filter(bystander=""), to_attr="own_appeals")
    return Sanction.objects.prefetch_related("measures", own).order_by("-id")
