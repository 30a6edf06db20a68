"""The strong player. It reads the bids, learns each rival's style, and bluffs where that pays.

This module fits `games.levels.Expert`.
"""

from collections.abc import Iterator, Sequence
from random import Random

from games.contract import Move, Seat
from games.levels import Effort, Fact, Judgement
from games.messages import Message, say

from .bids import CHALLENGE, Bid
from .outlook import Outlook
from .reading import likely_raises
from .rules import State

# Both are in the chance of keeping a die.
MIXING = 0.02  # it chooses by lot among moves about this close, so that it is hard to read
NOISE = 0.2  # a smaller gap could come from misreading a rival


def prepare() -> None:
    """Nothing is compiled."""


def search(states: Sequence[State], seat: Seat, effort: Effort, rng: Random) -> Move:
    return quick_move(states, seat, rng)


def quick_move(states: Sequence[State], seat: Seat, rng: Random) -> Move:
    options = _options(states[-1], Outlook(states[-1]))
    return max(options, key=lambda option: rng.gauss(option[0], MIXING))[1]


def chances(state: State, effort: Effort, rng: Random) -> Sequence[float]:
    return _by_dice(state, loser=None)


def judge(
    states: Sequence[State], seat: Seat, played: Move, effort: Effort, rng: Random
) -> Judgement:
    state, outlook = states[-1], Outlook(states[-1])
    most, better = max(_options(state, outlook), key=lambda option: option[0])
    gap = most - _worth(state, outlook, played)
    if gap <= 0:
        return Judgement(played)
    rivals = [other for other in state.round.seats_in if other != seat]
    if_safe = sum(_by_dice(state, rival)[seat] for rival in rivals) / len(rivals)
    at_stake = if_safe - _by_dice(state, seat)[seat]
    loss, now = gap * at_stake, _by_dice(state, loser=None)
    gains = [-loss if s == seat else loss * now[s] / (1 - now[seat]) for s in range(len(now))]
    return Judgement(better, loss, NOISE * at_stake, gains)


def describe(state: State, seat: Seat, move: Move) -> Sequence[Message]:
    if move["type"] == "challenge":
        return [say("Call “Liar!”.")]
    return [say("Bid %(bid)s.", bid=Bid(move["count"], move["face"]).spoken)]


def facts(state: State, seat: Seat, move: Move) -> Iterator[Fact]:
    now = state.round
    count, face = Bid(move["count"], move["face"]) if "face" in move else now.bids[-1][1]
    true = now.pool.percents(face, now.hands[seat])[count]
    right = true if "face" in move else 100 - true
    yield Fact("odds", right, say("By the dice alone, it is right %(n)s%% of the time.", n=right))


def _options(state: State, outlook: Outlook) -> list[tuple[float, Move]]:
    now = state.round
    moves = [bid.move for bid in likely_raises(now.pool, now.bid)]
    if now.bid and (not moves or now.pool.chance(now.bid, now.hands[now.mover]) < 1):
        moves.append(CHALLENGE)
    return [(_worth(state, outlook, move), move) for move in moves]


def _worth(state: State, outlook: Outlook, move: Move) -> float:
    if move["type"] == "challenge":
        return outlook.of_challenging(state.round.bids[-1][1])
    return outlook.of_bidding(Bid(move["count"], move["face"]))


def _by_dice(state: State, loser: Seat | None) -> list[float]:
    """A rule of thumb: the chances of winning go with the square of the number of dice."""
    weights = [(len(hand) - (seat == loser)) ** 2 for seat, hand in enumerate(state.round.hands)]
    return [weight / sum(weights) for weight in weights]
