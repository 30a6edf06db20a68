"""Who is paid a chain's bonuses in a position, under the table's house rules."""

from typing import NamedTuple

from games.shuffle import roll

from .chains import KEYS, Chain, payouts, three_payouts
from .house_rules import MOST_BANK_SHARES
from .state import State
from .tiles import LABELS


class Payment(NamedTuple):
    paid: tuple[int, ...]  # by seat
    bank_shares: int = 0  # what the bank counted as holding, if it competed
    bank_bonus: int = 0  # goes to nobody


def among_players(state: State, chain: Chain) -> tuple[int, ...]:
    """The bonuses by seat if the bank took no part. Its draw is secret until a chain pays."""
    return _shared(state, chain, state.holdings[chain])


def after_buying(state: State, chain: Chain, count: int) -> tuple[int, ...]:
    """As `among_players`, if the mover held so many more shares."""
    return among_players(state.with_shares(state.mover, chain, count), chain)


def payment(state: State, chain: Chain) -> Payment:
    """What a chain pays now, in a merger or at the end."""
    if not state.bank_competes:
        return Payment(among_players(state, chain))
    drawn = bank_shares(state, chain)
    *paid, bank_bonus = _shared(state, chain, (*state.holdings[chain], drawn))
    return Payment(tuple(paid), drawn, bank_bonus)


def bank_shares(state: State, chain: Chain) -> int:
    """Drawn from the order of the bag, which the seed fixed, so a record needs nothing more."""
    occasion = "end" if state.phase == "over" else LABELS[state.last_tile]
    bag = " ".join(LABELS[tile] for tile in state.bag)
    return roll(bag, f"{occasion}:{KEYS[chain]}", MOST_BANK_SHARES)


def _shared(state: State, chain: Chain, holdings: tuple[int, ...]) -> tuple[int, ...]:
    share_out = three_payouts if state.rules.three_bonuses else payouts
    return share_out(holdings, state.board.price(chain))
