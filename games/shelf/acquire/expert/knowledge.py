"""Turning a position into the simulator's, with only the tiles that one seat has seen."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from games.contract import Seat
from games.immutable import members
from games.search.compiling import Array, Record, records

from ..board import Board
from ..chains import CHAINS
from ..state import HAND_SIZE, State
from ..tiles import Tiles, around
from . import simulator as rules

PHASES = ("place", "found", "survivor", "next_defunct", "dispose", None, "buy", "over")
# Most players found a chain when they can. This is how often one passes the chance up.
PASSES_UP_FOUNDING = 0.25
ALL_BUT_IMPOSSIBLE = 1e-9  # not zero, so that a hand can always be filled


def as_seen_by(states: Sequence[State], seat: Seat) -> tuple[Array, Array]:
    """The simulator's positions, and by seat and tile how likely it is that the seat holds it.

    The other hands are filled with -1, and every tile that they may hold is in the bag.
    """
    state, likelihoods = states[-1], _likelihoods(states)
    hands = [
        sorted(hand) if holder == seat else [-1] * len(hand)
        for holder, hand in enumerate(state.hands)
    ]
    seen = state.board.covered() | sum(1 << tile for tile in state.hands[seat])
    unseen = list(members(~seen & (1 << rules.SQUARES) - 1))
    in_play = state.tiles_left + sum(hand.count(-1) for hand in hands)
    # Only dead tiles are discarded, and one dead tile is as good as another.
    dead, held = state.board.dead_squares(), likelihoods.sum(axis=0) - likelihoods[seat]
    unseen.sort(key=lambda tile: (not dead >> tile & 1, held[tile]))
    return _positions(state, hands, unseen[len(unseen) - in_play :]), likelihoods


def with_open_hands(state: State) -> Array:
    return _positions(state, state.hands, state.bag[state.drawn :])


def _positions(state: State, hands: Sequence[Sequence[int]], bag: Sequence[int]) -> Array:
    """The position, followed by two more for a playout to work in."""
    games = records(rules.POSITION, 3)
    game, seats = games[0], slice(state.players)
    game.players, game.mover, game.actor = state.players, state.mover, state.actor
    game.three_bonuses, game.bank_competes = state.rules.three_bonuses, state.bank_competes
    game.phase, game.last_tile = PHASES.index(state.phase), state.last_tile
    game.could_end, game.idle_turns = state.could_end, state.idle_turns
    game.cash[seats] = [purse.cash for purse in state.purses]
    game.held[:, seats] = state.holdings
    game.stock[:] = [state.in_bank(chain) for chain in CHAINS]
    game.drawn = rules.SQUARES - len(bag)
    game.bag[game.drawn :] = bag
    for seat, hand in enumerate(hands):
        game.hand_sizes[seat], game.hands[seat, : len(hand)] = len(hand), hand
    loose = state.board.loose
    if state.merger or state.phase == "found":  # the simulator holds this tile back until it joins
        loose &= ~(1 << state.last_tile)
    for chain, tiles in enumerate((*state.board.chains, loose)):
        rules.set_tiles(game, chain, tiles & rules.WHOLE_HALF, tiles >> rules.HALF)
    _copy_merger(state, game)
    return games


def _copy_merger(state: State, game: Record) -> None:
    if merger := state.merger:
        game.merging = sum(1 << chain for chain in state.board.touching(state.last_tile))
        game.unsettled = sum(1 << chain for chain in merger.unsettled)
        game.survivor = merger.survivor or 0
        game.defunct = merger.defuncts[-1].chain if merger.defuncts else 0


def _likelihoods(states: Sequence[State]) -> Array:
    """Follows each hand through the game, from what everybody saw its owner do."""
    odds = np.ones((states[-1].players, rules.SQUARES))
    for before, after in pairwise(states):
        board, own = before.board, odds[before.mover]
        if before.phase == "place" and board.effect(after.last_tile) != "found":
            own[_listed(_founding_squares(board))] *= PASSES_UP_FOUNDING
        if before.phase == "buy":
            if drawn := after.drawn - before.drawn:
                fresh = min(1, drawn / HAND_SIZE)
                own += fresh * (1 - own)
            own[_listed(board.dead_squares())] = 0
            if after.phase == "buy":  # the next player has no tile that can be played
                odds[after.mover, [t for t in range(rules.SQUARES) if board.can_take(t)]] = 0
    return odds + ALL_BUT_IMPOSSIBLE


def _founding_squares(board: Board) -> Tiles:
    return 0 if all(board.chains) else around(board.loose) & ~around(sum(board.chains))


def _listed(tiles: Tiles) -> list[int]:
    return list(members(tiles))
