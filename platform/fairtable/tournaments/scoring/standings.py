"""Adds results up, and ranks the players."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import lcm

from fairtable.tournaments.scoring.results import Earned
from games.contract import ranks_of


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


def standings(
    players: Collection[int],
    earned: Mapping[int, Sequence[Earned]],
    *,
    best_results: int | None = None,
    stages: Mapping[int, tuple[int, ...]] | None = None,
) -> list[Standing]:
    """Best first. `stages` says how far players came in a knockout or a final, and beats points."""
    counted = {
        player: _best(earned.get(player, ()), best_results) for player in {*players, *earned}
    }
    points = {player: _sum(each.points for each in results) for player, results in counted.items()}
    figures = {
        player: (
            points[player],
            sum(each.is_win for each in counted[player]),
            _mean(each.share for each in counted[player] if each.share is not None),
            _mean(points[other] for each in counted[player] for other in each.opponents)
            or Fraction(),
        )
        for player in players
    }
    merits = {
        player: (
            (stages or {}).get(player, ()),
            total,
            wins,
            1 if share is None else share,
            opponents,
        )
        for player, (total, wins, share, opponents) in figures.items()
    }
    ranked: list[Standing] = []
    for _merit, level in groupby(
        sorted(figures, key=merits.__getitem__, reverse=True), merits.__getitem__
    ):
        rank = len(ranked) + 1
        for player in level:
            games = sum(each.rank is not None for each in earned.get(player, ()))
            ranked.append(Standing(player, rank, *figures[player], games))
    return ranked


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
