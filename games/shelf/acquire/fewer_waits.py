"""Moves that the site can make for a player who is away: forced ones, and standing orders."""

from games.contract import Move, Seat
from games.messages import say
from games.options import Choice, Option, Options

from . import buying, merging, moves, turns
from .chains import KEYS, NAMES, Chain
from .state import State

_NO_ORDER = Choice("ask", say("Ask me"))
ORDERS = (
    Choice("trade_and_sell", say("Trade what I can, sell the rest")),
    Choice("trade_and_keep", say("Trade what I can, keep the rest")),
    Choice("sell", say("Sell all")),
    Choice("keep", say("Keep all")),
)


def forced_move(state: State, seat: Seat) -> Move | None:
    if state.phase == "place" and len(state.hands[seat]) > 1:
        return None  # nobody else knows how many of those tiles can be played
    is_anything_for_sale = any(map(state.in_bank, state.board.active_chains()))
    if state.phase == "buy" and state.rules.hidden_cash and is_anything_for_sale:
        return None  # nobody else is shown that the player cannot pay
    if state.phase == "buy" and (turns.may_end(state) or any(buying.carts(state))):
        return None  # every view asks this, so the hundreds of purchases are not listed
    match moves.legal_moves(state, seat):
        case [only]:
            return only
        case _:
            return None


def standing_orders(state: State, seat: Seat) -> list[Option]:
    return [
        Option(
            KEYS[chain],
            say("If %(chain)s is absorbed", chain=NAMES[chain]),
            say("Your shares: %(held)s", held=state.holdings[chain][seat]),
            (_NO_ORDER, *ORDERS),
        )
        for chain in state.board.active_chains()
        if state.holdings[chain][seat] and not _is_too_late(state, seat, chain)
    ]


def _is_too_late(state: State, seat: Seat, chain: Chain) -> bool:
    """Whether the chain is being absorbed, and this seat's turn to dispose has already come."""
    defuncts = state.merger.defuncts if state.merger else ()
    return any(each.chain == chain and seat not in each.to_dispose[1:] for each in defuncts)


def ordered_move(state: State, seat: Seat, orders: Options) -> tuple[str, Move] | None:
    if state.phase != "dispose":
        return None
    key = KEYS[merging.at_stake(state)[0]]
    if key not in orders:
        return None
    held, tradable = merging.disposal_limits(state)
    trade = tradable if orders[key] in ("trade_and_sell", "trade_and_keep") else 0
    sell = held - trade if orders[key] in ("trade_and_sell", "sell") else 0
    return key, {"type": "dispose", "trade": trade, "sell": sell}
