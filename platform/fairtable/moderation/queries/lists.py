"""Lists of cases, reports and sanctions, and the figures of how the desk is doing."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Exists, F, Min, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import Member
from accounts.queries import player_named
from fairtable.moderation.models import (
    CLAIM_LASTS,
    Appeal,
    Case,
    Detector,
    Exhibit,
    Kind,
    Measure,
    Outcome,
    Report,
    Sanction,
)
from fairtable.moderation.queries import recusal
from fairtable.talk.bugs.models import Bug, Status
from reputation import conduct

FIGURES_PERIOD = timedelta(days=30)
UPHELD = Q(case__outcome=Outcome.SANCTIONED, case__sanction__reversed_at=None)  # of a report


def cases_for(
    moderator: Member, *, state: str = "", reason: str = "", source: str = "", player: str = ""
) -> QuerySet[Case]:
    """The gravest first, then the most reported, then the oldest. `QueueFilters` has the values."""
    cases = Case.objects.filter(decided_at=None).order_by("-severity", "-weight", "opened_at")
    if state == "decided":
        cases = Case.objects.filter(decided_at__isnull=False).order_by("-decided_at")
    elif state == "mine":
        cases = cases.filter(_claimed(), claimed_by=moderator)
    elif state == "unclaimed":
        cases = cases.exclude(_claimed())
    if reason:
        named = Exhibit.objects.filter(report__case=OuterRef("pk"), reason=reason)
        cases = cases.filter(Exists(named))
    if source:
        by_detector = source == "detectors"
        filed = Report.objects.filter(case=OuterRef("pk"), reporter__isnull=by_detector)
        cases = cases.filter(Exists(filed))
    if player:
        member = player_named(player)
        cases = cases.filter(member=member) if member else cases.none()
    if recusal.colleagues(moderator).exists():
        cases = cases.exclude(member=moderator)
    return cases


def free_for(moderator: Member, **filters: str) -> QuerySet[Case]:
    cases = cases_for(moderator, **filters)
    return cases.filter(~_claimed() | Q(claimed_by=moderator), decided_at=None)


def waiting_for(moderator: Member) -> dict[str, QuerySet[Any]]:
    return waiting_at_the_desk(moderator.pk, timezone.now())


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


def rows(moderator: Member, case_ids: list[int]) -> list[tuple[Case, list[str], bool]]:
    """Each case, with the rules that it names, and whether a detector has filed in it."""
    cases = with_people().annotate(has_a_part=recusal.has_a_part(moderator)).in_bulk(case_ids)
    filed = Exhibit.objects.filter(report__case__in=case_ids).order_by().distinct()
    grounds = filed.values_list("report__case", "reason", "report__detector")
    named = {(pk, reason) for pk, reason, _detector in grounds}
    detected = {pk for pk, _reason, detector in grounds if detector}
    rules = sorted(conduct.CONDUCT.values(), key=lambda rule: -rule.severity)
    return [
        (cases[pk], [str(rule.label) for rule in rules if (pk, rule.key) in named], pk in detected)
        for pk in case_ids
    ]


def with_people() -> QuerySet[Case]:
    related = ("member__presence", "member__reputation", "claimed_by", "decided_by")
    return Case.objects.select_related(*related)


def figures(moderator: Member) -> dict[str, Any]:
    since = timezone.now() - FIGURES_PERIOD
    decided = Case.objects.filter(decided_at__gte=since).exclude(outcome=Outcome.WITHDRAWN)
    rows = list(decided.values_list("outcome", F("decided_at") - F("opened_at")))
    waits = sorted(wait for _outcome, wait in rows)
    outcomes = Counter(outcome for outcome, _wait in rows)
    given = Sanction.objects.filter(created_at__gte=since)
    measures = Measure.objects.filter(sanction__in=given).values_list("kind").order_by()
    by_rule = given.values_list("rule").annotate(n=Count("id"), undone=Count("reversed_at"))
    detected = Report.objects.filter(case__in=decided, reporter=None).values_list("detector")
    upheld = Count("id", filter=UPHELD)
    heard = Q(decided_at__gte=since)
    return {
        "days": FIGURES_PERIOD.days,
        "open": cases_for(moderator).aggregate(cases=Count("id"), oldest=Min("opened_at")),
        "median_wait": waits[len(waits) // 2] if waits else None,
        "long_wait": waits[len(waits) * 9 // 10] if waits else None,
        "dismissed": outcomes[Outcome.DISMISSED],
        "sanctioned": outcomes[Outcome.SANCTIONED],
        "appeals": Appeal.objects.filter(heard | Q(decided_at=None)).aggregate(
            waiting=Count("id", filter=Q(decided_at=None)),
            heard=Count("id", filter=heard),
            reversals=Count("id", filter=Q(granted=True)),
        ),
        "measures": [
            (Kind(kind).label, n) for kind, n in measures.annotate(n=Count("id")).order_by("-n")
        ],
        "rules": [
            (conduct.CONDUCT[key].label, n, undone) for key, n, undone in by_rule.order_by("-n")
        ],
        "detectors": [
            (Detector(key).label, n, right)
            for key, n, right in detected.annotate(n=Count("id"), right=upheld).order_by("detector")
        ],
    }


def reports_by(member: Member) -> QuerySet[Report]:
    exhibits = Prefetch("exhibits", Exhibit.objects.defer("avatar", "quotes"))
    related = ("case__member__presence", "case__sanction", "case__claimed_by")
    reports = member.reports.select_related(*related)
    return reports.prefetch_related(exhibits).order_by("-id")


def sanctions() -> QuerySet[Sanction]:
    """The newest first, each with `own_appeals`: the member's one appeal, if they made it."""
    own = Prefetch("appeals", Appeal.objects.filter(bystander=""), to_attr="own_appeals")
    return Sanction.objects.prefetch_related("measures", own).order_by("-id")


def _claimed() -> Q:
    return Q(claimed_at__gt=timezone.now() - CLAIM_LASTS)
