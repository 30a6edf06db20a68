"""The balance of Allotments, measured by computer play. Intervals are 95%.

Every measure plays the same seeds, and the player that is measured takes each seat in turn.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from time import process_time
from typing import TypeAlias

from bench.computers.intervals import average, rate
from games.contract import ranks_of
from games.levels import shares_of_the_win
from games.shelf.allotments import computer, expert, foresight, rules
from games.shelf.allotments.computer import NORMAL_WHIM, best, rated_at_a_glance
from games.shelf.allotments.plot import BARE, CROPS, SHAPES
from games.shelf.allotments.prizes import PRIZES
from games.shelf.allotments.rules import Choice, Sale, State

Player: TypeAlias = Callable[[State, int, Random], Choice]
normal, easy, strong = computer.normal_choice, computer.easy_choice, foresight.strong_choice


def at_random(state: State, seat: int, rng: Random) -> Choice:
    return rng.choice(rules.choices(state, seat))


def greedy(state: State, seat: int, rng: Random) -> Choice:
    return best(computer.rated_greedily(state, seat), rng, whim=0.01)


def blind(state: State, seat: int, rng: Random) -> Choice:
    """`normal`, playing as if the other plots were bare."""
    plots = tuple(plot if each == seat else BARE for each, plot in enumerate(state.plots))
    return normal(state._replace(plots=plots), seat, rng)


def blind_until_market(state: State, seat: int, rng: Random) -> Choice:
    return (normal if state.is_market else blind)(state, seat, rng)


def recipe(allows: Callable[[State, int, Choice], bool]) -> Player:
    """`normal`, held to a fixed plan wherever the plan leaves it a move."""

    def choose(state: State, seat: int, rng: Random) -> Choice:
        rated = rated_at_a_glance(state, seat)
        allowed = [each for each in rated if allows(state, seat, each[1])]
        return best(allowed or rated, rng, NORMAL_WHIM)

    return choose


def crop_of(state: State, choice: Choice) -> int | None:
    if isinstance(choice, Sale) or choice.packet is None:
        return None
    return state.offer[choice.packet].crop


def odd_packet(state: State, seat: int, rng: Random) -> Choice:
    """Takes the packet that it expects the others to want least."""
    if state.is_market:
        return normal(state, seat, rng)
    rivals = [each for each in range(len(state.plots)) if each != seat]
    wanted = Counter(crop_of(state, normal(state, rival, rng)) for rival in rivals)
    least = min(wanted[packet.crop] for packet in state.offer)
    return recipe(lambda _, __, choice: wanted[crop_of(state, choice)] == least)(state, seat, rng)


def is_scarcest(state: State, seat: int, choice: Choice) -> bool:
    crop, supply = crop_of(state, choice), state.supply
    return crop is not None and all(supply[crop] <= supply[each.crop] for each in state.offer)


RECIPES: dict[str, Player] = {
    "one crop": recipe(lambda state, _, choice: crop_of(state, choice) == 0),
    "always harvest": recipe(
        lambda state, seat, choice: not any(rules.plot_after(state, seat, choice))
    ),
    "never harvest": recipe(lambda state, _, choice: choice == Sale(())),
    "harvest only at the end": recipe(
        lambda state, _, choice: choice == Sale(()) and state.week < rules.WEEKS
    ),
    "always the scarcest crop": recipe(is_scarcest),
    "always the odd packet": odd_packet,
}


def play(players: Sequence[Player], seed: int) -> list[State]:
    """The position at the start of each week and market, and at the end."""
    rng, states = Random(seed), [rules.opening(len(players), f"balance {seed}")]
    while not (state := states[-1]).is_over:
        for seat, choice in enumerate([each(state, n, rng) for n, each in enumerate(players)]):
            state = rules.play(state, seat, choice)
        states.append(state)
    return states


def scores(state: State) -> list[int]:
    return [state.coins(seat) for seat in range(len(state.plots))]


def shares(merits: Sequence[float]) -> list[float]:
    return shares_of_the_win(ranks_of(merits))


def half(seeds: range) -> range:
    """For a slow measure."""
    return seeds[: len(seeds) // 2]


def wins(player: Player, rival: Player, size: int, seeds: range) -> str:
    def share(seed: int) -> float:
        players = [player if seat == seed % size else rival for seat in range(size)]
        return shares(scores(play(players, seed)[-1]))[seed % size]

    return rate([*map(share, seeds)])


def depth(seeds: range) -> Iterator[str]:
    yield f"strong beats greedy: {wins(strong, greedy, 2, half(seeds))}"
    yield f"greedy beats random: {wins(greedy, at_random, 2, seeds)}"


def levels(seeds: range) -> Iterator[str]:
    yield f"strong beats normal: {wins(strong, normal, 2, half(seeds))}"
    yield f"normal beats easy: {wins(normal, easy, 2, half(seeds))}"
    for name, player in (("easy", easy), ("normal", normal), ("strong", strong)):
        alone = [play([player], seed)[-1].coins(0) for seed in half(half(seeds))]
        yield f"{name} alone: {average(alone)}"


def interaction(seeds: range) -> Iterator[str]:
    yield f"watching beats blind: {wins(normal, blind, 2, seeds)}"
    yield f"and one that is blind until market day: {wins(normal, blind_until_market, 2, seeds)}"


def recipes(seeds: range) -> Iterator[str]:
    for name, player in RECIPES.items():
        yield f"{name}, against three normal players: {wins(player, normal, 4, half(seeds))}"


def standings(state: State) -> list[int]:
    """Each seat's coins, with the most that its plot would make if the season ended now."""
    at = rules.prices(state.supply)
    return [
        coins + max(rules.takings(state, plot, sale, at).coins for sale in rules.sales(plot))
        for coins, plot in zip(scores(state), state.plots, strict=True)
    ]


def suspense(seeds: range) -> Iterator[str]:
    held, tied = [], []
    for seed in seeds:
        states = play([normal] * 4, seed)
        midway = next(state for state in states if state.week == rules.WEEKS // 2)
        leads, final = shares(standings(midway)), shares(scores(states[-1]))
        held.append(sum(lead * share for lead, share in zip(leads, final, strict=True)))
        tied.append(max(final) < 1)
    yield f"the leader of four at half-time wins: {rate(held)}"
    yield f"tied: {rate(tied)}"


def parts(seeds: range) -> Iterator[str]:
    taken: dict[str, list[float]] = {name: [] for name in (*CROPS, *SHAPES)}
    cramped = []
    won: dict[str, list[float]] = {name: [] for name in PRIZES}
    for seed in half(half(seeds)):
        states = play([strong] * 2, seed)
        for before, after in pairwise(states):
            for planting in after.planted:
                cramped.append(planting.squares.bit_count() < 2)
                for number, (crop, shape) in enumerate(before.offer):
                    for name in (CROPS[crop], shape):
                        taken[name].append(planting.packet == number)
        for number, name in enumerate(states[-1].prizes):
            for seat in range(2):
                won[name].append(sum(s.takings[seat].show[number] for s in states[-1].seasons))
    for name, outcomes in taken.items():
        yield f"strong takes {name} when offered: {rate(outcomes)}"
    yield f"weeks in which no shape fits: {rate(cramped)}"
    for name, coins in won.items():
        yield f"strong's coins a game from {name}: {average(coins) if coins else 'not drawn'}"


def estimates(seeds: range) -> Iterator[str]:
    """How far a review's expected scores are out. Adding these to `STILL_TO_EARN` corrects it."""
    games = [play([strong], seed) for seed in half(half(seeds))]
    errors = [[game[-1].coins(0) - expert.expected_scores(s)[0] for s in game] for game in games]
    by_step = [round(fmean(each)) for each in zip(*errors, strict=True)]
    yield f"final less expected score, by step: {by_step}"


MEASURES = {
    each.__name__: each
    for each in (depth, interaction, recipes, suspense, parts, levels, estimates)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--games", type=int, default=600, help="slow measures play fewer")
    args = parser.parse_args()
    for measure in args.only:
        for line in MEASURES[measure](range(args.games)):
            print(line, flush=True)
    print(f"{process_time():.0f} s of CPU")
