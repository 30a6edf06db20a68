"""Print the balanced openings of games/reversi/openings.txt.

An opening is random moves, kept if searches of two depths both find the position level.
"""

from random import Random

from games.reversi import computer, moves
from games.reversi.house_rules import OPENING_MOVES

COUNT = 200
DEPTHS = (4, 5)
LEVEL_WITHIN = 1  # in the computer player's unit: one more move to choose from


def is_level(state: moves.State) -> bool:
    own, other = state.sides(moves.DARK)
    low, high = -LEVEL_WITHIN - 1, LEVEL_WITHIN + 1
    return all(low < computer._search(own, other, depth, low, high) < high for depth in DEPTHS)


def main() -> None:
    rng, found = Random(0), {}
    while len(found) < COUNT:
        state, written = moves.State(), ""
        for number in range(OPENING_MOVES):
            # The four first moves are mirror images of each other.
            choices = moves.legal_moves(state, number % 2) if number else [{"square": "f5"}]
            if not choices:
                break
            move = rng.choice(choices)
            state, written = moves.apply(state, number % 2, move).state, written + move["square"]
        if len(written) == 2 * OPENING_MOVES and state.mover == moves.DARK and is_level(state):
            found[state.discs] = written
    print(*sorted(found.values()), sep="\n")


if __name__ == "__main__":
    main()
