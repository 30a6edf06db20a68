"""The desk's queue: the gravest first, then the most reported, then the oldest."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Member
from accounts.queries import player_named
from fairtable.moderation.models import Appeal, Case, Exhibit, Report
from fairtable.moderation.models.cases import CLAIM_LASTS
from fairtable.moderation.queries import recusal
from fairtable.talk.bugs.models import Bug, Status
from reputation import conduct


@dataclass(frozen=True)
class Filters:
    state: str = ""  # open unless `unclaimed`, `mine` or `decided`
    reason: str = ""
    source: str = ""  # `members` or `detectors`
    player: str = ""


def cases_for(moderator: Member, filters: Filters) -> QuerySet[Case]:
    cases = Case.objects.filter(decided_at=None).order_by("-severity", "-weight", "opened_at")
    if filters.state == "decided":
        cases = Case.objects.filter(decided_at__isnull=False).order_by("-decided_at")
    elif filters.state == "mine":
        cases = cases.filter(_claimed(), claimed_by=moderator)
    elif filters.state == "unclaimed":
        cases = cases.exclude(_claimed())
    if filters.reason:
        named = Exhibit.objects.filter(report__case=OuterRef("pk"), reason=filters.reason)
        cases = cases.filter(Exists(named))
    if filters.source:
        by_detector = filters.source == "detectors"
        filed = Report.objects.filter(case=OuterRef("pk"), reporter__isnull=by_detector)
        cases = cases.filter(Exists(filed))
    if filters.player:
        member = player_named(filters.player)
        cases = cases.filter(member=member) if member else cases.none()
    if recusal.colleagues(moderator).exists():
        cases = cases.exclude(member=moderator)
    return cases


def with_parts(cases: QuerySet[Case], moderator: Member) -> QuerySet[Case]:
    part = ExpressionWrapper(recusal.has_a_part(moderator), BooleanField())
    return cases.annotate(has_a_part=part)


def free_for(moderator: Member, filters: Filters, *, with_a_part: bool = False) -> QuerySet[Case]:
    cases = cases_for(moderator, filters).filter(~_claimed() | Q(claimed_by=moderator))
    part = recusal.has_a_part(moderator)
    return cases.filter(part if with_a_part else ~part, decided_at=None)


class Waiting(NamedTuple):
    cases: int
    appeals: int
    bugs: int


def waiting_for(moderator: Member) -> Waiting:
    waiting = waiting_at_the_desk(moderator.pk, timezone.now())
    return Waiting(**{kind: rows.count() for kind, rows in waiting.items()})


def waiting_at_the_desk(moderator_id: int, now: datetime) -> dict[str, QuerySet[Any]]:
    """But for what is about the moderator, if they have a colleague to see to that."""
    is_kept = Exists(recusal.colleagues_at(now, moderator_id))
    return {
        "cases": Case.objects.filter(decided_at=None).exclude(is_kept, member=moderator_id),
        "appeals": Appeal.objects.filter(decided_at=None).exclude(
            is_kept, sanction__member=moderator_id
        ),
        "bugs": Bug.objects.filter(status=Status.NEW, is_hidden=False),
    }


def grounds(cases: Collection[Case]) -> dict[int, tuple[list[str], bool]]:
    """For each case, the rules that it names, and whether a detector has filed in it."""
    named = Exhibit.objects.filter(report__case__in=cases).order_by()
    reasons, detected = defaultdict(set), set()
    for case, reason, detector in named.values_list(
        "report__case", "reason", "report__detector"
    ).distinct():
        reasons[case].add(reason)
        if detector:
            detected.add(case)
    gravest_first = sorted(conduct.CONDUCT.values(), key=lambda rule: -rule.severity)
    return {
        case.pk: (
            [str(rule.label) for rule in gravest_first if rule.key in reasons[case.pk]],
            case.pk in detected,
        )
        for case in cases
    }


def open_appeals(moderator: Member) -> QuerySet[Appeal]:
    return waiting_at_the_desk(moderator.pk, timezone.now())["appeals"].order_by("id")


def _claimed() -> Q:
    return Q(claimed_at__gt=timezone.now() - CLAIM_LASTS)
