"""What playing, finishing and leaving a game do to a reputation."""

from collections import Counter
from collections.abc import Collection, Sequence

from django.utils import timezone

from fairtable.matches.models import Departure, Seat, Table, TableState
from reputation import rules
from reputation.actions.ledger import editing, enter
from reputation.models import Ballot, CountedSeat, Entry, Reputation

FAILURES = {Departure.LEFT.value: Entry.Kind.LEFT, Departure.EXPELLED.value: Entry.Kind.EXPELLED}


def settle(table: Table, seats: Sequence[Seat]) -> None:
    """Count each seat whose game is over, once: a zombie at once, the others at the end."""
    people = {seat.member_id: seat for seat in seats if seat.member_id}
    if len(people) < 2:
        return
    if table.is_over and not all(seat.departure for seat in people.values()):
        closes_at = timezone.now() + rules.THUMBS_SEALED_FOR
        Ballot.objects.bulk_create(
            [Ballot(table=table, closes_at=closes_at)], ignore_conflicts=True
        )
    due = {member_id: seat for member_id, seat in people.items() if _counts(table, seat)}
    with editing(due) as reputations:
        counted = set(CountedSeat.objects.filter(seat__in=seats).values_list("seat", flat=True))
        due = {member_id: seat for member_id, seat in due.items() if seat.pk not in counted}
        CountedSeat.objects.bulk_create(CountedSeat(seat=seat) for seat in due.values())
        gains = _gains_today(due)
        for member_id, seat in due.items():
            with_each = [gains[member_id, other] for other in people if other != member_id]
            _count(reputations[member_id], seat, with_each)


def _counts(table: Table, seat: Seat) -> bool:
    # A sanction says all that it costs, so the seat that it empties adds nothing to undo.
    if seat.departure == Departure.REMOVED:
        return False
    return bool(seat.departure) or table.state == TableState.FINISHED


def _gains_today(member_ids: Collection[int]) -> Counter[tuple[int, int | None]]:
    """How many of each member's latest gains came from a game with each opponent."""
    gains = Entry.objects.filter(
        member__in=member_ids, kind=Entry.Kind.FINISHED, made_at__gt=timezone.now() - rules.DAY
    )
    return Counter(gains.values_list("member", "table__seats__member"))


def _count(reputation: Reputation, seat: Seat, gains_today_by_opponent: Sequence[int]) -> None:
    reputation.games += 1
    if seat.ran_out_of_time:
        reputation.games_late += 1
        enter(reputation, Entry.Kind.OUT_OF_TIME, -rules.OUT_OF_TIME_COST, table_id=seat.table_id)
    if seat.departure in FAILURES:
        _count_leaving(reputation, seat)
        return
    if reputation.games_since_leaving is not None:
        reputation.games_since_leaving += 1
    if seat.departure:
        return
    reputation.opponents_met += len(gains_today_by_opponent)
    if rules.finishing_pays(gains_today_by_opponent):
        enter(reputation, Entry.Kind.FINISHED, rules.FINISHING_GAIN, table_id=seat.table_id)
    else:
        enter(reputation, Entry.Kind.SAME_OPPONENTS, 0, table_id=seat.table_id)
    if not seat.ran_out_of_time:
        _count_clean_game(reputation)


def _count_leaving(reputation: Reputation, seat: Seat) -> None:
    since = reputation.games_since_leaving
    cost = rules.leaving_cost(since)
    entry = enter(reputation, FAILURES[seat.departure], -cost, table_id=seat.table_id)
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
