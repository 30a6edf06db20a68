"""Self-play at backgammon.

The network learns by temporal differences, as TD-Gammon did: each position's chances are moved
towards those of the positions that followed it. For speed the checkers are moved by a simpler
copy of the rules, compiled with Numba, in which a roll is two or four hops tried in turn.
"""

from typing import TypeAlias

import numba
import numpy as np

from games.search.compiling import Array
from games.shelf.backgammon.board import BAR, CHECKERS, HOME, OFF, PLACES, START
from games.shelf.backgammon.network import INPUTS, INPUTS_BY_COUNT, WEIGHTS

Network: TypeAlias = tuple[Array, Array, Array, Array]  # as in network._layers

HIDDEN = 96
GAMES = 400_000
BATCH = 10_000  # games at one learning rate
FIRST_RATE, LAST_RATE = 0.02, 0.001
TRACE = 0.5  # how much of a position's target comes from beyond the next position
LONGEST_GAME = 400  # rolls; an untrained network can hit back and forth for ever
MOST_BOARDS = 8000  # that one roll can pass through
UNITS = INPUTS_BY_COUNT.shape[1]

compiled = numba.njit(fastmath=True, error_model="numpy")


@compiled
def add_hops(boards: Array, source: int, count: int, die: int, is_double: bool) -> int:
    """Appends the boards one hop on from `source`. A board's last cell is where its hop began."""
    board, last = boards[source], BAR
    while not board[last]:
        last -= 1
    for start in range(min(last, board[-1]) if is_double else last, OFF, -1):
        end = start - die
        if not board[start] or (board[BAR] and start != BAR):
            continue
        if end > OFF and board[PLACES + BAR - end] > 1:
            continue
        if end <= OFF and not (last <= HOME and (end == OFF or start == last)):
            continue
        after = boards[count]
        for place in range(2 * PLACES):
            after[place] = board[place]
        after[start] -= 1
        after[max(end, OFF)] += 1
        after[-1] = start
        if end > OFF and board[PLACES + BAR - end]:
            after[PLACES + BAR - end] = 0
            after[PLACES + BAR] += 1
        count += 1
    return count


@compiled
def boards_after(boards: Array, high: int, low: int) -> tuple[int, int]:
    """Plays a roll from boards[0]. Returns the range of `boards` that holds the results."""
    if high == low:
        begin, end = 0, 1
        for _ in range(4):
            count = end
            for source in range(begin, end):
                count = add_hops(boards, source, count, high, True)
            if count > end:
                begin, end = end, count
        return begin, end
    after_high = add_hops(boards, 0, 1, high, False)
    count = after_low = add_hops(boards, 0, after_high, low, False)
    for source in range(1, after_low):
        count = add_hops(boards, source, count, low if source < after_high else high, False)
    if count > after_low:
        return after_low, count
    if after_low == 1:
        return 0, 1
    return 1, after_high if after_high > 1 else after_low


@compiled
def add_inputs(network: Network, signals: Array, before: Array, board: Array) -> None:
    """Changes the hidden layer's sums from those of one board to those of another."""
    for place in range(2 * PLACES):
        if before[place] != board[place]:
            for unit in range(UNITS):
                change = INPUTS_BY_COUNT[board[place], unit] - INPUTS_BY_COUNT[before[place], unit]
                if change:
                    weights = network[0][UNITS * place + unit]
                    for index in range(HIDDEN):
                        signals[index] += change * weights[index]


@compiled
def read_chances(network: Network, signals: Array, chances: Array) -> None:
    for output in range(3):
        total, weights = network[3][output], network[2][output]
        for index in range(HIDDEN):
            total += max(signals[index], np.float32(0)) * weights[index]
        chances[output] = 1 / (1 + np.exp(-total))


@compiled
def play_game(network: Network, boards: Array, played: Array) -> int:
    """Fills `played` with the board after each roll, and returns how many there were."""
    base, signals = np.empty(HIDDEN, np.float32), np.empty(HIDDEN, np.float32)
    chances, empty = np.empty(3, np.float32), np.zeros(2 * PLACES + 1, np.int8)
    for place in range(PLACES):
        boards[0, place] = boards[0, PLACES + place] = START[place]
    boards[0, -1] = BAR
    for turn in range(LONGEST_GAME):
        first, second = np.random.randint(1, 7), np.random.randint(1, 7)
        begin, end = boards_after(boards, max(first, second), min(first, second))
        for index in range(HIDDEN):
            base[index] = network[1][index]
        add_inputs(network, base, empty, boards[0])
        best, highest = begin, -9.0
        for option in range(begin, end):
            for index in range(HIDDEN):
                signals[index] = base[index]
            add_inputs(network, signals, boards[0], boards[option])
            read_chances(network, signals, chances)
            equity = 2 * chances[0] + chances[1] - chances[2]
            if equity > highest:
                best, highest = option, equity
        for place in range(2 * PLACES):
            played[turn, place] = boards[best, place]
        if played[turn, OFF] == CHECKERS:
            return turn + 1
        for place in range(2 * PLACES):
            boards[0, place] = played[turn, (place + PLACES) % (2 * PLACES)]
    return 0


@compiled
def learn_from(network: Network, played: Array, turns: int, rate: float) -> None:
    """Goes back through a game from its end, where the chances are known."""
    signals, blame = np.empty(HIDDEN, np.float32), np.empty(HIDDEN, np.float32)
    chances, empty = np.empty(3, np.float32), np.zeros(2 * PLACES + 1, np.int8)
    hidden_bias, output_bias = network[1], network[3]
    target = np.zeros(3, np.float32)
    target[0] = 1
    target[1] = played[turns - 1, PLACES + OFF] == 0
    for turn in range(turns - 1, -1, -1):
        board = played[turn]
        for index in range(HIDDEN):
            signals[index] = network[1][index]
            blame[index] = 0
        add_inputs(network, signals, empty, board)
        read_chances(network, signals, chances)
        for output in range(3):
            error = np.float32(rate * (target[output] - chances[output]))
            weights = network[2][output]
            output_bias[output] += error
            for index in range(HIDDEN):
                blame[index] += error * weights[index] * (signals[index] > 0)
                weights[index] += error * max(signals[index], np.float32(0))
            if turn < turns - 1:
                target[output] += (1 - TRACE) * (chances[output] - target[output])
        for index in range(HIDDEN):
            hidden_bias[index] += blame[index]
        for place in range(2 * PLACES):
            for unit in range(UNITS):
                strength = INPUTS_BY_COUNT[board[place], unit]
                if strength:
                    weights = network[0][UNITS * place + unit]
                    for index in range(HIDDEN):
                        weights[index] += strength * blame[index]
        won_gammon = target[1]  # the board before is the other player's
        target[0] = 1 - target[0]
        target[1] = target[2]
        target[2] = won_gammon


@compiled
def play_batch(network: Network, games: int, rate: float, seed: int) -> float:
    """Returns the average number of rolls in a game, which settles near 55 in sound play."""
    np.random.seed(seed)
    boards = np.zeros((MOST_BOARDS, 2 * PLACES + 1), np.int8)
    played, rolls = np.zeros((LONGEST_GAME, 2 * PLACES + 1), np.int8), 0
    for _ in range(games):
        turns = play_game(network, boards, played)
        if turns:
            learn_from(network, played, turns, rate)
        rolls += turns if turns else LONGEST_GAME
    return rolls / games


def train(seed: int) -> None:
    chance = np.random.default_rng(seed)
    network = (
        chance.normal(0, 0.05, (INPUTS, HIDDEN)).astype(np.float32),
        np.full(HIDDEN, 0.1, np.float32),
        chance.normal(0, 0.05, (3, HIDDEN)).astype(np.float32),
        np.zeros(3, np.float32),
    )
    for batch, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, GAMES // BATCH)):
        rolls = play_batch(network, BATCH, rate, seed + batch)
        print(f"{(batch + 1) * BATCH:,} games, {rolls:.1f} rolls a game", flush=True)
        hidden, hidden_bias, output, output_bias = (layer.astype(np.float16) for layer in network)
        np.savez(
            WEIGHTS, hidden=hidden, hidden_bias=hidden_bias, output=output, output_bias=output_bias
        )
