"""What one game does to a member's totals. The site and the simulation both run this code."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from reputation import rules

# Adds a row of that kind and worth to the ledger, and answers with the change that it made.
Enter: TypeAlias = Callable[[str, int], int]


class Totals(Protocol):
    @property
    def score(self) -> int: ...

    games: int
    games_left: int
    games_late: int
    games_since_leaving: int | None
    forgivable: int
    clean_games_needed: int
    opponents_met: int


@dataclass(frozen=True)
class Lately:
    """What a member's recent games say about the one that they have just finished."""

    met_someone_new: bool
    met_someone_left: bool  # an opponent was in the last game that the member left
    games_paid_today: int
    points_gained_today: int
    left_today: bool


def count_leaving(totals: Totals, enter: Enter, kind: str, *, late: bool) -> None:
    again = rules.is_on_probation(totals.games_since_leaving)
    lost = count_seat(totals, enter, late=late)
    lost -= enter(kind, -rules.leaving_cost(totals.score, totals.games_since_leaving))
    totals.games_left += 1
    totals.games_since_leaving = 0
    totals.forgivable = 0 if again else lost
    totals.clean_games_needed = rules.FORGIVEN_AFTER_CLEAN_GAMES if totals.forgivable else 0


def count_finishing(
    totals: Totals, enter: Enter, opponents: int, lately: Lately, *, late: bool
) -> None:
    count_seat(totals, enter, late=late)
    totals.opponents_met += opponents
    counts = not rules.is_on_probation(totals.games_since_leaving) or rules.makes_amends(
        met_someone_new=lately.met_someone_new,
        met_someone_left=lately.met_someone_left,
        first_today=not (lately.games_paid_today or lately.left_today),
    )
    if counts and rules.finishing_pays(
        met_someone_new=lately.met_someone_new, gains_today=lately.games_paid_today
    ):
        enter("finished", rules.limited_gain(rules.FINISHING_GAIN, lately.points_gained_today))
    else:
        enter("same_opponents", 0)
    if counts and totals.games_since_leaving is not None:
        totals.games_since_leaving += 1
    if counts and not late and totals.clean_games_needed:
        totals.clean_games_needed -= 1
        if not totals.clean_games_needed:
            enter("forgiven", totals.forgivable)
            totals.forgivable = 0


def count_seat(totals: Totals, enter: Enter, *, late: bool) -> int:
    """What every game counts for, even one left at no cost. Returns the points that it took."""
    totals.games += 1
    totals.games_late += late
    return -enter("out_of_time", -rules.OUT_OF_TIME_COST) if late else 0
