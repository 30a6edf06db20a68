from http import HTTPStatus

from django.db.models import Max, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member, Site
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.tables.models import Table
from reputation import counting, rules
from reputation.models import LEAVINGS, Ballot, LedgerEntry, Reputation, Thumb, Verdict


def reputation_of(member: Member) -> Reputation:
    """Costs no query if the member was fetched with `select_related("reputation")`."""
    try:
        return member.reputation
    except Reputation.DoesNotExist:
        return Reputation(pk=member.pk)


def latest_reputation(member: Member) -> Reputation:
    """Read afresh, for a decision."""
    return Reputation.objects.filter(pk=member.pk).first() or Reputation(pk=member.pk)


def ledger(member: Member) -> QuerySet[LedgerEntry]:
    """Newest first."""
    return LedgerEntry.objects.filter(member=member).select_related("table").order_by("-id")


def change_today(member_id: int, *kinds: LedgerEntry.Kind) -> int:
    since = timezone.now() - rules.DAY
    today = LedgerEntry.objects.filter(member=member_id, kind__in=kinds, made_at__gt=since)
    total: int = today.aggregate(total=Sum("change", default=0))["total"]
    return total


def last_leavings(member_ids: list[int]) -> dict[int, LedgerEntry]:
    leavings = LedgerEntry.objects.filter(member__in=member_ids, kind__in=LEAVINGS)
    last = leavings.values("member").annotate(last=Max("id")).values("last")
    return {entry.member_id: entry for entry in LedgerEntry.objects.filter(id__in=last)}


def require_reputation_shown(site: Site) -> None:
    if site.hides_reputation:
        message = _("This club does not use reputation or thumbs.")
        raise Refused("no_reputation", message, HTTPStatus.NOT_FOUND)


def points_lost_by_leaving(member: Member, table: Table, *, late: bool, walks_out: bool) -> int:
    people = sum(seat.is_members for seat in table.seats.all())
    if people < 2 or table.has_no_clocks:
        return 0
    return cost_of_going(member, late=late, walks_out=walks_out)


def cost_of_going(member: Member, *, late: bool, walks_out: bool) -> int:
    """The points that a departure would take now. Nothing is stored."""
    totals = latest_reputation(member)
    before = totals.score

    def enter(_kind: str, worth: int) -> int:
        change = rules.possible_change(totals.score, worth)
        totals.score += change
        return change

    if walks_out:
        counting.count_leaving(totals, enter, LedgerEntry.Kind.LEFT, late=late)
    else:
        counting.count_seat(totals, enter, late=late)
    return before - totals.score


def thumbs_given(member: Member) -> QuerySet[Thumb]:
    return Thumb.objects.filter(giver=member).exclude(verdict=Verdict.NONE).order_by("-id")


def ballot_at(table: Table) -> Ballot | None:
    return next(iter(_ballots(table.id)), None)


@prepared
def _ballots(table_id: str) -> QuerySet[Ballot]:
    return Ballot.objects.filter(table=table_id)


def answers_of(giver: Member, ballot: Ballot) -> dict[int, Thumb]:
    """By the opponent whom each is about."""
    return {thumb.receiver_id: thumb for thumb in ballot.thumbs.filter(giver=giver)}
