"""Elo and % hits. Nothing here touches the database."""

from collections.abc import Sequence
from dataclasses import dataclass

START = 1500
CURVE = 400
K_FACTORS = ((10, 60), (20, 40))  # (until this many rated games, K)
SETTLED_K = 20
LEAVING_COST = 10


@dataclass(frozen=True)
class Strength:
    elo: float = START
    rated_games: int = 0


def k_factor(rated_games: int) -> int:
    return next((k for until, k in K_FACTORS if rated_games < until), SETTLED_K)


def expected(elo: float, against: float) -> float:
    return 1 / (1 + 10 ** ((against - elo) / CURVE))


def elo_change(players: Sequence[Strength], ranks: Sequence[int], seat: int) -> float:
    me, my_rank = players[seat], ranks[seat]
    surprise = sum(
        _result(my_rank, rank) - expected(me.elo, opponent.elo)
        for other, (opponent, rank) in enumerate(zip(players, ranks, strict=True))
        if other != seat
    )
    return k_factor(me.rated_games) * 2 / len(players) * surprise


def leavers_change(players: Sequence[Strength], seat: int) -> float:
    last = [2 if other == seat else 1 for other in range(len(players))]
    return elo_change(players, last, seat) - LEAVING_COST


def victory_points(ranks: Sequence[int], seat: int) -> float:
    return len(ranks) / 2 / ranks.count(1) if ranks[seat] == 1 else 0


def hits(points: float, played: int) -> float:
    return 100 * points / played if played else 0


def _result(rank: int, against: int) -> float:
    if rank == against:
        return 0.5
    return 1 if rank < against else 0
