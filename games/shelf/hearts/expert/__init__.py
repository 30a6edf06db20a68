"""The strong player: a learned policy proposes moves, and playouts choose among them.

While the moon is still open to it, it also tries each of a shooter's moves as the start of a shot.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

from games.cards.deck import CARD_BY_LABEL, LABELS, labels
from games.contract import Move, Seat
from games.levels import Effort, Judgement
from games.search import network, sampling
from games.search.compiling import Array
from games.search.sampling import Decision, Plan, Playouts

from .. import moves, rounds
from ..commentary import describe, facts
from ..passing import CARDS_PASSED
from ..state import PLAYERS, State
from . import knowledge, playouts, policy
from . import simulator as rules

__all__ = ["chances", "describe", "facts", "judge", "prepare", "quick_move", "search"]

PROPOSALS = 150
MOST_CANDIDATES, MOST_MOON_SHOTS = 13, 3

_POLICIES = network.load(Path(__file__).with_name("weights.npy"))


def prepare() -> None:
    search([rounds.deal(State((tuple(range(len(LABELS))),)))], 0, Effort(0.001), Random(0))


def search(states: Sequence[State], seat: Seat, effort: Effort, rng: Random) -> Move:
    if states[-1].phase == "play" and len(legal := moves.legal_moves(states[-1], seat)) == 1:
        return legal[0]
    return sampling.choose(_decision(states[-1], seat, rng), effort, rng)


def quick_move(states: Sequence[State], seat: Seat, rng: Random) -> Move:
    game, plan = knowledge.as_seen_by(states[-1], seat)[0][0], []
    for _ in range(_cards_in_a_move(states[-1])):
        policy.offer_options(game, _POLICIES[0])
        plan.append(int(network.best(_POLICIES[0])))
        rules.step(game, plan[-1])
    return _move_of(tuple(plan))


def chances(state: State, effort: Effort, rng: Random) -> Sequence[float]:
    """The average of the four seats' views. With open hands, every playout would be the same."""
    views = [_playouts(*knowledge.as_seen_by(state, seat)) for seat in range(PLAYERS)]
    return sampling.average(views, effort, rng)


def judge(
    states: Sequence[State], seat: Seat, played: Move, effort: Effort, rng: Random
) -> Judgement:
    return sampling.judge(_decision(states[-1], seat, rng, played), played, effort, rng)


def _decision(state: State, seat: Seat, rng: Random, *also: Move) -> Decision:
    games, missing = knowledge.as_seen_by(state, seat)
    popularity = _proposals(state, games, rng)
    extra = [*also, *(moves.legal_moves(state, seat) if state.phase == "play" else ())]
    plans = [*sampling.favourites(popularity, MOST_CANDIDATES), *map(_plan_of, extra)]
    if policy.can_still_shoot(games[0], seat):
        games[0].shooter = seat
        shots = sampling.favourites(_proposals(state, games, rng), MOST_MOON_SHOTS)
        plans += [(rules.AIM_FOR_THE_MOON, *plan) for plan in (*shots, *map(_plan_of, also))]
        games[0].shooter = rules.NOBODY
    return Decision(seat, plans, popularity, _move_of, _playouts(games, missing))


def _proposals(state: State, games: Array, rng: Random) -> Counter[Plan]:
    proposed, cards = sampling.blank_plans(PROPOSALS), _cards_in_a_move(state)
    playouts.propose(games, _POLICIES, rng.getrandbits(31), cards, proposed)
    return Counter(tuple(sorted(plan)) for plan in sampling.count_plans(proposed).elements())


def _playouts(games: Array, missing: Array) -> Playouts:
    simulate = partial(playouts.play_out, games, _POLICIES, missing)
    return Playouts(simulate, PLAYERS, playouts.SECONDS_A_STEP)


def _cards_in_a_move(state: State) -> int:
    return CARDS_PASSED if state.phase == "pass" else 1


def _plan_of(move: Move) -> Plan:
    return tuple(CARD_BY_LABEL[label] for label in move.get("cards") or [move["card"]])


def _move_of(plan: Plan) -> Move:
    cards = labels(sorted(card for card in plan if card != rules.AIM_FOR_THE_MOON))
    return {"type": "pass", "cards": cards} if cards[1:] else {"type": "play", "card": cards[0]}
