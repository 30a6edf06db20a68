"""The second part of a turn: buying shares."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from games.contract import IllegalMove
from games.messages import Money, say

from . import log
from .chains import NAMES, Chain
from .log import Log
from .state import State

SHARES_PER_TURN = 3


def buy(state: State, cart: Sequence[Chain], lines: Log) -> State:
    if not cart:
        return state
    if len(cart) > SHARES_PER_TURN:
        raise IllegalMove(say("You may buy up to %(most)s shares a turn.", most=SHARES_PER_TURN))
    seat, wanted = state.mover, Counter(cart)
    for chain, count in wanted.items():
        if not state.board.size(chain):
            raise IllegalMove(say("%(chain)s is not on the board.", chain=NAMES[chain]))
        if count > state.in_bank(chain):
            raise IllegalMove(log.bank_is_short(chain, state.in_bank(chain)))
        state = state.with_shares(seat, chain, count)
    purse, cost = state.purses[seat], sum(map(state.board.price, cart))
    if cost > purse.cash:
        raise IllegalMove(
            say(
                "That costs %(cost)s, and you have %(cash)s.",
                cost=Money(cost),
                cash=Money(purse.cash),
            )
        )
    lines += log.about_holdings(state, [log.bought(seat, wanted, cost)], log.purchase_outline(seat))
    return state.with_purse(seat, purse._replace(purchases=purse.purchases + cost))


Stall = tuple[tuple[Chain, int, int], ...]  # each chain on the board, its price and its stock
Cart = tuple[Chain, ...]
Barred = dict[str, list[str]]  # by reason, carts written as their initials in order, as in "ATT"


def carts(state: State) -> Iterator[Cart]:
    """Every purchase that the mover can make, the empty one first."""
    return iter(_sorted_carts(*_means(state))[0])


def barred_carts(state: State) -> Barred:
    """The carts that the mover cannot buy, but could with one share fewer."""
    return _sorted_carts(*_means(state))[1]


def _means(state: State) -> tuple[Stall, int]:
    """The stall and the mover's cash, cut down to what one turn can use so that they recur."""
    board = state.board
    stall = tuple(
        (chain, board.price(chain), min(state.in_bank(chain), SHARES_PER_TURN))
        for chain in board.active_chains()
    )
    dearest = max((price for _, price, _ in stall), default=0)
    return stall, min(state.purses[state.mover].cash, SHARES_PER_TURN * dearest)


@lru_cache(maxsize=256)
def _sorted_carts(stall: Stall, cash: int) -> tuple[list[Cart], Barred]:
    costs: dict[Cart, int] = {(): 0}
    allowed: list[Cart] = [()]
    barred: Barred = {}
    for cart in allowed:  # which grows, so that each cart is one share more than an allowed one
        if len(cart) == SHARES_PER_TURN:
            break
        for chain, price, stock in stall:
            is_sold_out = cart.count(chain) >= stock
            if is_sold_out or costs[cart] + price > cash:
                name = "".join(sorted(NAMES[each][0] for each in (*cart, chain)))
                alike = barred.setdefault("sold_out" if is_sold_out else "too_dear", [])
                if name not in alike:
                    alike.append(name)
            elif not cart or chain >= cart[-1]:
                allowed.append((*cart, chain))
                costs[*cart, chain] = costs[cart] + price
    return allowed, barred
