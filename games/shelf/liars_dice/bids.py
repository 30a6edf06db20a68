"""Bids: which may follow which, and how likely each is to be true."""

from functools import cache
from math import comb
from typing import NamedTuple

from games.contract import Move
from games.dice import FACES, Dice
from games.messages import Message, say_count

CHALLENGE: Move = {"type": "challenge"}


class Bid(NamedTuple):
    quantity: int
    face: int

    @property
    def move(self) -> Move:
        return {"type": "bid", "count": self.quantity, "face": self.face}

    @property
    def spoken(self) -> Message:
        count = self.quantity
        return (
            say_count("%(count)s one", "%(count)s ones", count),
            say_count("%(count)s two", "%(count)s twos", count),
            say_count("%(count)s three", "%(count)s threes", count),
            say_count("%(count)s four", "%(count)s fours", count),
            say_count("%(count)s five", "%(count)s fives", count),
            say_count("%(count)s six", "%(count)s sixes", count),
        )[self.face - 1]


class Pool(NamedTuple):
    """All the dice of a round."""

    size: int
    wild_ones: bool

    def least(self, face: int, last: Bid | None) -> int | None:
        """The lowest count that may be bid on this face, if there is any."""
        to_ones = self.wild_ones and face == 1
        if last is None:
            return None if to_ones else 1
        if self.wild_ones and last.face == 1:
            count = last.quantity + 1 if to_ones else 2 * last.quantity + 1
        elif to_ones:
            count = (last.quantity + 1) // 2
        else:
            count = last.quantity + (face <= last.face)
        return count if count <= self.size else None

    def raises(self, last: Bid | None) -> list[Bid]:
        starts = [(face, least) for face in FACES if (least := self.least(face, last))]
        return [Bid(n, face) for face, least in starts for n in range(least, self.size + 1)]

    def counts_as(self, die: int, face: int) -> bool:
        return die == face or (self.wild_ones and die == 1)

    def matches(self, dice: Dice, face: int) -> int:
        return sum(self.counts_as(die, face) for die in dice)

    def sides(self, face: int) -> int:
        """How many sides of a die count as this face."""
        return 2 if self.wild_ones and face != 1 else 1

    def chance(self, bid: Bid, seen: Dice) -> float:
        """That the bid is true, for someone who has seen these dice and trusts nobody."""
        missing = max(0, bid.quantity - self.matches(seen, bid.face))
        tail = at_least(self.size - len(seen), self.sides(bid.face))
        return tail[min(missing, len(tail) - 1)]

    def percents(self, face: int, seen: Dice) -> list[int]:
        """The same chance, for each count from 0. Only what is certain is given as 0 or 100."""
        held, unseen = self.matches(seen, face), self.size - len(seen)
        uncertain = _percents(unseen, self.sides(face))
        return [100] * (held + 1) + uncertain + [0] * (len(seen) - held)


@cache
def at_least(dice: int, sides: int) -> tuple[float, ...]:
    """By count, up to one too many: the chance that so many dice show one of these sides."""
    ways = [comb(dice, n) * sides**n * (6 - sides) ** (dice - n) for n in range(dice + 1)]
    return tuple(sum(ways[count:]) / 6**dice for count in range(dice + 2))


@cache
def _percents(dice: int, sides: int) -> list[int]:
    return [min(99, max(1, round(100 * chance))) for chance in at_least(dice, sides)[1:-1]]
