"""How far along a game is, judged from what everyone can see."""

from games.acquire.state import State


def estimate(state: State) -> int:
    return min(99, state.board.covered().bit_count() - state.players)
