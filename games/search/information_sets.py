"""The expert of a game that has `disguise` and no search of its own.

It is information-set Monte Carlo search. `disguise` gives a position that the seat cannot tell
from the real one, each move is played out in it, and so on in many such positions. All moves meet
the same positions and the same luck, so that a few hundred playouts can tell them apart.

A playout's players see only their own seat's view, so where several move at once, none answers a
choice that it could not have seen. Partners share a rank, and so each plays for the side's win.

A game can help with any of the methods of `Guide`.
"""

import json
from collections.abc import Callable, Sequence
from math import ceil, sqrt
from operator import sub
from random import Random
from statistics import fmean
from typing import Any, cast

from games.contract import AnyGame, CanBeDisguised, IllegalMove, Move, Seat
from games.messages import Message, say, written_out
from games.search.experts import Effort, Judgement, shares_of_the_win

SECONDS_A_STEP = 14e-6  # one move of a playout, on the machine named in docs/computer-players.md
STEPS_A_GUESS = 5  # what one call of `disguise` counts for
LONGEST_PLAYOUT = 400  # moves, after which the game is scored as it stands
MOST_CANDIDATES = 40
MOST_GUESSES = 8  # at one position that fits the others' moves
FEWEST_DEALS, ENOUGH_DEALS = 4, 100  # before a move is dropped for looking worse, and for being so
CLEARLY = 3  # standard errors
# To replace the game's quick choice, a move must beat it by this many standard errors, divided by
# the root of the number of deals. So a short search seldom spoils a sensible move.
BENEFIT_OF_THE_DOUBT = 4


class Guide:
    """What a game may tell the search, by having a method of the same name. These are the defaults.

    `state` holds every secret. A method that takes a seat must use only what that seat may know.
    """

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def playout_move(self, state: Any, seat: Seat, rng: Random) -> Move:
        """A sensible move, chosen in microseconds. Nothing helps the search more."""
        return rng.choice(self._game.legal_moves(state, seat) or [{}])

    def candidates(self, state: Any, seat: Seat) -> Sequence[Move]:
        """The moves that are worth trying."""
        return self._game.legal_moves(state, seat)

    def outlook(self, state: Any) -> Sequence[float] | None:
        """Where a playout may stop, as between rounds: each seat's share of the win. Else None."""
        return None

    def likelihood(self, state: Any, seat: Seat) -> float:
        """From 0 to 1: how well what `disguise` gave the other seats fits the moves they made."""
        return 1

    def describe(self, state: Any, seat: Seat, move: Move) -> Sequence[Message]:
        """As `Expert.describe`. A game may also have the `facts` of `GivesReasons`."""
        return [say("Play this move: %(move)s.", move=written_out(move))]


class InformationSetSearch:
    """Fits `games.levels.Expert`."""

    def __init__(self, game: AnyGame) -> None:
        self.game, self.guide = game, Guide(game)
        for name in ("playout_move", "candidates", "outlook", "likelihood", "describe"):
            if hasattr(game, name):
                setattr(self.guide, name, getattr(game, name))
        if hasattr(game, "facts"):
            self.facts = game.facts
        self.has_policy = hasattr(game, "playout_move")
        # `BaseGame.play` is quicker, but trusts its move: one chosen at random may be no move.
        self.play: Callable[[Any, Seat, Move], Any] = (
            game.play
            if self.has_policy and hasattr(game, "play")
            else lambda state, seat, move: game.apply(state, seat, move).state
        )

    def prepare(self) -> None:
        """There is nothing to compile."""

    def describe(self, state: Any, seat: Seat, move: Move) -> Sequence[Message]:
        return self.guide.describe(state, seat, move)

    def search(self, states: Sequence[Any], seat: Seat, effort: Effort, rng: Random) -> Move:
        moves = self._candidates(states[-1], seat, rng)
        return _Playouts(self, states[-1], rng).best(seat, moves, effort)

    def quick_move(self, states: Sequence[Any], seat: Seat, rng: Random) -> Move:
        return self._candidates(states[-1], seat, rng)[0]

    def hunch(self, state: Any, seat: Seat, rng: Random) -> Move:
        """A beginner's move: the best one if a single guess at the secrets were the truth."""
        moves = self._candidates(state, seat, rng)
        shares = _Playouts(self, state, rng).compare(seat, moves)
        return moves[max(range(len(moves)), key=lambda index: shares[index][seat])]

    def chances(self, state: Any, effort: Effort, rng: Random) -> Sequence[float]:
        """The average of what the seats can each expect."""
        playouts, seats = _Playouts(self, state, rng), len(self.game.result(state).ranks)
        results: list[Sequence[float]] = []
        while len(results) < FEWEST_DEALS or not playouts.has_spent(effort):
            results.append(playouts.finish(playouts.guess(len(results) % seats), rng))
        return [fmean(column) for column in zip(*results, strict=True)]

    def judge(
        self, states: Sequence[Any], seat: Seat, played: Move, effort: Effort, rng: Random
    ) -> Judgement:
        """The gap is measured in new deals: those that picked the better move would flatter it."""
        better = self.search(states, seat, effort.part(0.5), rng)
        if _written(better) == _written(played):
            return Judgement(played)
        listed = self.game.legal_moves(states[-1], seat)  # a stored move has lists for tuples
        played = next((move for move in listed if _written(move) == _written(played)), played)
        playouts, gains = _Playouts(self, states[-1], rng), list[list[float]]()
        while True:
            for _ in range(2 * FEWEST_DEALS):
                gains.append([*map(sub, *playouts.compare(seat, [played, better]))])
            loss, error = _mean_and_error([-each[seat] for each in gains])
            # A gap that looks real is worth more work than the usual decision gets.
            if playouts.has_spent(effort.part(3 if loss > error else 0.5)):
                by_seat = [fmean(column) for column in zip(*gains, strict=True)]
                return Judgement(better, max(0, loss), CLEARLY * error, by_seat)

    def _candidates(self, state: Any, seat: Seat, rng: Random) -> list[Move]:
        """The quick choice comes first."""
        first = self.guide.playout_move(state, seat, rng)
        others = [move for move in self.guide.candidates(state, seat) if move != first]
        return [first, *rng.sample(others, min(len(others), MOST_CANDIDATES))]


class _Playouts:
    """From one position, with a count of the work that they have taken."""

    def __init__(self, search: InformationSetSearch, state: Any, rng: Random) -> None:
        self._search, self._state, self._rng = search, state, rng
        self._steps = 0

    def has_spent(self, effort: Effort) -> bool:
        return self._steps * SECONDS_A_STEP >= effort.seconds or effort.is_late

    def best(self, seat: Seat, moves: list[Move], effort: Effort) -> Move:
        """Drops the weakest moves as it goes. The first stays, as the measure of the others."""
        leads: dict[int, list[float]] = {index: [] for index in range(1, len(moves))}
        doubt = BENEFIT_OF_THE_DOUBT * self._search.has_policy
        deals, next_cut = 0, FEWEST_DEALS
        while leads and not (deals and self.has_spent(effort)):
            first, *others = self.compare(seat, [moves[index] for index in (0, *leads)])
            for lead, shares in zip(leads.values(), others, strict=True):
                lead.append(shares[seat] - first[seat])
            if (deals := deals + 1) == next_cut:
                next_cut = ceil(1.3 * deals)
                leads = {index: leads[index] for index in self._survivors(leads, effort)}
        merits = {0: 0.0}
        for index, lead in leads.items():
            mean, error = _mean_and_error(lead)
            merits[index] = mean - doubt * error / sqrt(deals)
        return moves[max(merits, key=merits.__getitem__)]

    def _survivors(self, leads: dict[int, list[float]], effort: Effort) -> list[int]:
        hopes = {}
        for index, lead in leads.items():
            mean, error = _mean_and_error(lead)
            if len(lead) < ENOUGH_DEALS or mean + CLEARLY * error > 0:
                hopes[index] = mean + error / 2
        # Half of the field may stay after a quarter of the work, and a quarter after half of it.
        spent = min(1, self._steps * SECONDS_A_STEP / effort.seconds)
        room = ceil(min(len(leads) * (1 - spent), 1 / spent**1.3))
        return sorted(hopes, key=lambda index: -hopes[index])[: max(1, room)]

    def compare(self, seat: Seat, moves: Sequence[Move]) -> list[Sequence[float]]:
        """Each seat's share of the win after each move, in one guess and with the same luck."""
        guess, luck = self.guess(seat), self._rng.getrandbits(31)
        after = (self._search.play(guess, seat, move) for move in moves)
        return [self.finish(state, Random(luck), may_stop=True) for state in after]

    def guess(self, seat: Seat) -> Any:
        """A position that the seat cannot tell from the real one. Likelier ones come more often."""
        game, guesses = cast(CanBeDisguised[Any], self._search.game), []
        for _ in range(MOST_GUESSES):
            self._steps += STEPS_A_GUESS
            guess = game.disguise(self._state, seat, self._rng)
            if (likelihood := self._search.guide.likelihood(guess, seat)) > self._rng.random():
                return guess
            guesses.append((likelihood, guess))
        return max(guesses, key=lambda pair: pair[0])[1]

    def finish(self, state: Any, rng: Random, may_stop: bool = False) -> Sequence[float]:
        """Each seat's share of the win, after one playout."""
        game, guide, play = self._search.game, self._search.guide, self._search.play
        to_move, choose, outlook = game.to_move, guide.playout_move, guide.outlook
        for made in range(LONGEST_PLAYOUT):
            self._steps += 1
            if not (due := to_move(state)):
                break
            if (made or may_stop) and (shares := outlook(state)) is not None:
                return shares
            try:
                state = play(state, due[0], choose(state, due[0], rng))
            except IllegalMove:  # a disguise can leave a seat nothing to play
                break
        return shares_of_the_win(game.result(state).ranks)


def _written(move: Move) -> str:
    return json.dumps(move, sort_keys=True)


def _mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    """The error is never below what one more value, as large as the mean, could change."""
    count = len(values)
    mean = sum(values) / count
    return mean, sqrt(sum((value - mean) ** 2 for value in values) + mean**2) / count
