"""Levels of computer players. A game needs `disguise` or `HasLevels` for more than `normal`.

This module is light. A game's `Expert` loads its libraries only when it is asked for.
"""

from collections.abc import Sequence
from enum import StrEnum
from importlib import import_module
from random import Random
from time import monotonic
from typing import Any, Protocol, cast, runtime_checkable

from games.abilities import abilities_of
from games.base import BaseGame
from games.contract import AnyGame, Json, Move, Seat
from games.optional import known_to
from games.search.experts import Effort as Effort
from games.search.experts import Expert as Expert
from games.search.experts import Fact as Fact
from games.search.experts import GivesReasons as GivesReasons
from games.search.experts import Judgement as Judgement
from games.search.experts import shares_of_the_win as shares_of_the_win
from games.search.information_sets import InformationSetSearch

# For a game that has `disguise`, and no such player of its own:
EASY_HUNCHES = 0.6  # the share of its moves in which `easy` trusts one guess at what is hidden
NORMAL_SECONDS, MOST_NORMAL_SECONDS = 0.03, 0.25  # of work, and by the clock


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    STRONG = "strong"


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
    if abilities_of(game).has_levels:
        return cast(HasLevels, game).expert()
    return InformationSetSearch(game)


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
            return InformationSetSearch(game).hunch(state, seat, rng)
    if has_levels(game) and _would_play_at_random(game):
        effort = Effort(NORMAL_SECONDS, monotonic() + MOST_NORMAL_SECONDS)
        return InformationSetSearch(game).search([state], seat, effort, rng)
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


def _would_play_at_random(game: AnyGame) -> bool:
    is_inherited = getattr(game.computer_move, "__func__", None) is BaseGame.computer_move
    if not is_inherited or not abilities_of(game).can_be_disguised:
        return False
    return not cast(BaseGame[Any], game).can_be_searched
