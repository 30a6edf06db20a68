"""What each event is worth. Nothing here touches the database."""

from datetime import timedelta

from fairtable.matches.pace import LIVE

LOWEST, START, HIGHEST = 0, 75, 100
NEW_UNTIL_GAMES = 5
GOOD_FROM, POOR_BELOW = 70, 50  # how a score is shown
DAY = timedelta(days=1)  # daily limits look back this far, so midnight resets nothing


def possible_change(score: int, worth: int) -> int:
    """As much of a gain or loss as the scale has room for."""
    return min(max(score + worth, LOWEST), HIGHEST) - score


FINISHING_GAIN = 1
GAINS_A_DAY_FROM_AN_OPPONENT = 3
FAMILIAR_FOR = timedelta(days=7)


def finishing_pays(*, met_someone_new: bool, gains_today: int) -> bool:
    """Past the daily limit, a game earns a point only if it has an opponent not met lately.

    The limit is for all familiar opponents together. If each had their own, a group could farm
    points by adding friends.
    """
    return met_someone_new or gains_today < GAINS_A_DAY_FROM_AN_OPPONENT


OUT_OF_TIME_COST = 2
LEAVING_COST = 10
LEAVING_AGAIN_COST = 20
AGAIN_WITHIN_GAMES = 10
FORGIVEN_IF_FIRST_IN_GAMES = 50
FORGIVEN_AFTER_CLEAN_GAMES = 5


def leaving_cost(games_since_leaving: int | None) -> int:
    again = games_since_leaving is not None and games_since_leaving < AGAIN_WITHIN_GAMES
    return LEAVING_AGAIN_COST if again else LEAVING_COST


def is_forgivable(games_since_leaving: int | None) -> bool:
    return games_since_leaving is None or games_since_leaving >= FORGIVEN_IF_FIRST_IN_GAMES


THUMBS_SEALED_FOR = timedelta(milliseconds=LIVE.thumbs_sealed_for)  # after a live game
GREEN_THUMB_GAIN = 1
RED_THUMB_COST = 2
RED_THUMB_DISCOUNT = 1  # once for a new giver, and once for a harsh one
RED_THUMBS_COST_A_DAY = 4
RETURNED_WITHIN = timedelta(days=7)
HARSH_FROM_RED_THUMBS = 3


def is_harsh(red_thumbs_given: int, opponents_met: int) -> bool:
    """Gives a red thumb to most opponents."""
    return red_thumbs_given >= HARSH_FROM_RED_THUMBS and 2 * red_thumbs_given > opponents_met


def red_thumb_cost(*, new_giver: bool, harsh_giver: bool, returned: bool, lost_today: int) -> int:
    if returned:
        return 0
    cost = RED_THUMB_COST - RED_THUMB_DISCOUNT * (new_giver + harsh_giver)
    return max(0, min(cost, RED_THUMBS_COST_A_DAY - lost_today))
