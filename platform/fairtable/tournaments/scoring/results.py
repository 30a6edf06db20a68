"""What one table's result gives each of its players."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from fairtable.tournaments.scoring import points
from games.contract import ranks_of

BEHIND_EVERYONE = 99
TABLES_REMEMBERED = 4096  # standings are never stored, and exact fractions are slow


class Scoring(NamedTuple):
    points: tuple[float, ...]  # by place, at a full table
    counts_share: bool  # a higher score is better in this game, so its share can break ties
    bye_is_a_win: bool = True
    is_cancelled: bool = False


class Finish(NamedTuple):
    """How one seat did."""

    player: int | None  # None for a computer player
    rank: int | None  # None for someone who did not come
    score: float | None = None
    has_left: bool = False
    has_cheated: bool = False
    side: int | None = None  # in a game with partners


@dataclass(frozen=True)
class Earned:
    points: Fraction
    rank: int | None  # None for someone who did not come, or cheated
    share: Fraction | None = None  # of the table's score. An equal part is 1, at any table.
    opponents: tuple[int, ...] = ()
    has_left: bool = False

    @property
    def is_win(self) -> bool:
        return self.rank == 1 and not self.has_left


def bye(scoring: Scoring, round_is_over: bool, round_has_result: bool) -> Earned | None:
    """A win, or else a table's average, which neither costs a place nor leads the standings."""
    if scoring.is_cancelled and not round_has_result:
        return None
    full = [Fraction(str(each)) for each in scoring.points]
    if scoring.bye_is_a_win:
        return Earned(full[0], rank=1)
    return Earned(sum(full, Fraction()) / len(full), rank=None) if round_is_over else None


@lru_cache(TABLES_REMEMBERED)
def earned_at(finishes: tuple[Finish, ...], scoring: Scoring) -> Sequence[Earned]:
    """By seat. A cheat gets nothing, and whoever finished behind them moves up."""
    played = {seat: finish for seat, finish in enumerate(finishes) if finish.rank is not None}
    sides = [seat if finish.side is None else finish.side for seat, finish in played.items()]
    ranks, won = _ranks_and_points(list(played.values()), sides, scoring)
    shares = _shares(list(played.values())) if scoring.counts_share else [None] * len(played)
    earned = [Earned(Fraction(), rank=None) for _seat in finishes]
    for at, (seat, finish) in enumerate(played.items()):
        if not finish.has_cheated:
            others = (
                each.player
                for each, side in zip(played.values(), sides, strict=True)
                if side != sides[at]
            )
            opponents = tuple(player for player in others if player is not None)
            earned[seat] = Earned(won[at], ranks[at], shares[at], opponents, finish.has_left)
    return earned


def _ranks_and_points(
    finishes: Sequence[Finish], sides: Sequence[int], scoring: Scoring
) -> tuple[list[int], list[Fraction]]:
    """Each has the place of their side. Someone who deserts a partner is last all the same."""
    merits = dict.fromkeys(sides, (True, -BEHIND_EVERYONE))
    for finish, side in zip(finishes, sides, strict=True):
        is_fair, best = merits[side]
        merits[side] = is_fair and not finish.has_cheated, max(best, -(finish.rank or 0))
    by_side = ranks_of(list(merits.values()))
    places = dict(
        zip(
            merits,
            zip(by_side, points.for_ranks(scoring.points, by_side), strict=True),
            strict=True,
        )
    )
    last = len(merits), points.by_place(scoring.points, 2)[-1]
    own = [
        last if finish.has_left and -(finish.rank or 0) < merits[side][1] else places[side]
        for finish, side in zip(finishes, sides, strict=True)
    ]
    return [rank for rank, _won in own], [won for _rank, won in own]


def _shares(finishes: Sequence[Finish]) -> Sequence[Fraction | None]:
    """None where the scores cannot be compared: one is missing, negative, or against the places."""
    stayed = [each for each in finishes if not (each.has_left or each.has_cheated)]
    scores = [Fraction(str(each.score or 0)) for each in finishes]
    in_order = [each.score or 0 for each in sorted(stayed, key=_place_then_score)]
    if (
        any(each.score is None or each.score < 0 for each in finishes)
        or not any(scores)
        or in_order != sorted(in_order, reverse=True)
    ):
        return [None] * len(finishes)
    return [
        Fraction() if each.has_left else score * len(finishes) / sum(scores)
        for each, score in zip(finishes, scores, strict=True)
    ]


def _place_then_score(finish: Finish) -> tuple[int, float]:
    return finish.rank or 0, -(finish.score or 0)
