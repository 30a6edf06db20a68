from random import Random

import pytest

from games.shelf.reversi import Reversi
from games.shelf.reversi.computer import CORNERS

reversi = Reversi()
GAMES = 200


def newcomer(view, seat, rng):
    """Follows the lesson: takes corners, keeps away from empty ones, and otherwise flips many."""

    def is_risky(square):
        return any(
            view["board"][int(row) - 1][ord(column) - ord("a")] == "."
            and abs(ord(column) - ord(square[0])) <= 1
            and abs(int(row) - int(square[1])) <= 1
            for column, row in CORNERS
        )

    def appeal(square):
        flips = len(view["options"][square])
        return square in CORNERS, not is_risky(square), flips + 3 * rng.random()

    return {"square": max(view["options"], key=appeal)}


def easy_wins(number):
    rng, easy, state = Random(number), number % 2, reversi.setup(2, "")
    while (seat := state.mover) is not None:
        choose = reversi.easy_move if seat == easy else newcomer
        state = reversi.play(state, seat, choose(reversi.view(state, seat), seat, rng))
    return state.counts[easy] > state.counts[1 - easy]


@pytest.mark.very_slow
def test_easy_mostly_loses_to_a_newcomer_but_is_no_pushover():
    assert 0.2 < sum(map(easy_wins, range(GAMES))) / GAMES < 0.5
