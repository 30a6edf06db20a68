"""Levels of computer players. A game needs `disguise` or `HasLevels` for more than `normal`.

This module is light. A game's `Expert` loads its libraries only when it is asked for.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from importlib import import_module
from math import inf
from random import Random
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast, runtime_checkable

from games.abilities import abilities_of
from games.base import BaseGame
from games.contract import AnyGame, Json, Move, Seat
from games.messages import Message
from games.optional import known_to

if TYPE_CHECKING:
    from games.search.information_sets import InformationSetSearch

# For a game that has `disguise`, and no such player of its own:
EASY_HUNCHES = 0.6  # the share of its moves in which `easy` trusts one guess at what is hidden
NORMAL_SECONDS, MOST_NORMAL_SECONDS = 0.03, 0.25  # of work, and by the clock


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    STRONG = "strong"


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


@runtime_checkable
class HasLevels(Protocol):
    def easy_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        """As `computer_move`, with a beginner's mistakes."""

    def expert(self) -> Expert: ...


class WithExpert:
    """For a game whose `Expert` is the module `expert`, beside the class or in its package."""

    def expert(self) -> Expert:
        package = import_module(type(self).__module__).__package__
        return cast(Expert, import_module(".expert", package))


def has_levels(game: AnyGame) -> bool:
    abilities = abilities_of(game)
    # Secret sides are found out by talk, so a search's hints and reviews would be noise.
    can_be_searched = abilities.can_be_disguised and not abilities.has_secret_sides
    return abilities.has_levels or (can_be_searched and game.about.has_computer_player)


def levels_of(game: AnyGame) -> tuple[Level, ...]:
    return tuple(Level) if has_levels(game) else (Level.NORMAL,)


def expert_of(game: AnyGame) -> Expert:
    """For a game that `has_levels`: its own expert, or else the one that needs only `disguise`."""
    return cast(HasLevels, game).expert() if abilities_of(game).has_levels else _search_of(game)


def needs_numba(game: AnyGame) -> bool:
    """A game's own expert does, unless the game says `needs_numba = False`."""
    return abilities_of(game).has_levels and getattr(game, "needs_numba", True)


def can_search(game: AnyGame) -> bool:
    """This loads Numba, if the game needs it."""
    if not needs_numba(game):
        return has_levels(game)
    from games.search.compiling import HAS_NUMBA

    return HAS_NUMBA


def plain_move(game: AnyGame, level: Level, state: Any, seat: Seat, rng: Random) -> Move:
    """The move of a level that needs no thinking process. For `strong`, this is `normal`'s move."""
    if level == Level.EASY and has_levels(game):
        if hasattr(game, "easy_move"):
            return cast(HasLevels, game).easy_move(known_to(game, state, seat), seat, rng)
        if rng.random() < EASY_HUNCHES:
            return _search_of(game).hunch(state, seat, rng)
    if has_levels(game) and _would_play_at_random(game):
        effort = Effort(NORMAL_SECONDS, monotonic() + MOST_NORMAL_SECONDS)
        return _search_of(game).search([state], seat, effort, rng)
    return game.computer_move(known_to(game, state, seat), seat, rng)


def choose(
    game: AnyGame, level: Level, states: Sequence[Any], seat: Seat, effort: Effort, rng: Random
) -> Move:
    """The move of any level. The first search in a process may have to wait for the compiler."""
    if level != Level.STRONG or not has_levels(game):
        return plain_move(game, level, states[-1], seat, rng)
    if not can_search(game):
        return expert_of(game).quick_move(states, seat, rng)
    return expert_of(game).search(states, seat, effort, rng)


def shares_of_the_win(ranks: Sequence[int]) -> list[float]:
    best = min(ranks)
    return [(rank == best) / ranks.count(best) for rank in ranks]


def _search_of(game: AnyGame) -> "InformationSetSearch":
    from games.search.information_sets import InformationSetSearch  # it imports this module

    return InformationSetSearch(game)


def _would_play_at_random(game: AnyGame) -> bool:
    is_inherited = getattr(game.computer_move, "__func__", None) is BaseGame.computer_move
    if not is_inherited or not abilities_of(game).can_be_disguised:
        return False
    return not cast(BaseGame[Any], game).can_be_searched
