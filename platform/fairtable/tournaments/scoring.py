"""Points and standings, as pure functions of the results.

Fractions are exact, so that equal totals tie.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise
from math import lcm
from typing import NamedTuple

from games.contract import ranks_of

PRESETS: dict[str, Callable[[int], list[int]]] = {
    "even": lambda size: list(range(size, 0, -1)),
    "top_heavy": lambda size: [step * (step + 1) // 2 for step in range(size, 0, -1)],
    "wins_only": lambda size: [1] + [0] * (size - 1),
}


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


@dataclass(frozen=True)
class Standing:
    player: int
    rank: int
    points: Fraction
    # The tie-breaks, in the order that they apply:
    wins: int
    share: Fraction | None
    opponents_points: Fraction  # their average
    games: int  # played, with byes and those that do not count


@dataclass(frozen=True)
class TeamStanding:
    name: str
    rank: int
    points: Fraction
    wins: int
    games: int
    players: int


def by_place(full_table: Sequence[float], size: int) -> list[Fraction]:
    """The points at a smaller table.

    First and last get what they would at a full one. The places between are spread so that the
    table's average is the same too, or as near as it can be.
    """
    full = [Fraction(str(points)) for points in full_table]
    first, last = full[0], full[-1]
    if size == 1:
        return [first]
    between = [
        _at(full, Fraction(place * (len(full) - 1), size - 1)) for place in range(1, size - 1)
    ]
    missing = sum(full) * Fraction(size, len(full)) - first - last - sum(between)
    towards = first if missing > 0 else last
    if room := sum(towards - points for points in between):
        step = min(Fraction(1), missing / room)
        between = [points + step * (towards - points) for points in between]
    return [first, *between, last]


def for_ranks(full_table: Sequence[float], ranks: Sequence[int]) -> list[Fraction]:
    """Ranks run as in 1, 1, 3. Players who tie share the points of the places that they cover."""
    points = by_place(full_table, len(ranks)) if ranks else []
    return [
        sum(points[rank - 1 : rank - 1 + ranks.count(rank)], Fraction()) / ranks.count(rank)
        for rank in ranks
    ]


def _at(points: Sequence[Fraction], place: Fraction) -> Fraction:
    """The points of a place that lies between two whole ones."""
    whole, part = divmod(place, 1)
    return points[whole] + part * (points[whole + 1] - points[whole])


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
    side_of = {seat: seat if each.side is None else each.side for seat, each in played.items()}
    merits = dict.fromkeys(side_of.values(), (True, -BEHIND_EVERYONE))
    for seat, finish in played.items():  # each has the place of their side
        is_fair, best = merits[side_of[seat]]
        merits[side_of[seat]] = is_fair and not finish.has_cheated, max(best, -(finish.rank or 0))
    ranks = dict(zip(merits, ranks_of(list(merits.values())), strict=True))
    points = dict(zip(merits, for_ranks(scoring.points, list(ranks.values())), strict=True))
    shares = _shares(played) if scoring.counts_share else {}
    earned = [Earned(Fraction(), rank=None)] * len(finishes)
    for seat, finish in played.items():
        side = side_of[seat]
        won, rank = points[side], ranks[side]
        if finish.has_left and -(finish.rank or 0) < merits[side][1]:  # and deserted a partner
            won, rank = by_place(scoring.points, 2)[-1], len(merits)
        others = (each.player for at, each in played.items() if side_of[at] != side)
        opponents = tuple(player for player in others if player is not None)
        if not finish.has_cheated:
            earned[seat] = Earned(won, rank, shares.get(seat), opponents, finish.has_left)
    return earned


def _shares(played: Mapping[int, Finish]) -> dict[int, Fraction]:
    """None where the scores cannot be compared: one is missing, negative, or against the places."""
    scores = {seat: Fraction(str(each.score or 0)) for seat, each in played.items()}
    stayed = [seat for seat, each in played.items() if not (each.has_left or each.has_cheated)]
    stayed.sort(key=lambda seat: (played[seat].rank, -scores[seat]))
    if (
        any(each.score is None or each.score < 0 for each in played.values())
        or not any(scores.values())
        or any(scores[ahead] < scores[behind] for ahead, behind in pairwise(stayed))
    ):
        return {}
    average = sum(scores.values()) / Fraction(len(scores))
    return {s: Fraction() if played[s].has_left else score / average for s, score in scores.items()}


def standings(
    players: Collection[int],
    earned: Mapping[int, Sequence[Earned]],
    *,
    best_results: int | None = None,
    stages: Mapping[int, tuple[int, ...]] | None = None,
) -> list[Standing]:
    """Best first. `stages` says how far players came in a knockout or a final, and beats points."""
    counted = {each: _best(earned.get(each, ()), best_results) for each in {*players, *earned}}
    points = {player: _sum(each.points for each in results) for player, results in counted.items()}
    figures, merits = {}, {}
    for player in players:
        results, stage = counted[player], (stages or {}).get(player, ())
        wins = sum(each.is_win for each in results)
        share = _mean(each.share for each in results if each.share is not None)
        others = _mean(points[other] for each in results for other in each.opponents) or Fraction()
        games = sum(each.rank is not None for each in earned.get(player, ()))
        figures[player] = points[player], wins, share, others, games
        merits[player] = stage, points[player], wins, 1 if share is None else share, others
    ranked: list[Standing] = []
    for _merit, level in groupby(sorted(merits, key=merits.__getitem__, reverse=True), merits.get):
        rank = len(ranked) + 1
        ranked += [Standing(player, rank, *figures[player]) for player in level]
    return ranked


def team_standings(players: Iterable[tuple[str, Standing]]) -> list[TeamStanding]:
    """From each player's team, which may be none. Best first, by points and then wins."""
    teams: dict[str, list[Standing]] = {}
    for name, standing in players:
        if name:
            teams.setdefault(name, []).append(standing)
    merits = [
        (sum((each.points for each in team), Fraction()), sum(each.wins for each in team))
        for team in teams.values()
    ]
    ranked = (
        TeamStanding(name, rank, *merit, sum(each.games for each in team), len(team))
        for (name, team), rank, merit in zip(teams.items(), ranks_of(merits), merits, strict=True)
    )
    return sorted(ranked, key=lambda team: team.rank)


def _best(results: Sequence[Earned], most: int | None) -> Sequence[Earned]:
    return sorted(results, key=_worth, reverse=True)[:most] if most else results


def _worth(earned: Earned) -> tuple[Fraction, bool, Fraction]:
    return earned.points, earned.is_win, earned.share or Fraction()


def _mean(values: Iterable[Fraction]) -> Fraction | None:
    listed = list(values)
    return _sum(listed) / len(listed) if listed else None


def _sum(values: Iterable[Fraction]) -> Fraction:
    """Several times quicker than `sum`, which reduces the fraction at each step."""
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*(below for _above, below in ratios))
    return Fraction(sum(above * (common // below) for above, below in ratios), common)
