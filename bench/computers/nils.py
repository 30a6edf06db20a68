"""How often a pair of one level makes its nils in Spades, against two normal players."""

from random import Random

from bench.computers.intervals import rate
from bench.computers.playing import computer
from games.levels import Level
from games.optional import set_up
from games.tools.registry import GAMES

PAIR = (0, 2)


def report(level: Level, seconds: float, nils: int, seeds: str) -> str:
    """Only first rounds are played, and only while a nil can still be bid or made."""
    game, made, deals = GAMES["spades"], [], 0
    while len(made) < nils:
        rng, deals = Random(f"{seeds} {deals}"), deals + 1
        players = [computer(game, level, seconds, rng), computer(game, Level.NORMAL, 0, rng)] * 2
        state = set_up(game, 4, f"{seeds} {deals}")
        while not state.rounds and any(not (state.bids[s] or state.taken[s]) for s in PAIR):
            (seat,) = game.to_move(state)
            state = game.play(state, seat, players[seat]([state], seat))
        bids, taken = state.rounds[0][:2] if state.rounds else (state.bids, state.taken)
        made += [not taken[seat] for seat in PAIR if bids[seat] == 0]
    return f"spades, {level}: {rate(made)} nils made, in {deals} rounds."
