"""Reviewing in points, for a game whose expert knows the score to expect from every position."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeGuard, runtime_checkable

from games.contract import Json, Move, Seat
from games.levels import Expert
from games.tools.review import compared

SMALLEST_SLIP = 0.05  # points; less would be shown as 0.0
DIGITS = 3


@runtime_checkable
class CountsPoints(Protocol):
    def average_score(self) -> float:
        """Of the expert's own play, before any chance."""

    def expected_scores(self, state: Any) -> Sequence[float]:
        """By seat: the mean final score, with the expert's play from here on."""

    def points_lost(self, state: Any, seat: Seat, played: Move) -> tuple[float, Move]:
        """What a move takes from its player's expected score, and the best move."""


def counts_points(expert: object, state: Any) -> TypeGuard[CountsPoints]:
    """An expert may keep points for some games, such as those for one, with `is_in_points`."""
    is_in_points = getattr(expert, "is_in_points", None)
    return isinstance(expert, CountsPoints) and (is_in_points is None or is_in_points(state))


class Account(NamedTuple):
    """How a seat came to its score: `average + luck - lost`."""

    average: float
    luck: float
    lost: float
    score: float  # in a game that was cut short, the score to expect


def entry(
    expert: Expert, states: Sequence[Any], moves: Sequence[tuple[Seat, Move]], version: int
) -> Json | None:
    """A position, and what the move that answered it lost. None if the expert cannot count."""
    state, counter = states[version], expert
    if not counts_points(counter, state):
        return None
    found: Json = {"expected": [round(score, DIGITS) for score in counter.expected_scores(state)]}
    if version == 0:
        found["average"] = round(counter.average_score(), DIGITS)
    if version == len(moves):
        return found
    seat, played = moves[version]
    lost, better = counter.points_lost(state, seat, played)
    found |= {"version": version, "seat": seat, "lost": round(lost, DIGITS)}
    if lost < SMALLEST_SLIP:
        return found
    return found | compared(expert, state, seat, played, better)


def account(entries: Sequence[Json], seat: Seat) -> Account:
    average, score = entries[0]["average"], entries[-1]["expected"][seat]
    lost = sum(each["lost"] for each in entries if each.get("seat") == seat)
    return Account(average, round(score + lost - average, DIGITS), round(lost, DIGITS), score)


def slips(entries: Sequence[Json]) -> list[Json]:
    """Every move that lost something, the costliest first."""
    return sorted((each for each in entries if "better" in each), key=lambda each: -each["lost"])
