"""The seven hotel chains: what a share costs, and what the largest holders are paid."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from games.contract import Seat

Chain: TypeAlias = int  # an index into KEYS

KEYS = ("luxor", "tower", "american", "festival", "worldwide", "continental", "imperial")
NAMES = tuple(key.title() for key in KEYS)
CHAINS = range(len(KEYS))
CHAIN_BY_KEY = {key: chain for chain, key in enumerate(KEYS)}

SHARES_PER_CHAIN = 25
SAFE_SIZE = 11
ENDING_SIZE = 41

_PREMIUMS = (0, 0, 100, 100, 100, 200, 200)
_PRICE_RISES_AT = (3, 4, 5, 6, 11, 21, 31, 41)
_BASE_PRICES = tuple(200 + 100 * sum(size >= at for at in _PRICE_RISES_AT) for size in range(109))


def price(chain: Chain, size: int) -> int:
    """What one share costs. A chain that is off the board has no price."""
    return _BASE_PRICES[size] + _PREMIUMS[chain] if size else 0


def bonuses(share_price: int) -> tuple[int, int]:
    return 10 * share_price, 5 * share_price


@lru_cache(maxsize=8192)
def leaders(holdings: tuple[int, ...]) -> tuple[tuple[Seat, ...], tuple[Seat, ...]]:
    """Who takes the first bonus, and who the second. With no second, the first take both."""
    amounts = sorted(set(holdings) - {0}, reverse=True)
    match [tuple(s for s, held in enumerate(holdings) if held == amount) for amount in amounts]:
        case [(leader,), runners_up, *_]:
            return (leader,), runners_up
        case [first, *_]:  # a tie for first, or a sole holder
            return first, ()
        case _:
            return (), ()


@lru_cache(maxsize=8192)
def payouts(holdings: tuple[int, ...], share_price: int) -> tuple[int, ...]:
    """The bonus of each seat when a chain is absorbed or the game ends."""
    first, second = leaders(holdings)
    larger, smaller = bonuses(share_price)
    if second:
        paid = _split(larger, among=first) | _split(smaller, among=second)
    else:
        paid = _split(larger + smaller, among=first)
    return tuple(paid.get(seat, 0) for seat in range(len(holdings)))


def _split(dollars: int, among: Sequence[Seat]) -> dict[Seat, int]:
    """Equal portions, each rounded up to a whole hundred."""
    return {seat: -(-dollars // (100 * len(among))) * 100 for seat in among}
