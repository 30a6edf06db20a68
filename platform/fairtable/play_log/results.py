"""From what was typed at a real table to everyone's place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.utils.translation import gettext as _

from fairtable.foundation.field_refusals import bad
from fairtable.play_log.limits import LARGEST_SCORE, SCORE_DECIMALS
from fairtable.play_log.models import COOPERATIVE, Ending
from games.contract import ranks_of

Figure = TypeVar("Figure", int, float)


@dataclass(frozen=True)
class Result:
    rank: int | None = None
    score: float | None = None
    team: str = ""


def ending_of(typed: Sequence[Result], *, lowest_wins: bool) -> Ending:
    """Places count if anyone has one."""
    if any(each.rank is not None for each in typed):
        return Ending.PLACES
    return Ending.LOWEST if lowest_wins else Ending.HIGHEST


def ranked(typed: Sequence[Result], ending: str) -> list[Result]:
    """Each with a rank, as in 1, 1, 3. A team has one place and one score, given once or more."""
    if not all(abs(each.score or 0) <= LARGEST_SCORE for each in typed):
        message = _("A score must be from -%(most)s to %(most)s.") % {"most": LARGEST_SCORE}
        raise bad("score", message)
    keys = [each.team.casefold() or at for at, each in enumerate(typed)]
    sides = {
        key: [each for each, own in zip(typed, keys, strict=True) if own == key] for key in keys
    }
    scores = [_shared([_rounded(each.score) for each in side]) for side in sides.values()]
    if ending in COOPERATIVE:
        ranks: Sequence[int] = [1 if ending == Ending.ALL_WON else 2] * len(sides)
    elif ending == Ending.PLACES:
        places = [_shared([each.rank for each in side]) for side in sides.values()]
        ranks = ranks_of([-place for place in _complete(places)])
    else:
        sign = -1 if ending == Ending.LOWEST else 1
        ranks = ranks_of([sign * score for score in _complete(scores)])
    figures = dict(zip(sides, zip(ranks, scores, strict=True), strict=True))
    return [Result(*figures[key], sides[key][0].team) for key in keys]


def winners(results: Sequence[Result], ending: str) -> list[bool]:
    """Nobody wins a draw between all, or a game alone that is played for a score."""
    is_decided = ending == Ending.ALL_WON or any(each.rank != 1 for each in results)
    return [is_decided and each.rank == 1 for each in results]


def _rounded(score: float | None) -> float | None:
    return None if score is None else round(score, SCORE_DECIMALS)


def _shared(figures: Sequence[Figure | None]) -> Figure | None:
    given = {figure for figure in figures if figure is not None}
    if len(given) > 1:
        raise bad(
            "result", _("A team has one score and one place. Give them for one of its players.")
        )
    return next(iter(given), None)


def _complete(figures: Sequence[Figure | None]) -> list[Figure]:
    given = [figure for figure in figures if figure is not None]
    if len(given) < len(figures):
        raise bad(
            "result",
            _("Give everyone who played a place. Or give them all a score, and no places."),
        )
    return given
