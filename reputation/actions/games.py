"""What playing, finishing and leaving a game do to a reputation."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from fairtable.matches.models import WALKED_OUT, Departure, Seat, Table, TableState
from reputation import rules
from reputation.actions.ledger import editing, enter
from reputation.models import Ballot, CountedSeat, Entry, Reputation


def settle(table: Table, seats: Sequence[Seat]) -> None:
    """Count each seat whose game is over, once: a zombie at once, the others at the end."""
    people = {seat.member_id: seat for seat in seats if seat.member_id}
    if len(people) < 2:
        return
    if table.is_over and not all(seat.departure for seat in people.values()):
        closes_at = timezone.now() + timedelta(milliseconds=table.pace.thumbs_sealed_for)
        Ballot.objects.bulk_create(
            [Ballot(table=table, closes_at=closes_at)], ignore_conflicts=True
        )
    due = {member_id: seat for member_id, seat in people.items() if _counts(table, seat)}
    with editing(due) as reputations:
        counted = set(CountedSeat.objects.filter(seat__in=seats).values_list("seat", flat=True))
        due = {member_id: seat for member_id, seat in due.items() if seat.pk not in counted}
        CountedSeat.objects.bulk_create(CountedSeat(seat=seat) for seat in due.values())
        for member_id, seat in due.items():
            _count(reputations[member_id], seat, opponents=people.keys() - {member_id})


def _counts(table: Table, seat: Seat) -> bool:
    # A suspended player loses no reputation for the seat, so an appeal has none to restore.
    if seat.departure == Departure.REMOVED:
        return False
    if seat.departure and table.has_no_clocks:
        return False
    return bool(seat.departure) or table.state == TableState.FINISHED


def _count(reputation: Reputation, seat: Seat, opponents: set[int]) -> None:
    if seat.in_same_absence:
        enter(reputation, Entry.Kind.SAME_ABSENCE, 0, table_id=seat.table_id)
        return
    reputation.games += 1
    if seat.ran_out_of_time:
        reputation.games_late += 1
        enter(reputation, Entry.Kind.OUT_OF_TIME, -rules.OUT_OF_TIME_COST, table_id=seat.table_id)
    if seat.departure in WALKED_OUT:
        _count_leaving(reputation, seat)
        return
    if reputation.games_since_leaving is not None:
        reputation.games_since_leaving += 1
    if seat.departure:
        return
    reputation.opponents_met += len(opponents)
    if _finishing_pays(reputation, opponents):
        enter(reputation, Entry.Kind.FINISHED, rules.FINISHING_GAIN, table_id=seat.table_id)
    else:
        enter(reputation, Entry.Kind.SAME_OPPONENTS, 0, table_id=seat.table_id)
    if not seat.ran_out_of_time:
        _count_clean_game(reputation)


def _finishing_pays(reputation: Reputation, opponents: set[int]) -> bool:
    now = timezone.now()
    gains = Entry.objects.filter(
        member=reputation.pk, kind=Entry.Kind.FINISHED, made_at__gt=now - rules.FAMILIAR_FOR
    )
    rows = list(gains.values_list("pk", "made_at", "table__seats__member"))
    return rules.finishing_pays(
        met_someone_new=bool(opponents - {member_id for _pk, _at, member_id in rows}),
        gains_today=len({pk for pk, made_at, _member in rows if made_at > now - rules.DAY}),
    )


def _count_leaving(reputation: Reputation, seat: Seat) -> None:
    since = reputation.games_since_leaving
    cost = rules.leaving_cost(since)
    entry = enter(reputation, Entry.Kind(seat.departure), -cost, table_id=seat.table_id)
    reputation.games_left += 1
    reputation.games_since_leaving = 0
    reputation.forgivable = -entry.change if rules.is_forgivable(since) else 0
    reputation.clean_games_needed = rules.FORGIVEN_AFTER_CLEAN_GAMES if reputation.forgivable else 0


def _count_clean_game(reputation: Reputation) -> None:
    if not reputation.clean_games_needed:
        return
    reputation.clean_games_needed -= 1
    if not reputation.clean_games_needed:
        enter(reputation, Entry.Kind.FORGIVEN, reputation.forgivable)
        reputation.forgivable = 0
