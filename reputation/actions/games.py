"""What playing, finishing and leaving a game do to a reputation."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta

from django.utils import timezone

from accounts.queries import site_settings
from fairtable.foundation.long_lists import many_ids
from fairtable.tables.models import WALKED_OUT, Departure, Seat, Table, TableState
from reputation import counting, rules
from reputation.actions.ledger import editing, unsaved_entry
from reputation.models import GAINS, Ballot, CountedSeat, LedgerEntry, Reputation
from reputation.queries import last_leavings

Kind = LedgerEntry.Kind


def settle(table: Table, seats: Sequence[Seat]) -> None:
    """Count each seat whose game is over, once: a zombie at once, the others at the end."""
    people = {seat.member_id: seat for seat in seats if seat.member_id and seat.is_members}
    if len(people) < 2:
        return
    if (
        table.is_over
        and not all(seat.departure for seat in people.values())
        and not site_settings().hides_reputation
    ):
        closes_at = timezone.now() + timedelta(milliseconds=table.pace.thumbs_sealed_for)
        Ballot.objects.bulk_create(
            [Ballot(table=table, closes_at=closes_at)], ignore_conflicts=True
        )
    due = {member_id: seat for member_id, seat in people.items() if _counts(table, seat)}
    with editing(due) as reputations:
        counted = set(CountedSeat.objects.filter(seat__in=seats).values_list("seat", flat=True))
        left = last_leavings(
            [pk for pk, each in reputations.items() if each.games_since_leaving is not None]
        )
        again = {pk: seat for pk, seat in due.items() if seat.pk in counted}
        back = [reputations[pk] for pk, s in again.items() if s.has_returned and not s.departure]
        entries = _give_back_for_returning(back, table, left)
        due = {pk: seat for pk, seat in due.items() if pk not in again}
        lately = _lately([pk for pk, seat in due.items() if not seat.departure], {*people}, left)
        for pk, seat in due.items():
            entries += _count(reputations[pk], seat, len(people) - 1, lately.get(pk), left.get(pk))
        CountedSeat.objects.bulk_create(CountedSeat(seat=seat) for seat in due.values())
        LedgerEntry.objects.bulk_create(entries)


def _counts(table: Table, seat: Seat) -> bool:
    # A suspended player loses no reputation for the seat, so an appeal has none to restore.
    if seat.departure == Departure.REMOVED:
        return False
    if seat.departure and table.has_no_clocks:
        return False
    return bool(seat.departure) or table.state == TableState.FINISHED


def _count(
    reputation: Reputation,
    seat: Seat,
    opponents: int,
    lately: counting.Lately | None,  # for a seat that stayed to the end
    last_left: LedgerEntry | None,
) -> list[LedgerEntry]:
    entries, late = [], seat.ran_out_of_time

    def add_row(kind: str, worth: int) -> int:
        about = last_left if last_left and kind == Kind.FORGIVEN else seat
        entries.append(unsaved_entry(reputation, kind, worth, table_id=about.table_id))
        return entries[-1].change

    if seat.in_same_absence:
        add_row(Kind.SAME_ABSENCE, 0)
    elif lately:
        counting.count_finishing(reputation, add_row, opponents, lately, late=late)
    elif seat.departure in WALKED_OUT:
        counting.count_leaving(reputation, add_row, seat.departure, late=late)
    else:
        counting.count_seat(reputation, add_row, late=late)
    return entries


def _give_back_for_returning(
    reputations: Collection[Reputation], table: Table, left: dict[int, LedgerEntry]
) -> list[LedgerEntry]:
    """Clean games at other tables may have brought it all back already."""
    here = LedgerEntry.objects.filter(member__in=[each.pk for each in reputations], table=table)
    entries = []
    for reputation in reputations:
        changes = {row.kind: row.change for row in here if row.member_id == reputation.pk}
        if Kind.EXPELLED not in changes or Kind.RETURNED in changes:
            continue
        reputation.games_left -= 1
        back = max(0, rules.back_on_returning(-sum(changes.values())))
        entries.append(unsaved_entry(reputation, Kind.RETURNED, back, table_id=table.pk))
        last_left = left.get(reputation.pk)
        if reputation.forgivable and last_left and last_left.table_id == table.pk:
            reputation.forgivable -= back
    return entries


def _lately(
    member_ids: list[int], people: set[int], left: dict[int, LedgerEntry]
) -> dict[int, counting.Lately]:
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
        pk: counting.Lately(
            met_someone_new=bool(people.difference([pk], *(sat_at[each] for each in played[pk]))),
            met_someone_left=pk in left and bool(sat_at[left[pk].table_id] - {pk}),
            games_paid_today=sum(kind == Kind.FINISHED for kind, _change in gains[pk]),
            points_gained_today=sum(change for _kind, change in gains[pk]),
            left_today=pk in left and left[pk].made_at > today,
        )
        for pk in member_ids
    }
