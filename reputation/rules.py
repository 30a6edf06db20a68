"""What each event is worth, and what one game does to a member's totals.

Nothing here touches the database, so the site and the simulation both run this code.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Protocol, TypeAlias

from fairtable.tables.speeds import LIVE

LOWEST, START, HIGHEST = 0, 75, 100
NEW_UNTIL_GAMES = 5
GOOD_FROM, POOR_BELOW = 70, 50  # how a score is shown
DAY = timedelta(days=1)  # daily limits look back this far, so midnight resets nothing


def possible_change(score: int, worth: int) -> int:
    """As much of a gain or loss as the scale has room for."""
    return min(max(score + worth, LOWEST), HIGHEST) - score


FINISHING_GAIN = 1
GAINS_A_DAY_FROM_AN_OPPONENT = 2
MOST_GAINED_A_DAY = 4  # from games and green thumbs together
FAMILIAR_FOR = timedelta(days=7)


def limited_gain(worth: int, gained_today: int) -> int:
    return max(0, min(worth, MOST_GAINED_A_DAY - gained_today))


def finishing_pays(*, met_someone_new: bool, gains_today: int) -> bool:
    """Past the daily limit, a game earns a point only if it has an opponent not met lately.

    The limit is for all familiar opponents together. If each had their own, a group could farm
    points by adding friends.
    """
    return met_someone_new or gains_today < GAINS_A_DAY_FROM_AN_OPPONENT


def makes_amends(*, met_someone_new: bool, met_someone_left: bool, first_today: bool) -> bool:
    """Whether a game counts for a member who has lately left one.

    Otherwise a quitter's friends could wipe the slate with a few quick games. The players who
    were walked out on are the exception, so that a small group can make up in one evening.
    """
    return met_someone_new or met_someone_left or first_today


OUT_OF_TIME_COST = 2
LEAVING_COST = 10
LEAST_LEAVING_COST = 3
LEAVING_AGAIN_COST = 20
HIGHEST_AFTER_LEAVING_AGAIN = 65
AGAIN_WITHIN_GAMES = 20
FORGIVEN_AFTER_CLEAN_GAMES = 3
PERCENT_BACK_ON_RETURNING = 75  # for taking a seat back from its stand-in, and finishing


def is_on_probation(games_since_leaving: int | None) -> bool:
    return games_since_leaving is not None and games_since_leaving < AGAIN_WITHIN_GAMES


def leaving_cost(score: int, games_since_leaving: int | None) -> int:
    """A newcomer can afford one lost connection. Nobody can afford two leavings close together."""
    if is_on_probation(games_since_leaving):
        return max(LEAVING_AGAIN_COST, score - HIGHEST_AFTER_LEAVING_AGAIN)
    return min(LEAVING_COST, max(LEAST_LEAVING_COST, score - GOOD_FROM))


def back_on_returning(lost: int) -> int:
    return lost * PERCENT_BACK_ON_RETURNING // 100


THUMBS_SEALED_FOR = timedelta(milliseconds=LIVE.thumbs_sealed_for)  # after a live game
GREEN_THUMB_GAIN = 1
RED_THUMB_COST = 2
RED_THUMB_DISCOUNT = 1  # once for a new giver, and once for a harsh one
RED_THUMBS_COST_A_DAY = 4
RETURNED_WITHIN = timedelta(days=7)
HARSH_FROM_RED_THUMBS = 3
# A leaver has already paid for these, so a red thumb for one of them takes nothing more.
PAID_FOR_BY_LEAVING = ("leaving", "out_of_time")


def is_harsh(red_thumbs_given: int, opponents_met: int) -> bool:
    """Gives a red thumb to most opponents."""
    return red_thumbs_given >= HARSH_FROM_RED_THUMBS and 2 * red_thumbs_given > opponents_met


def red_thumb_cost(*, new_giver: bool, harsh_giver: bool, returned: bool, lost_today: int) -> int:
    if returned:
        return 0
    cost = RED_THUMB_COST - RED_THUMB_DISCOUNT * (new_giver + harsh_giver)
    return max(0, min(cost, RED_THUMBS_COST_A_DAY - lost_today))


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
    again = is_on_probation(totals.games_since_leaving)
    lost = count_seat(totals, enter, late=late)
    lost -= enter(kind, -leaving_cost(totals.score, totals.games_since_leaving))
    totals.games_left += 1
    totals.games_since_leaving = 0
    totals.forgivable = 0 if again else lost
    totals.clean_games_needed = FORGIVEN_AFTER_CLEAN_GAMES if totals.forgivable else 0


def count_finishing(
    totals: Totals, enter: Enter, opponents: int, lately: Lately, *, late: bool
) -> None:
    count_seat(totals, enter, late=late)
    totals.opponents_met += opponents
    counts = not is_on_probation(totals.games_since_leaving) or makes_amends(
        met_someone_new=lately.met_someone_new,
        met_someone_left=lately.met_someone_left,
        first_today=not (lately.games_paid_today or lately.left_today),
    )
    if counts and finishing_pays(
        met_someone_new=lately.met_someone_new, gains_today=lately.games_paid_today
    ):
        enter("finished", limited_gain(FINISHING_GAIN, lately.points_gained_today))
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
    return -enter("out_of_time", -OUT_OF_TIME_COST) if late else 0
