"""Whether two friends gain Elo by arranging that one leaves, where those who stay are rated.

uv run python -m bench.arranged_leaving
"""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from fairtable.ratings.formulas import Strength, elo_change, leavers_change

LEAVER, FRIEND = 0, 1
GAMES = 20_000
# When to leave, given the ranks that the game would end with. The friends can foresee them.
PLANS: dict[str, Callable[[Sequence[int]], bool]] = {
    "always": lambda ranks: True,
    "when ahead of the friend": lambda ranks: ranks[LEAVER] < ranks[FRIEND],
    "when the friend is winning": lambda ranks: ranks[FRIEND] == 1,
    "when the friend is last": lambda ranks: ranks[FRIEND] == len(ranks),
    "when last": lambda ranks: ranks[LEAVER] == len(ranks),
}


class Gains(NamedTuple):
    """By game in which the plan was used."""

    of_the_pair: list[float]  # against playing the game out
    of_the_friend: list[float]  # against the leaver staying, and losing on purpose


def gains(plan: Callable[[Sequence[int]], bool], games: int = GAMES, seed: int = 1) -> Gains:
    chance, found = Random(seed), Gains([], [])
    for _game in range(games):
        players = [
            Strength(chance.gauss(1500, 150), chance.choice((0, 15, 100)))
            for _seat in range(chance.randint(2, 6))
        ]
        form = [player.elo + chance.gauss(0, 200) for player in players]
        ranks = _ranks(form)
        if plan(ranks):
            thrown = _ranks([float("-inf"), *form[1:]])
            friend = elo_change(players, thrown, FRIEND, [LEAVER])
            honest = elo_change(players, ranks, LEAVER) + elo_change(players, ranks, FRIEND)
            found.of_the_pair.append(leavers_change(players, LEAVER) + friend - honest)
            found.of_the_friend.append(friend - elo_change(players, thrown, FRIEND))
    return found


def _ranks(form: Sequence[float]) -> list[int]:
    return [1 + sum(other > own for other in form) for own in form]


if __name__ == "__main__":
    for name, plan in PLANS.items():
        pair, friend = gains(plan)
        print(
            f"leaving {name}: the pair gains {fmean(pair):+.1f} on average, {max(pair):+.1f} at "
            f"best; the friend gains at best {max(friend):+.1f} more than from a thrown game"
        )
