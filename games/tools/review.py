"""Reviewing a game: each seat's chance of winning at each position, and the moves that cost."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from random import Random
from typing import Any

from games import messages
from games.contract import AnyGame, Json, Move, Seat
from games.levels import Effort, Expert, GivesReasons, shares_of_the_win
from games.messages import Message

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
        thoroughness: float = 1,
    ) -> None:
        self._game, self._expert, self._states, self._moves = game, expert, states, moves
        self._judged = judged
        self._for_a_chance = thoroughness * min(MOST_FOR_A_CHANCE, FOR_CHANCES / len(states))
        self._for_a_decision = thoroughness * min(
            MOST_FOR_A_DECISION, FOR_DECISIONS / max(1, len(judged))
        )

    def chances(self, version: int) -> list[float]:
        state = self._states[version]
        if not self._game.to_move(state):
            return shares_of_the_win(self._game.result(state).ranks)
        # The same seed each time, so that the chart moves because the game did.
        effort = Effort.within(self._for_a_chance, SLOWEST)
        return list(self._expert.chances(state, effort, Random(0)))

    def mistake(self, version: int) -> Json | None:
        """The move that answered this version, if another was better by more than the noise."""
        if version not in self._judged:
            return None
        (seat, played), state = self._moves[version], self._states[version]
        if len(self._game.legal_moves(state, seat)) == 1:
            return None
        so_far, effort = self._states[: version + 1], Effort.within(self._for_a_decision, SLOWEST)
        better, loss, noise, gains = self._expert.judge(
            so_far, seat, played, effort, Random(version)
        )
        if loss <= max(noise, SMALLEST_MISTAKE):
            return None
        if self._game.apply(state, seat, better).state == self._states[version + 1]:
            return None
        seats = len(self._game.result(state).ranks)
        gains = gains or [-loss if other == seat else loss / (seats - 1) for other in range(seats)]
        return {
            "version": version,
            "seat": seat,
            "loss": round(loss, 4),
            "noise": round(noise, 4),
            "gains": [round(gain, 4) for gain in gains],
            **compared(self._expert, state, seat, played, better),
        }


def compared(expert: Expert, state: Any, seat: Seat, played: Move, better: Move) -> Json:
    """Two moves, with the words for each, as a review stores them."""
    against, in_favour = reasons(expert, state, seat, played, better)
    return {
        "played": played,
        "better": better,
        "played_words": messages.to_json(expert.describe(state, seat, played)[:1]),
        "better_words": messages.to_json(expert.describe(state, seat, better)[:1]),
        "played_reasons": messages.to_json(against),
        "better_reasons": messages.to_json(in_favour),
    }


def reasons(
    expert: Expert, state: Any, seat: Seat, played: Move, better: Move
) -> tuple[Sequence[Message], Sequence[Message]]:
    """What is said of the move played and of the better one: only where the better one wins."""
    if not isinstance(expert, GivesReasons):
        return expert.describe(state, seat, played)[1:], expert.describe(state, seat, better)[1:]
    of_played, of_better = ([*expert.facts(state, seat, move)] for move in (played, better))
    lead: defaultdict[Hashable, float] = defaultdict(float)
    for sign, facts in ((-1, of_played), (1, of_better)):
        for fact in facts:
            lead[fact.topic] += sign * fact.merit
    return (
        [fact.words for fact in of_played if lead[fact.topic] > 0],
        [fact.words for fact in of_better if lead[fact.topic] > 0],
    )
