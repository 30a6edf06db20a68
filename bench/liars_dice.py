"""The strong player of Liar's Dice against players that only count the odds, in games for two."""

import argparse
from collections.abc import Callable
from random import Random

from bench.computers.intervals import rate
from games.contract import Move
from games.shelf.liars_dice import LiarsDice, expert
from games.shelf.liars_dice.bids import CHALLENGE, Bid
from games.shelf.liars_dice.rules import State

GAME = LiarsDice()
Rival = Callable[[State, Random], Move]


def _odds(state: State, rng: Random) -> tuple[float, dict[Bid, float]]:
    """The chance of the last bid, and of each raise, in an order that breaks ties by lot."""
    now = state.round
    hand, raises = now.hands[now.mover], now.pool.raises(now.bid)
    rng.shuffle(raises)
    last = now.pool.chance(now.bid, hand) if now.bid else 1
    return last, {bid: now.pool.chance(bid, hand) for bid in raises}


def likeliest(state: State, rng: Random) -> Move:
    """Makes the bid or the challenge that is likeliest to be right."""
    last, raises = _odds(state, rng)
    best = max(raises, key=raises.__getitem__, default=None)
    return best.move if best and raises[best] >= 1 - last else CHALLENGE


def doubter(state: State, rng: Random) -> Move:
    """Challenges a bid that is probably false, and otherwise makes the safest raise."""
    last, raises = _odds(state, rng)
    return max(raises, key=raises.__getitem__).move if raises and last >= 0.5 else CHALLENGE


def any_probable(state: State, rng: Random) -> Move:
    """Makes any bid that is probably true, which tells little of its dice."""
    probable = [bid for bid, chance in _odds(state, rng)[1].items() if chance > 0.5]
    return probable[0].move if probable else likeliest(state, rng)


def normal(state: State, rng: Random) -> Move:
    return GAME.computer_move(GAME.view(state, state.round.mover), state.round.mover, rng)


def match(rival: Rival, games: int, seeds: str) -> tuple[list[bool], float]:
    """Which games it won, and the share of bids on a face that the strong player did not hold."""
    wins, bluffs = [], []
    for number in range(games):
        seat, rng = number % 2, Random(f"{seeds} {number}")
        state = GAME.setup(2, f"{seeds} {number}")
        while not state.is_over:
            now = state.round
            move = expert.quick_move([state], seat, rng) if now.mover == seat else rival(state, rng)
            if now.mover == seat and "face" in move:
                bluffs.append(not now.pool.matches(now.hands[seat], move["face"]))
            state = GAME.apply(state, now.mover, move).state
        wins.append(seat not in state.out)
    return wins, sum(bluffs) / len(bluffs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seeds", default="held-out", help="a name for the series of deals")
    args = parser.parse_args()
    for each in (likeliest, doubter, any_probable, normal):
        won, bluffed = match(each, args.games, args.seeds)
        print(f"Against {each.__name__}: {rate(won)} games, bluffing in {bluffed:.0%} of bids.")
