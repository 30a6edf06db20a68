"""A second copy of the rules of one round, made for speed. A set of cards is the bits of a number.

It changes a position in place and checks nothing. A pass is three steps, one for each card.
"""

import numpy as np

from games.cards import deck
from games.search.compiling import Record, count_bits, inner

from .. import cards
from ..cards import ALL_POINTS, JACK_POINTS, QUEEN_POINTS
from ..passing import CARDS_PASSED
from ..state import HAND_SIZE, PLAYERS

PASS, PLAY, OVER = range(3)
NOBODY = -1
# A step that plays no card: from now on, the deciding seat tries to shoot the moon.
AIM_FOR_THE_MOON = -1

RANKS = len(deck.RANKS)
DECK = (1 << len(deck.LABELS)) - 1
ONE_SUIT = (1 << RANKS) - 1
HEARTS = ONE_SUIT << RANKS * deck.HEARTS
QUEEN, JACK = 1 << cards.QUEEN_OF_SPADES, 1 << cards.JACK_OF_DIAMONDS
OPENING_LEAD = 1 << cards.TWO_OF_CLUBS

_NUMBERS = (
    *("players", "limit", "jack_counts", "phase", "actor", "passes_on", "tricks"),
    *("played", "trick"),  # sets of cards; `played` includes the trick
    *("winning_card", "winner", "jack", "shooter"),
)
_BY_SEAT = ("hands", "passed", "lacks", "taken", "totals", "room")  # `room` is for dealing
POSITION = np.dtype(
    [*((name, "i8") for name in _NUMBERS), *((name, "i8", PLAYERS) for name in _BY_SEAT)],
    align=True,
)


@inner
def suit_of(card: int) -> int:
    """All the cards of this card's suit."""
    return ONE_SUIT << card // RANKS * RANKS


@inner
def points(held: int) -> int:
    return count_bits(held & HEARTS) + (QUEEN_POINTS if held & QUEEN else 0)


@inner
def playable(game: Record) -> int:
    hand: int = game.hands[game.actor]
    if game.phase == PASS:
        return hand
    if not game.played:
        return OPENING_LEAD
    if not game.trick:
        allowed = hand if game.played & HEARTS else hand & ~HEARTS
    elif hand & suit_of(game.winning_card):
        allowed = hand & suit_of(game.winning_card)
    else:
        allowed = hand if game.tricks else hand & ~(HEARTS | QUEEN)
    return allowed if allowed else hand


@inner
def step(game: Record, card: int) -> None:
    if card == AIM_FOR_THE_MOON:
        game.shooter = game.actor
        return
    game.hands[game.actor] &= ~(1 << card)
    if game.phase == PASS:
        _pass(game, card)
    else:
        _play(game, card)


@inner
def begin_play(game: Record) -> None:
    game.phase = PLAY
    for seat in range(PLAYERS):
        game.hands[(seat + game.passes_on) % PLAYERS] |= game.passed[seat]
    for seat in range(PLAYERS):
        if game.hands[seat] & OPENING_LEAD:
            game.actor = seat


@inner
def _pass(game: Record, card: int) -> None:
    game.passed[game.actor] |= 1 << card
    if count_bits(game.passed[game.actor]) == CARDS_PASSED:
        game.actor = (game.actor + 1) % PLAYERS
        if game.passed[game.actor]:
            begin_play(game)


@inner
def _play(game: Record, card: int) -> None:
    led = suit_of(game.winning_card if game.trick else card)
    if not led >> card & 1:
        game.lacks[game.actor] |= led
    elif not game.trick or card > game.winning_card:
        game.winning_card, game.winner = card, game.actor
    game.trick |= 1 << card
    game.played |= 1 << card
    game.actor = (game.actor + 1) % PLAYERS
    if count_bits(game.trick) == PLAYERS:
        game.taken[game.winner] += points(game.trick)
        if game.jack_counts and game.trick & JACK:
            game.jack = game.winner
        game.actor, game.trick = game.winner, 0
        game.tricks += 1
        if game.tricks == HAND_SIZE:
            _score(game)


@inner
def _score(game: Record) -> None:
    moon = False
    for seat in range(PLAYERS):
        moon |= game.taken[seat] == ALL_POINTS
    for seat in range(PLAYERS):
        game.totals[seat] += ALL_POINTS - game.taken[seat] if moon else game.taken[seat]
        game.totals[seat] += JACK_POINTS if seat == game.jack else 0
    game.phase = OVER
