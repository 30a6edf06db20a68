"""What moderation holds about a member, for them to download, and what goes with their account."""

from typing import Any

from accounts.models import Member
from fairtable.moderation import addresses
from fairtable.moderation.models import Exhibit, Measure


def export(member: Member) -> dict[str, Any]:
    """Reports about the member are left out: they would tell who made them."""
    made = Exhibit.objects.filter(report__reporter=member).select_related("report__case__member")
    return {
        "reports": [
            {
                "player": exhibit.report.case.member.name,
                "reason": exhibit.reason,
                "text": exhibit.text,
                "made_at": exhibit.created_at.isoformat(),
                "outcome": exhibit.report.case.outcome,
            }
            for exhibit in made
        ],
        "sanctions": [
            {
                "rule": sanction.rule,
                "statement": sanction.statement,
                "evidence": sanction.evidence,
                "given_at": sanction.created_at.isoformat(),
                "reversed": sanction.reversed_at is not None,
                "measures": [
                    {"kind": each.kind, "until": each.until and each.until.isoformat()}
                    for each in sanction.measures.all()
                ],
                "appeals": [
                    {"text": each.text, "answer": each.answer}
                    for each in sanction.appeals.all()
                    if not each.bystander
                ],
            }
            for sanction in member.sanctions.prefetch_related("measures", "appeals")
        ],
        "addresses": [
            {"address": addresses.address_of(each.mark), "seen_at": each.seen_at.isoformat()}
            for each in member.sightings.all()
            if not addresses.is_device(each.mark)
        ],
    }


def forget(member: Member) -> None:
    """For a deleted account. If it was reported or banned, its addresses stay their usual time."""
    is_reported = member.cases.filter(decided_at=None).exists()
    blacklisted = Measure.objects.blacklist().filter(sanction__member=member)
    if not (is_reported or member.is_suspended or member.is_muted or blacklisted.exists()):
        member.sightings.all().delete()
