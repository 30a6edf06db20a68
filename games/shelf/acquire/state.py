"""A position. Named tuples, because a move copies one and they are the cheapest to copy."""

from typing import Literal, NamedTuple, TypeAlias

from games.contract import Seat
from games.immutable import put

from .board import Board
from .chains import SHARES_PER_CHAIN, Chain
from .house_rules import USUAL_RULES, HouseRules
from .tiles import Tile

STARTING_CASH = 6000
HAND_SIZE = 6

# Each phase but the last is named for the type of move that it waits for.
Phase: TypeAlias = Literal["place", "found", "survivor", "next_defunct", "dispose", "buy", "over"]


class Purse(NamedTuple):
    """A player's money, kept by where it came from."""

    bonuses: int = 0
    sales: int = 0
    purchases: int = 0

    @property
    def cash(self) -> int:
        return STARTING_CASH + self.bonuses + self.sales - self.purchases


class Defunct(NamedTuple):
    """An absorbed chain whose bonuses have been paid."""

    chain: Chain
    paid: tuple[int, ...]  # by seat
    to_dispose: tuple[Seat, ...]
    bank_shares: int = 0  # what the bank counted as holding, if it competed


class Merger(NamedTuple):
    """The board keeps its old chains until a merger is settled, as their old sizes decide it."""

    unsettled: tuple[Chain, ...]
    survivor: Chain | None = None
    defuncts: tuple[Defunct, ...] = ()  # the last is the one being settled


class State(NamedTuple):
    bag: tuple[Tile, ...]  # all 108, in drawing order
    drawn: int
    board: Board
    hands: tuple[tuple[Tile, ...], ...]
    purses: tuple[Purse, ...]
    holdings: tuple[tuple[int, ...], ...]  # by chain, then by seat
    mover: Seat = 0  # whose turn it is
    phase: Phase = "place"
    last_tile: Tile = -1  # none before the first placement
    merger: Merger | None = None
    could_end: bool = False  # when this turn began
    idle_turns: int = 0  # in a row without a placement, this one included
    progress: int = 0
    rules: HouseRules = USUAL_RULES
    turns: int = 0  # finished

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def actor(self) -> Seat:
        """Who must decide now: the mover, unless a holder is disposing of shares."""
        if self.phase == "dispose" and self.merger:
            return self.merger.defuncts[-1].to_dispose[0]
        return self.mover

    @property
    def bank_competes(self) -> bool:
        return self.rules.bank_competes and self.players == 2

    @property
    def tiles_left(self) -> int:
        return len(self.bag) - self.drawn

    def in_bank(self, chain: Chain) -> int:
        return SHARES_PER_CHAIN - sum(self.holdings[chain])

    def with_shares(self, seat: Seat, chain: Chain, more: int) -> "State":
        held = self.holdings[chain]
        return self._replace(holdings=put(self.holdings, chain, put(held, seat, held[seat] + more)))

    def with_purse(self, seat: Seat, purse: Purse) -> "State":
        return self._replace(purses=put(self.purses, seat, purse))
