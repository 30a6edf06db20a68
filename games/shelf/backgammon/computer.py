"""The computer players. Each move is valued by the chance of winning the match that it leaves."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from random import Random

import numpy as np

from games.contract import Move, Seat

from .board import CHECKERS, OFF, Board, plays
from .network import LOSE_GAMMON, WIN, WIN_GAMMON, Floats, chances_after
from .notation import as_move
from .state import State

ROLLS = [(high, low) for low, high in combinations_with_replacement(range(1, 7), 2)]
# These three are shares of what rides on the game, which is the gap between winning and losing it.
WORTH_OF_THE_CUBE = 0.035  # to the player who owns it
WORTH_OF_WAITING = 0.08  # a double is kept back until it is this close to being dropped
BEGINNERS_ERROR = 0.045

GAMMON_RATE = 0.26  # of games that are played to the end


def valued(state: State) -> list[tuple[float, Move]]:
    """Every different move of whoever must decide, best first, by the position that it leaves."""
    if state.dice is None:
        return cube_moves(state, chances_before_rolling(state.board))
    options = {board: play for play, board in plays(state.board, state.dice).items()}
    values = played_out(state, state.mover, chances_after(list(options)), state.cube)
    pairs = zip(values.tolist(), map(as_move, options.values()), strict=True)
    return best_first(list(pairs))


def chances_in_the_match(state: State) -> list[float]:
    """By seat, from the score, the cube and the board."""
    options = valued(state)
    best = options[0][0]
    if options[0][1] == {"type": "roll"}:  # its value has a margin, to put off a double
        now = chances_before_rolling(state.board)
        best = float(played_out(state, state.mover, now, state.cube))
    best = min(1, max(0, best))
    decider = 1 - state.mover if state.phase == "answer" else state.mover
    return [best if seat == decider else 1 - best for seat in (0, 1)]


def best_first(options: Sequence[tuple[float, Move]]) -> list[tuple[float, Move]]:
    return sorted(options, key=lambda option: -option[0])


def normal_move(state: State) -> Move:
    return valued(state)[0][1]


def easy_move(state: State, rng: Random) -> Move:
    """It misjudges positions, takes every double, and never offers one."""
    if state.dice is None:
        return {"type": "roll" if state.phase == "roll" else "take"}
    error = BEGINNERS_ERROR * _at_stake(state, state.cube)
    return max(valued(state), key=lambda option: option[0] + rng.gauss(0, error))[1]


def chances_before_rolling(board: Board) -> Floats:
    return for_the_other(chances_after([(board[1], board[0])]))[0]  # type: ignore[no-any-return]


def for_the_other(chances: Floats) -> Floats:
    swapped = chances[..., [WIN, LOSE_GAMMON, WIN_GAMMON]]
    swapped[..., WIN] = 1 - swapped[..., WIN]
    return swapped


def chances_over_every_roll(state: State, seat: int, board: Board) -> Floats:
    """For a seat that is about to roll: the average of its best play of each roll."""
    if board[1][OFF] == CHECKERS:
        return chances_before_rolling(board)
    total = np.zeros(3, np.float32)
    for dice in ROLLS:
        chances = chances_after(list({*plays(board, dice).values()} or [board]))
        best = played_out(state, seat, chances, state.cube).argmax()
        total += chances[best] * (1 if dice[0] == dice[1] else 2) / 36
    return total


def cube_moves(state: State, chances: Floats) -> list[tuple[float, Move]]:
    """`chances` are those of the player who may double, or who has just doubled."""
    doubler, stake = state.mover, 2 * state.cube
    needs, other_needs = (state.match_to - state.scores[s] for s in (doubler, 1 - doubler))
    if other_needs <= stake:  # the taker will never want to double again
        taken = float(played_out(state, doubler, chances, stake))
    elif needs <= stake:  # the taker has nothing more to lose, and will double at once
        taken = float(played_out(state, doubler, chances, 2 * stake))
    else:
        taken = float(played_out(state, doubler, chances, stake))
        taken -= WORTH_OF_THE_CUBE * _at_stake(state, stake)
    dropped = after_game(state, doubler, state.cube)
    if state.phase == "answer":
        return best_first([(1 - taken, {"type": "take"}), (1 - dropped, {"type": "drop"})])
    doubled = min(taken, dropped)
    waited = float(played_out(state, doubler, chances, state.cube))
    if other_needs > state.cube:  # doubling risks something, and can still be done next turn
        too_early = dropped - taken - WORTH_OF_WAITING * _at_stake(state, stake)
        waited = max(waited, min(doubled + too_early / 2, waited + _at_stake(state, stake) / 5))
    return best_first([(waited, {"type": "roll"}), (doubled, {"type": "double"})])


def _at_stake(state: State, stake: int) -> float:
    return after_game(state, state.mover, stake) - after_game(state, state.mover, -stake)


@cache
def at_score(needs: int, other_needs: int, uses_cube: bool, past_crawford: bool) -> float:
    """Between equal players, before a game begins. `needs` is the points still to be won."""
    if min(needs, other_needs) <= 0 or needs == other_needs:
        return 0.5 if needs == other_needs else float(needs <= 0)
    if needs > other_needs:
        return 1 - at_score(other_needs, needs, uses_cube, past_crawford)
    if uses_cube and needs > 1:  # Rick Janowski's formula
        return 0.5 + 0.85 * (other_needs - needs) / (other_needs + 6)
    # After the Crawford game, the player who is behind doubles at once.
    stake = 2 if uses_cube and past_crawford else 1
    return sum(
        odds * at_score(needs - won, other_needs - lost, uses_cube, True) / 2
        for points, odds in ((stake, 1 - GAMMON_RATE), (2 * stake, GAMMON_RATE))
        for won, lost in ((points, 0), (0, points))
    )


def after_game(state: State, seat: Seat, points: int) -> float:
    """For a seat that wins this game by so many points, or loses it if they are negative."""
    needs, other_needs = (state.match_to - state.scores[s] for s in (seat, 1 - seat))
    past_crawford = min(needs, other_needs) == 1
    won, lost = max(points, 0), max(-points, 0)
    return at_score(needs - won, other_needs - lost, state.uses_cube, past_crawford)


def played_out(state: State, seat: Seat, chances: Floats, stake: int) -> Floats:
    """For each row of the seat's chances in this game, if it is played out at this stake."""
    win, gammon, loss, lost_gammon = (after_game(state, seat, n * stake) for n in (1, 2, -1, -2))
    gains = np.zeros(3, np.float32)
    gains[[WIN, WIN_GAMMON, LOSE_GAMMON]] = win - loss, gammon - win, lost_gammon - loss
    total: Floats = loss + (chances * gains).sum(axis=-1)
    return total
