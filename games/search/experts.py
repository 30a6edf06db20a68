"""What every strong player is asked, and how it answers. `games.levels` offers these to games."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf
from random import Random
from time import monotonic
from typing import Any, NamedTuple, Protocol, runtime_checkable

from games.contract import Move, Seat
from games.messages import Message


@dataclass(frozen=True, slots=True)
class Effort:
    """`seconds` stands for a fixed amount of work, so with no deadline the answer repeats."""

    seconds: float
    deadline: float = inf  # by `time.monotonic`

    @classmethod
    def within(cls, seconds: float, slowest: float = 1) -> "Effort":
        """A slow or busy machine does less work, rather than take over `slowest` times as long."""
        return cls(seconds, monotonic() + slowest * seconds)

    def part(self, share: float) -> "Effort":
        return replace(self, seconds=self.seconds * share)

    @property
    def is_late(self) -> bool:
        return monotonic() > self.deadline


class Judgement(NamedTuple):
    better: Move  # the move that was played, if none is better
    loss: float = 0  # in the player's chance of winning
    noise: float = 0  # a loss up to this could be an error of the estimate
    # By seat, what the move did to each chance. Left out, the others gain equal parts of the loss.
    gains: Sequence[float] = ()


class Expert(Protocol):
    """A searching player. `states` are the positions so far, with the present one last.

    The methods that take a seat must use only what that seat has seen.
    """

    def prepare(self) -> None:
        """Does whatever makes the first search slow, such as compiling."""

    def search(self, states: Sequence[Any], seat: Seat, effort: Effort, rng: Random) -> Move: ...

    def quick_move(self, states: Sequence[Any], seat: Seat, rng: Random) -> Move:
        """A weaker choice, which needs neither Numba nor `prepare`."""

    def chances(self, state: Any, effort: Effort, rng: Random) -> Sequence[float]:
        """Each seat's chance of winning an unfinished game. This may look at every hand."""

    def judge(
        self, states: Sequence[Any], seat: Seat, played: Move, effort: Effort, rng: Random
    ) -> Judgement: ...

    def describe(self, state: Any, seat: Seat, move: Move) -> Sequence[Message]:
        """The move as an instruction, such as "Place 5C.", and then any remarks for a review.

        The first sentence is shown as a hint, so it must tell nothing that the seat's view hides.
        """


class Fact(NamedTuple):
    """Something that a move leads to. Two moves are compared topic by topic."""

    topic: Hashable
    merit: float  # for the mover, more is better. A move with no fact on the topic has 0.
    words: Message


@runtime_checkable
class GivesReasons(Protocol):
    """An expert of whose facts a review quotes those that favour the better move."""

    def facts(self, state: Any, seat: Seat, move: Move) -> Iterable[Fact]: ...


def shares_of_the_win(ranks: Sequence[int]) -> list[float]:
    best = min(ranks)
    return [(rank == best) / ranks.count(best) for rank in ranks]
