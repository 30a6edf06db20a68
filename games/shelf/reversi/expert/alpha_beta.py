"""Principal variation search, with a table of the positions that it has already met."""

import numpy as np

from games.search.compiling import Array, Record, count_bits, entry, inner

from . import patterns
from .bitboards import openings, trapped

DISC = 16  # values are in sixteenths of a disc
BEYOND_ANY = 100 * DISC
SECONDS_A_NODE = 0.25e-6  # on the machine named in docs/computer-players.md

_TABLE_BITS = 17
_MOST_MOVES = 40
_DEEPEST = 64
_SORTED_FROM = 2  # moves to go; nearer the leaves, sorting costs more than it saves
_ENDING_SORTED_FROM = 5
_ENDING_EVALUATED_FROM = 11

ENGINE = np.dtype(
    [
        *patterns.FIELDS,
        ("nodes", "i8"),
        ("most_nodes", "i8"),  # past this, every value is meaningless
        ("moves", "i8", (_DEEPEST, _MOST_MOVES)),  # by moves to go
        ("keys", "i8", (_DEEPEST, _MOST_MOVES)),
        ("table", "i8", (1 << _TABLE_BITS, 6)),
    ],
    align=True,
)
_OWN, _OTHER, _DEPTH, _LOWEST, _HIGHEST, _BEST = range(6)


@entry
def search(engines: Array, own: int, other: int, depth: int, alpha: int, beta: int) -> int:
    """The lead of the side to move. It is exact when `depth` is the number of empty squares."""
    engine, empty = engines[0], 64 - count_bits(own | other)
    engine.nodes += 1
    if not depth and empty:
        return int(DISC * patterns.evaluate(engine, own, other))
    moves = openings(own, other)
    if not moves:
        if empty and openings(other, own):
            return -search(engines, other, own, depth, -beta, -alpha)
        return DISC * (count_bits(own) - count_bits(other))
    highest, best = -BEYOND_ANY, 0
    if depth < (_SORTED_FROM if depth < empty else _ENDING_SORTED_FROM):
        while moves and highest < beta:
            disc = moves & -moves
            moves ^= disc
            flips = trapped(own, other, disc)
            floor = max(alpha, highest)
            value = -search(engines, other ^ flips, own | flips | disc, depth - 1, -beta, -floor)
            highest = max(highest, value)
        return highest
    known = engine.table[_slot(own, other)]
    if known[_OWN] == own and known[_OTHER] == other:
        best = known[_BEST]
        if known[_DEPTH] >= depth and known[_LOWEST] >= beta:
            return int(known[_LOWEST])
        if known[_DEPTH] >= depth and known[_HIGHEST] <= alpha:
            return int(known[_HIGHEST])
    for index in range(_sort(engine, own, other, depth, best)):
        disc, floor = engine.moves[depth, index], max(alpha, highest)
        flips = trapped(own, other, disc)
        theirs, mine = other ^ flips, own | flips | disc
        value = -search(engines, theirs, mine, depth - 1, -floor - 1 if index else -beta, -floor)
        if index and floor < value < beta:
            value = -search(engines, theirs, mine, depth - 1, -beta, -floor)
        if engine.nodes > engine.most_nodes:
            return 0
        if value > highest:
            highest, best = value, disc
        if highest >= beta:
            break
    known[_OWN], known[_OTHER], known[_DEPTH], known[_BEST] = own, other, depth, best
    known[_LOWEST] = highest if highest > alpha else -BEYOND_ANY
    known[_HIGHEST] = highest if highest < beta else BEYOND_ANY
    return highest


@inner
def _slot(own: int, other: int) -> int:
    mixed = (own ^ own >> 29) * 0x2545F4914F6CDD1D + (other ^ other >> 31) * 0x1B03738712FAD5C9
    return mixed >> 64 - _TABLE_BITS & (1 << _TABLE_BITS) - 1


@inner
def _sort(engine: Record, own: int, other: int, depth: int, first: int) -> int:
    """Lists the moves in `engine.moves[depth]`, the most promising first, and counts them."""
    moves, listed, keys, count = openings(own, other), engine.moves[depth], engine.keys[depth], 0
    solving = depth == 64 - count_bits(own | other)
    while moves:
        disc = moves & -moves
        moves ^= disc
        flips = trapped(own, other, disc)
        theirs, mine = other ^ flips, own | flips | disc
        key = 2 * DISC * count_bits(openings(theirs, mine)) if solving else 0
        if disc == first:
            key = -2 * BEYOND_ANY
        elif not solving or depth >= _ENDING_EVALUATED_FROM:
            key += int(DISC * patterns.evaluate(engine, theirs, mine))
        place = count
        while place and keys[place - 1] > key:
            listed[place], keys[place] = listed[place - 1], keys[place - 1]
            place -= 1
        listed[place], keys[place] = disc, key
        count += 1
    engine.nodes += count
    return count
