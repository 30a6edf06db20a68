"""Oh Hell against OpenSpiel's ISMCTS player, which needs the group `engines`.

Each deal is played twice at a table of four, with the two kinds of player in alternate seats and
then changing places. Both use the same processor time.

OpenSpiel 2.0.2 guesses at hidden hands by mixing only the cards that were really dealt, so it knows
which are in play, as no player can. Unless it `peeks`, it is given honest guesses instead, searches
each, and makes the move that was visited most.
"""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import mean, stdev
from time import process_time
from typing import Any

from bench.computers.intervals import Z
from bench.computers.matches import REPORT_EVERY, timed
from bench.computers.playing import Player, computer, play
from games.cards.deck import Card, rank, suit
from games.cards.state import State
from games.contract import Move, Seat
from games.levels import Level, expert_of
from games.optional import set_up
from games.tools.registry import GAMES

GAME, PLAYERS = GAMES["oh-hell"], 4
SIMULATIONS = 4  # in each guess, for each card of a hand
MOST_GUESSES = 100
FIRST_BID = 52  # OpenSpiel's action for a bid of 0
EXPLORATION = 8.0  # a round's points run from 0 to 17.


def report(level: Level, seconds: float, deals: int, seeds: str, peeks: bool) -> str:
    ours, theirs = [], []
    our_times, their_times = [0.0], [0.0]
    expert_of(GAME).prepare()

    def allowance() -> float:
        return seconds + (sum(our_times) - sum(their_times)) / 10

    for number in range(deals):
        rng, points = Random(f"{seeds} {number}"), [0, 0]
        opening = set_up(GAME, PLAYERS, f"{seeds} {number}")
        pair = [
            timed(computer(GAME, level, seconds, rng), our_times),
            _ismcts(allowance, their_times, peeks, rng),
        ]
        for first in (0, 1):
            players = [pair[(seat + first) % 2] for seat in range(PLAYERS)]
            for seat, total in enumerate(play(GAME, opening, players).states[-1].totals):
                points[(seat + first) % 2] += total
        ours.append(points[0] / PLAYERS)
        theirs.append(points[1] / PLAYERS)
        if 2 * len(ours) % REPORT_EVERY == 0 and len(ours) < deals:
            print(_summary(level, ours, theirs), file=sys.stderr, flush=True)
    used = f"They used {sum(our_times):.1f} s and {sum(their_times):.1f} s of CPU."
    return f"{_summary(level, ours, theirs)} {used}"


def _summary(level: Level, ours: list[float], theirs: list[float]) -> str:
    deals = len(ours)
    leads = [(one - other) / mean(theirs) for one, other in zip(ours, theirs, strict=True)]
    lead, reach = mean(leads), Z * stdev(leads) / sqrt(deals)
    return (
        f"oh-hell, {level}: {mean(ours):.1f} points a game to OpenSpiel's {mean(theirs):.1f}, "
        f"{lead:+.1%} ({lead - reach:+.1%} to {lead + reach:+.1%}) in {2 * deals} games."
    )


def _ismcts(allowance: Callable[[], float], used: list[float], peeks: bool, rng: Random) -> Player:
    """Only its searching is counted in `used`, and not the work of setting up its positions."""
    import pyspiel

    evaluator, speed = pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31)), {}

    def choose(states: Sequence[State], seat: Seat) -> Move:
        state, legal = states[-1], GAME.legal_moves(states[-1], seat)
        if len(legal) == 1:
            return legal[0]
        # Its own limit is by the clock, which would cheat it on a busy machine.
        enough = SIMULATIONS * state.hand_size
        simulations = max(enough, int(allowance() * speed.get(state.hand_size, 20_000)))
        count = min(MOST_GUESSES, simulations // enough)
        guesses = [state] if peeks else [GAME.disguise(state, seat, rng) for _ in range(count)]
        mirrors, visits = [_mirror(pyspiel, guess) for guess in guesses], Counter()
        each = simulations // len(mirrors)
        start = process_time()
        for mirror in mirrors:
            bot = pyspiel.ISMCTSBot(rng.getrandbits(31), evaluator, EXPLORATION, each)
            visits.update(dict(bot.get_policy(mirror)))
        used.append(process_time() - start)
        speed[state.hand_size] = each * len(mirrors) / used[-1]
        action = max(visits, key=visits.__getitem__)
        written = mirrors[0].action_to_string(action)
        if action >= FIRST_BID:
            return {"type": "bid", "tricks": int(written)}
        return {"type": "play", "card": written[1].replace("T", "10") + written[0]}

    return choose


def _mirror(pyspiel: Any, state: State) -> Any:
    """This round in OpenSpiel."""
    size, leader = state.hand_size, len(state.rounds) % PLAYERS
    rules = pyspiel.load_game("oh_hell", {"players": PLAYERS, "num_tricks_fixed": size})
    hands, mirror = state.hands_as_dealt(), rules.new_initial_state()
    dealt = [hand[place] for place in range(size) for hand in hands]
    bids = [*state.bids[leader:], *state.bids[:leader]]
    for action in (
        size,
        (leader - 1) % PLAYERS,  # the dealer
        *map(_action, (*dealt, state.turned_up)),
        *(FIRST_BID + bid for bid in bids if bid is not None),
        *(_action(card) for trick in (*state.tricks, state.trick) for card in trick.cards),
    ):
        mirror.apply_action(action)
    return mirror


def _action(card: Card) -> int:
    return 4 * rank(card) + suit(card)
