"""Moves that the site makes for a person in a turn-based game, because they asked it to."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused
from fairtable.play.state.draft import Draft
from fairtable.play.state.proceedings import PERSON
from fairtable.play.state.snapshot import Snapshot
from games import optional
from games.contract import Move
from games.options import Option

# An installed game could be made of forced moves that never end.
MOST_IN_A_ROW = 100


def take_next(draft: Draft) -> tuple[int, Move] | None:
    """A seat that is about to be called on, and the move to make for it. An order is used up.

    A seat that is already being waited for is left alone, so an order rescues nobody who is late.
    """
    snapshot = draft.snapshot
    if not snapshot.pace.is_turn_based or snapshot.version - draft.before.version >= MOST_IN_A_ROW:
        return None
    rules, position = snapshot.terms.rules, snapshot.position
    for seat in rules.to_move(position):
        sitting = draft.seat(seat)
        if sitting.driver != PERSON or sitting.to_move:
            continue
        if sitting.orders and (
            found := optional.ordered_move(rules, position, seat, sitting.orders)
        ):
            used, move = found
            draft.set_seat(
                seat,
                orders={k: v for k, v in sitting.orders.items() if k != used},
                used_orders=sitting.used_orders | {used: (snapshot.version, sitting.orders[used])},
            )
            return seat, move
        if sitting.lets_site_move and (forced := optional.forced_move(rules, position, seat)):
            return seat, forced
    return None


def orders_offered(snapshot: Snapshot, seat: int) -> list[Option]:
    if not snapshot.pace.is_turn_based:
        return []
    return list(optional.standing_orders(snapshot.terms.rules, snapshot.position, seat))


def leave_order(draft: Draft, seat: int, key: str, value: object) -> None:
    """No view shows it, so the other players cannot tell that anything was done."""
    offered = next((each for each in orders_offered(draft.snapshot, seat) if each.key == key), None)
    if offered is None:
        raise Refused("no_order", _("You cannot leave a standing order for that now."))
    if (choice := offered.choice(value)) is None:
        message = _("That is not one of the choices for this standing order.")
        raise Refused("bad_order", message, HTTPStatus.BAD_REQUEST)
    orders = {k: v for k, v in draft.seat(seat).orders.items() if k != key}
    if choice.value != offered.default:
        orders[key] = choice.value
    draft.set_seat_unseen(seat, orders=orders)
