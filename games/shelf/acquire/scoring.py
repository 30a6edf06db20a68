"""What everyone is worth if the game is scored now."""

from collections.abc import Sequence

from games.messages import Message, say

from .bonuses import among_players, payment
from .chains import Chain
from .state import STARTING_CASH, State


def paying_chains(state: State) -> list[Chain]:
    """The chains on the board, less those that a merger under way has already paid for."""
    paid = [defunct.chain for defunct in state.merger.defuncts] if state.merger else []
    return [chain for chain in state.board.active_chains() if chain not in paid]


def liquidation(state: State) -> tuple[list[int], list[int]]:
    """By seat, the final bonuses, and what the bank pays for the shares."""
    bonuses, sales = [0] * state.players, [0] * state.players
    for chain in paying_chains(state):
        held, price = state.holdings[chain], state.board.price(chain)
        paid = payment(state, chain).paid if state.phase == "over" else among_players(state, chain)
        for seat, bonus in enumerate(paid):
            bonuses[seat] += bonus
            sales[seat] += held[seat] * price
    if state.merger:  # holders who have yet to dispose can still sell
        for defunct in state.merger.defuncts:
            for seat in defunct.to_dispose:
                sales[seat] += state.holdings[defunct.chain][seat] * state.board.price(
                    defunct.chain
                )
    return bonuses, sales


def net_worths(state: State) -> tuple[int, ...]:
    bonuses, sales = liquidation(state)
    return tuple(p.cash + bonuses[seat] + sales[seat] for seat, p in enumerate(state.purses))


def breakdown(state: State) -> Sequence[tuple[Message, Sequence[int]]]:
    final_bonuses, final_sales = liquidation(state)
    return [
        (say("Starting cash"), [STARTING_CASH] * state.players),
        (say("Shares bought"), [-purse.purchases for purse in state.purses]),
        (say("Merger bonuses"), [purse.bonuses for purse in state.purses]),
        (say("Shares sold in mergers"), [purse.sales for purse in state.purses]),
        (say("Final bonuses"), final_bonuses),
        (say("Shares sold at the end"), final_sales),
    ]
