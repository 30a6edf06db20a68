"""The strong player of a game of bids and trumps without partners, once a policy is trained.

The policy proposes moves, and each is played to the end of the round in many likely deals.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from games.cards.deck import CARD_BY_LABEL, LABELS, bits
from games.cards.expert import playouts, policy, simulator
from games.cards.expert.playouts import NOW, OPENING, Guess
from games.cards.game import BLUR, TrickGame
from games.cards.state import State, disguise
from games.contract import Move, Seat
from games.levels import Effort, Judgement
from games.search import network, sampling
from games.search.compiling import Array, records
from games.search.sampling import Decision, Plan, Playouts

MOST_BIDS, MOST_CARDS = 3, 6  # that are tried
PROPOSALS = 150  # the policy's odds are given to the search as so many votes
# Rounds of mixing between one deal and the next. A review's errors need deals that differ more.
MIXES, MIXES_TO_JUDGE, FIRST_MIXES = 2, 8, 20
# Second place is better than last. A lead of one `swing` counts for this chance.
LEAD_WORTH = 0.15


class TrickExpert:
    """Fits `games.levels.Expert`. `bench/training/oh_hell.py` makes the weights.

    `points` scores arrays of bids and of tricks taken, whose last axis is the seat. For
    `bars_even_bids`, see `simulator.POSITION`.
    """

    def __init__(
        self,
        game: TrickGame,
        weights: Path,
        points: Callable[[Array, Array], Array],
        bars_even_bids: bool = False,
    ) -> None:
        self.game, self.policies = game, network.load(weights)
        self.points, self.bars_even_bids = points, bars_even_bids
        self.describe, self.facts = game.describe, game.facts

    def prepare(self) -> None:
        opening = self.game.setup(self.game.about.usual_players, "")
        self.search([opening], 0, Effort(0.001), Random(0))

    def search(self, states: Sequence[State], seat: Seat, effort: Effort, rng: Random) -> Move:
        if len(legal := self.game.legal_moves(states[-1], seat)) == 1:
            return legal[0]
        return sampling.choose(self._decision(states[-1], seat, rng), effort, rng)

    def quick_move(self, states: Sequence[State], seat: Seat, rng: Random) -> Move:
        policy.offer_options(self.guess(states[-1], seat, rng).games[NOW], self.policies[0])
        return _move_of(states[-1], (int(network.best(self.policies[0])),))

    def chances(self, state: State, effort: Effort, rng: Random) -> Sequence[float]:
        """The average of the seats' views. With open hands, every playout would be the same."""
        guesses = [self.guess(state, seat, rng) for seat in range(state.players)]
        views = [self._playouts(state, guess, MIXES, 0, rng) for guess in guesses]
        return sampling.average(views, effort, rng)

    def judge(
        self, states: Sequence[State], seat: Seat, played: Move, effort: Effort, rng: Random
    ) -> Judgement:
        return sampling.judge(self._decision(states[-1], seat, rng, played), played, effort, rng)

    def guess(self, state: State, seat: Seat, rng: Random) -> Guess:
        games, first = records(simulator.POSITION, 3), len(state.rounds) % state.players
        guessed, game = disguise(state, seat, rng), games[OPENING]
        game.players, game.trumps = state.players, state.trumps
        game.bars_even_bids = self.bars_even_bids
        game.shown = 0 if state.turned_up is None else 1 << state.turned_up
        game.hands[: state.players] = [*map(bits, guessed.hands_as_dealt())]
        simulator.begin(game, state.hand_size, first)
        history = [bid for bid in (*state.bids[first:], *state.bids[:first]) if bid is not None]
        history += [card for trick in (*state.tricks, state.trick) for card in trick.cards]
        hidden = [other for other in range(state.players) if other != seat]
        games[NOW] = game
        for choice in history:
            simulator.step(games[NOW], choice)
        return Guess(games, np.array(history, np.int64), np.array(hidden), np.zeros(state.players))

    def _decision(self, state: State, seat: Seat, rng: Random, *played: Move) -> Decision:
        guess, weighed = self.guess(state, seat, rng), self.policies[0]
        playouts.weigh(guess.games, self.policies)
        options, odds = weighed.options[: weighed.offered].tolist(), weighed.odds.tolist()
        votes = Counter[Plan](
            {(each,): round(PROPOSALS * odds[index]) for index, each in enumerate(options)}
        )
        plans = sampling.favourites(votes, MOST_BIDS if state.phase == "bid" else MOST_CARDS)
        plans += map(_plan_of, played)
        lead_worth = 0 if played else LEAD_WORTH
        trials = self._playouts(state, guess, MIXES_TO_JUDGE if played else MIXES, lead_worth, rng)
        return Decision(seat, plans, votes, partial(_move_of, state), trials)

    def _playouts(
        self, state: State, guess: Guess, mixes: int, lead_worth: float, rng: Random
    ) -> Playouts:
        play_out, swing = partial(playouts.play_out, guess, self.policies), self.game.swing
        blur = BLUR * swing * np.sqrt(len(state.decks) - len(state.rounds) - 1) + 0.01
        nothing = np.empty((0, 1, state.players), np.int64)
        play_out(FIRST_MIXES, sampling.blank_plans(0), rng.getrandbits(31), nothing, nothing)

        def simulate(plans: Array, seed: int, chances: Array) -> int:
            bids, taken = np.empty((2, *chances.shape), np.int64)
            steps = play_out(mixes, plans, seed, bids, taken)
            scores = self.points(bids, taken) + state.totals
            behind = scores - scores.max(axis=-1, keepdims=True)
            odds = np.exp(behind / blur)
            chances[:] = odds / odds.sum(axis=-1, keepdims=True)
            chances += lead_worth / swing * (scores - scores.mean(axis=-1, keepdims=True))
            return steps + playouts.STEPS_A_BATCH

        return Playouts(simulate, state.players, playouts.SECONDS_A_STEP)


def _plan_of(move: Move) -> Plan:
    return (move["tricks"] if move["type"] == "bid" else CARD_BY_LABEL[move["card"]],)


def _move_of(state: State, plan: Plan) -> Move:
    if state.phase == "bid":
        return {"type": "bid", "tricks": plan[0]}
    return {"type": "play", "card": LABELS[plan[0]]}
