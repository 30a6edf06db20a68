"""Who plays with whom in a game of partners: by choice, and otherwise by lot."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, combinations
from random import SystemRandom

from django.utils.translation import gettext as _

from fairtable.foundation.field_refusals import bad
from fairtable.foundation.refused import Refused
from fairtable.tables.models import Seat, Table
from fairtable.talk.blocks.models import Agreement
from fairtable.talk.blocks.queries import pairs_kept_apart

DRAWS_TO_PART_THE_BLOCKED = 30


def choose(table: Table, seat: Seat, side: int | None) -> None:
    """At an open table that is locked. None leaves it to the draw."""
    sides = table.about.sides
    if not sides:
        raise bad("side", _("This game has no partners to choose."))
    if side is not None and side not in range(sides):
        message = _("The side must be from 0 to %(most)s.") % {"most": sides - 1}
        raise bad("side", message)
    if side == seat.side:
        return
    if side is not None and table.seats.filter(side=side).count() >= table.most_seats // sides:
        raise Refused("side_full", _("That side is full."))
    seat.side = side
    seat.save(update_fields=["side"])
    # Whoever agreed to play someone that they have blocked did not agree to be their partner.
    Agreement.objects.filter(table=table, block__blocked=seat.member_id).delete()


def fewest_players(table: Table) -> int:
    """All sides are the same size, so each needs as many as the most popular."""
    chosen = Counter(seat.side for seat in table.seats.all() if seat.side is not None)
    return table.about.sides * max(chosen.values(), default=0)


def turn_order(table: Table, preferred: Sequence[Seat] | None) -> Sequence[Seat] | None:
    """An order that gives everyone the side they chose. None leaves it all to chance."""
    if not (sides := table.about.sides):
        return preferred
    if preferred:
        return _by_side(preferred, sides)
    seats = list(table.seats.all())
    apart = pairs_kept_apart([seat.member_id for seat in seats if seat.member_id])
    draws = (
        _by_side(SystemRandom().sample(seats, len(seats)), sides)
        for _draw in range(DRAWS_TO_PART_THE_BLOCKED if apart else 1)
    )
    return min(draws, key=lambda order: _partners_among(apart, order, sides))


def _by_side(order: Sequence[Seat], sides: int) -> list[Seat]:
    """Those who chose no side keep the one that their place gives them, while it has room."""
    size = len(order) // sides
    members = [[seat for seat in order if seat.side == side] for side in range(sides)]
    for place, seat in enumerate(order):
        if seat.side is None:
            own_first = chain(members[place % sides :], members)
            next(side for side in own_first if len(side) < size).append(seat)
    return list(chain(*zip(*(sorted(side, key=order.index) for side in members), strict=True)))


def _partners_among(pairs: Collection[tuple[int, int]], order: Sequence[Seat], sides: int) -> int:
    return sum(
        (one.member_id, other.member_id) in pairs
        for side in range(sides)
        for one, other in combinations(order[side::sides], 2)
    )
