"""How the computer player judges a position. It has its own view, and nothing else."""

from dataclasses import dataclass
from math import exp, sqrt

from games.contract import Json, Seat
from games.immutable import put

from .board import Board
from .chains import (
    CHAINS,
    ENDING_SIZE,
    SAFE_SIZE,
    Chain,
    bonuses,
    payouts,
    price,
    three_payouts,
)
from .house_rules import MOST_BANK_SHARES
from .tiles import ROWS, around
from .view import LETTERS, LOOSE

CASH_PREMIUM = 1.3  # what an early dollar earns by being free to invest again
COMFORTABLE_CASH = 5000  # beyond this, more cash buys nothing sooner
UNCERTAINTY = 0.5  # how far a lead may shift, in shares, per root of the bank's stock
SPITE = 0.7  # how much the rivals' gain counts as one's own loss
THREE_BONUSES = (10, 7.3, 5)  # as multiples of the share price; the second is an average


@dataclass(frozen=True, slots=True)
class Outlook:
    seat: Seat
    board: Board
    holdings: tuple[tuple[int, ...], ...]
    stock: tuple[int, ...]
    cash: int
    time_left: float  # from 1 at the start to 0 at the end
    three_bonuses: bool = False
    bank_competes: bool = False

    @classmethod
    def of(cls, view: Json, seat: Seat) -> "Outlook":
        marks = dict.fromkeys(LOOSE + LETTERS, 0)
        for row, line in enumerate(view["board"]):
            for column, mark in enumerate(line):
                if mark in marks:
                    marks[mark] |= 1 << column * ROWS + row
        loose, *chains = marks.values()
        board = Board(loose, tuple(chains))
        until_end = 1 - max(map(board.size, CHAINS)) / ENDING_SIZE
        return cls(
            seat=seat,
            board=board,
            holdings=tuple(zip(*(player["shares"] for player in view["players"]), strict=True)),
            stock=tuple(chain["left"] for chain in view["chains"]),
            cash=view["players"][seat]["cash"],
            time_left=max(0, min(until_end, 1 - board.covered().bit_count() / 80)),
            three_bonuses=view["house_rules"].get("bonuses") == "three",
            bank_competes=view["bank_competes"],
        )

    @property
    def cash_premium(self) -> float:
        """How much more than its face a dollar in hand is worth."""
        return CASH_PREMIUM * self.time_left * max(0, 1 - self.cash / COMFORTABLE_CASH)

    def takeover_odds(self, chain: Chain) -> float:
        """How likely the chain is to be absorbed soon, going by the larger chains near it."""
        size, tiles = self.board.size(chain), self.board.chains
        if size >= SAFE_SIZE:
            return 0
        larger = around(sum(tiles[c] for c in CHAINS if c != chain and self.board.size(c) >= size))
        beside = around(tiles[chain])
        one_step, two_steps = beside & larger, around(beside) & larger
        return min(0.9, 0.15 + 0.15 * one_step.bit_count() + 0.05 * two_steps.bit_count())

    def future_price(self, chain: Chain, size: int) -> float:
        """The price when the chain pays out. The nearer to the largest, the more it will grow."""
        standing = size / max(size, *map(self.board.size, CHAINS))
        return price(chain, size) + self.time_left * (150 + 250 * standing)

    def bonus_hope(self, chain: Chain, more: int) -> float:
        """The bonus to expect with more shares, as a multiple of the share price."""
        held = self.holdings[chain]
        mine, stock = held[self.seat] + more, self.stock[chain] - more
        if not mine:
            return 0
        spread = UNCERTAINTY * sqrt(stock * (self.time_left + 0.1)) + 0.01
        odds_of_being_ahead = [
            1 / (1 + exp(max(-30, min(30, (theirs - mine) / spread))))
            for seat, theirs in enumerate(held)
            if seat != self.seat
        ]
        if self.bank_competes:
            odds_of_being_ahead.append(min(1, (mine - 0.5) / MOST_BANK_SHARES))
        ahead_of_all, behind_one, behind_two = 1.0, 0.0, 0.0
        for ahead in odds_of_being_ahead:
            behind_two = behind_two * ahead + behind_one * (1 - ahead)
            behind_one = behind_one * ahead + ahead_of_all * (1 - ahead)
            ahead_of_all *= ahead
        first, second, third = THREE_BONUSES if self.three_bonuses else (*bonuses(1), 0)
        return first * ahead_of_all + second * behind_one + third * behind_two

    def bonuses_now(self, chain: Chain, more: int = 0) -> tuple[int, ...]:
        held = self.holdings[chain]
        share_out = three_payouts if self.three_bonuses else payouts
        return share_out(put(held, self.seat, held[self.seat] + more), self.board.price(chain))

    def edge(self, gains: tuple[float, ...]) -> float:
        """What gains, by seat, are worth to this player: its own, less the rivals'."""
        rivals = [gain for seat, gain in enumerate(gains) if seat != self.seat]
        return gains[self.seat] - SPITE * (max(rivals) + sum(rivals) / len(rivals)) / 2

    def growth(self, chain: Chain, size: int) -> float:
        """What it is worth to this player that a chain grows to this size."""
        rise = price(chain, size) - self.board.price(chain) + 10 * (size - self.board.size(chain))
        held = self.holdings[chain]
        stakes = (n + bonus / 100 for n, bonus in zip(held, payouts(held, 100), strict=True))
        return rise * self.edge(tuple(stakes))
