"""Turning a position into the simulator's, with only the cards that one seat has seen."""

import numpy as np

from games.cards.deck import Card, bits
from games.contract import Seat
from games.search.compiling import Array, Record, records

from .. import passing
from ..state import HAND_SIZE, PLAYERS, SEATS, State
from . import simulator as rules


def as_seen_by(state: State, seat: Seat) -> tuple[Array, Array]:
    """The simulator's positions, and how many unseen cards each seat holds."""
    games = _public(state)
    game = games[0]
    game.hands[seat] = bits(state.hands[seat])
    if state.phase == "pass":  # what the others have chosen is secret, so they choose again
        sizes = [HAND_SIZE] * PLAYERS
        game.actor, game.hands[seat] = seat, bits(state.hands[seat] + state.passed[seat])
    else:
        sizes = [len(hand) for hand in state.hands]
        game.passed[seat] = bits(state.passed[seat])
        game.hands[(seat + game.passes_on) % PLAYERS] |= game.passed[seat] & ~game.played
    return games, np.array([sizes[s] - int(game.hands[s]).bit_count() for s in SEATS])


def _public(state: State) -> Array:
    """The position without hands, followed by two more for a playout to work in."""
    games = records(rules.POSITION, 3)
    game = games[0]
    game.players, game.passes_on = PLAYERS, passing.direction(state)[1]
    game.limit, game.jack_counts = state.rules.limit, state.rules.jack_of_diamonds
    game.totals[:] = state.totals
    game.jack = game.shooter = rules.NOBODY
    if state.phase == "play":
        game.phase = rules.PLAY
        for trick in (*state.tricks, state.trick):
            game.actor = trick.leader
            for card in trick.cards:
                _note_what_the_rules_reveal(game, card)
                rules.step(game, card)
    return games


def _note_what_the_rules_reveal(game: Record, card: Card) -> None:
    """Hearts are led early, or points played to the first trick, only for want of a choice."""
    scoring = rules.HEARTS | rules.QUEEN
    if not game.trick and not game.played & rules.HEARTS and rules.HEARTS >> card & 1:
        game.lacks[game.actor] |= rules.DECK & ~rules.HEARTS
    if not game.tricks and scoring >> card & 1:
        game.lacks[game.actor] |= rules.DECK & ~scoring
