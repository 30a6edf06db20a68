from collections import defaultdict
from http import HTTPStatus

from django.db.models import Max, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member, Site
from fairtable.foundation.prepared import many_ids, prepared
from fairtable.foundation.refused import Refused
from fairtable.tables.models import Seat, Table
from reputation import rules
from reputation.models import GAINS, LEAVINGS, Ballot, LedgerEntry, Reputation, Thumb, Verdict

Kind = LedgerEntry.Kind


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


def change_today(member_id: int, *kinds: Kind) -> int:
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

    def enter(kind: str, worth: int) -> int:
        return totals.count(kind, worth).change

    if walks_out:
        rules.count_leaving(totals, enter, Kind.LEFT, late=late)
    else:
        rules.count_seat(totals, enter, late=late)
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


def lately(
    member_ids: list[int], people: set[int], left: dict[int, LedgerEntry]
) -> dict[int, rules.Lately]:
    """For those who finished a game among these people."""
    now = timezone.now()
    today = now - rules.DAY
    week = LedgerEntry.objects.filter(
        member__in=member_ids,
        kind__in=(*GAINS, Kind.SAME_OPPONENTS),
        made_at__gt=now - rules.FAMILIAR_FOR,
    )
    played, gains = defaultdict(set), defaultdict(list)
    for pk, kind, change, at, table_id in week.values_list(
        "member", "kind", "change", "made_at", "table"
    ):
        if kind != Kind.GREEN_THUMB:
            played[pk].add(table_id)
        if kind in GAINS and at > today:
            gains[pk].append((kind, change))
    tables = {entry.table_id for entry in left.values()}.union(*played.values())
    seats = Seat.objects.filter(table__in=many_ids(filter(None, tables), "text"), member__in=people)
    sat_at: dict[str | None, set[int]] = defaultdict(set)
    for table_id, pk in seats.order_by().values_list("table", "member"):
        sat_at[table_id].add(pk)
    return {
        pk: rules.Lately(
            met_someone_new=bool(people.difference([pk], *(sat_at[each] for each in played[pk]))),
            met_someone_left=pk in left and bool(sat_at[left[pk].table_id] - {pk}),
            games_paid_today=sum(kind == Kind.FINISHED for kind, _change in gains[pk]),
            points_gained_today=sum(change for _kind, change in gains[pk]),
            left_today=pk in left and left[pk].made_at > today,
        )
        for pk in member_ids
    }


def is_outdated(thumb: Thumb) -> bool:
    """A rematch's thumbs can be unsealed before those of the game before it."""
    later = Thumb.objects.filter(
        giver=thumb.giver_id,
        receiver=thumb.receiver_id,
        ballot__closes_at__gt=thumb.ballot.closes_at,
        ballot__unsealed_at__isnull=False,
    )
    return later.exclude(verdict=Verdict.NONE).exists()


def red_thumb_cost(thumb: Thumb, giver: Reputation) -> int:
    seat = Seat.objects.filter(table=thumb.ballot_id, member=thumb.receiver_id)
    if (
        thumb.reason in rules.PAID_FOR_BY_LEAVING
        and seat.exclude(departure="", has_returned=False).exists()
    ):
        return 0
    now = timezone.now()
    # Only earlier games count here, since this game's thumbs are not yet marked as unsealed.
    received = Thumb.objects.filter(
        giver=thumb.receiver_id,
        receiver=thumb.giver_id,
        verdict=Verdict.DOWN,
        ballot__unsealed_at__gt=now - rules.RETURNED_WITHIN,
    )
    return rules.red_thumb_cost(
        new_giver=giver.is_new,
        harsh_giver=rules.is_harsh(giver.red_thumbs_given, giver.opponents_met),
        returned=received.exists(),
        lost_today=-change_today(thumb.receiver_id, Kind.RED_THUMB),
    )
