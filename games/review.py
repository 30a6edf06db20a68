"""Reviewing a game: each seat's chance of winning at each position, and the moves that cost."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from games import messages
from games.contract import AnyGame, Json, Move, Seat
from games.levels import Effort, Expert

# Seconds of work for a whole game, and the most that one position gets when there are few.
FOR_CHANCES, MOST_FOR_A_CHANCE = 4.0, 0.04
FOR_DECISIONS, MOST_FOR_A_DECISION = 9.0, 0.2
SLOWEST = 4  # a position may take this many times its work, before a busy machine cuts it short
SMALLEST_MISTAKE = 0.01  # in the chance of winning


def positions(game: AnyGame, opening: Any, moves: Sequence[tuple[Seat, Move]]) -> list[Any]:
    states = [opening]
    for seat, move in moves:
        states.append(game.apply(states[-1], seat, move).state)
    return states


def shares_of_the_win(ranks: Sequence[int]) -> list[float]:
    best = min(ranks)
    return [(rank == best) / ranks.count(best) for rank in ranks]


class Reviewer:
    """Looks at one version at a time, so that a review can be made in parts.

    `judged` are the versions whose next move is to be judged.
    """

    def __init__(
        self,
        game: AnyGame,
        expert: Expert,
        states: Sequence[Any],
        moves: Sequence[tuple[Seat, Move]],
        judged: Collection[int],
    ) -> None:
        self._game, self._expert, self._states, self._moves = game, expert, states, moves
        self._judged = judged
        self._for_a_chance = min(MOST_FOR_A_CHANCE, FOR_CHANCES / len(states))
        self._for_a_decision = min(MOST_FOR_A_DECISION, FOR_DECISIONS / max(1, len(judged)))

    def chances(self, version: int) -> list[float]:
        state = self._states[version]
        if not self._game.to_move(state):
            return shares_of_the_win(self._game.result(state).ranks)
        # The same seed each time, so that the chart moves because the game did.
        return list(self._expert.chances(state, _effort(self._for_a_chance), Random(0)))

    def mistake(self, version: int) -> Json | None:
        """The move that answered this version, if another was better by more than the noise."""
        if version not in self._judged:
            return None
        (seat, played), state = self._moves[version], self._states[version]
        if len(self._game.legal_moves(state, seat)) == 1:
            return None
        so_far, effort = self._states[: version + 1], _effort(self._for_a_decision)
        better, loss, noise, gains = self._expert.judge(
            so_far, seat, played, effort, Random(version)
        )
        if loss <= max(noise, SMALLEST_MISTAKE):
            return None
        seats = len(self._game.result(state).ranks)
        gains = gains or [-loss if other == seat else loss / (seats - 1) for other in range(seats)]
        return {
            "version": version,
            "seat": seat,
            "played": played,
            "better": better,
            "loss": round(loss, 4),
            "noise": round(noise, 4),
            "gains": [round(gain, 4) for gain in gains],
            "played_words": messages.to_json(self._expert.describe(state, seat, played)),
            "better_words": messages.to_json(self._expert.describe(state, seat, better)),
        }


def _effort(seconds: float) -> Effort:
    return Effort(seconds, Effort.within(SLOWEST * seconds).deadline)
