"""What the learned policy sees of each card. It looks at no hand but the deciding seat's.

Passing, leading, following and discarding each have a network, and a second one for a seat that
is trying to shoot the moon. After changing a feature, train the weights again.
"""

from games.cards.deck import CLUBS, DIAMONDS, SPADES
from games.search import network
from games.search.compiling import Record, count_bits, inner, lowest_bit

from ..cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES
from ..state import PLAYERS
from . import simulator as rules
from .simulator import HEARTS, JACK, ONE_SUIT, QUEEN, RANKS

PASSING, LEADING, FOLLOWING, DISCARDING = range(4)
SHOOTING = 4  # added to the kind of decision
KINDS = 2 * SHOOTING

_LOW_SPADES = ONE_SUIT << RANKS * SPADES & QUEEN - 1


@inner
def offer_options(game: Record, policy: Record) -> None:
    cards = rules.playable(game)
    kind = DISCARDING
    if game.phase == rules.PASS:
        kind = PASSING
    elif not game.trick:
        kind = LEADING
    elif cards & rules.suit_of(game.winning_card):
        kind = FOLLOWING
    shooting = game.shooter == game.actor and can_still_shoot(game, game.actor)
    network.begin(policy, kind + SHOOTING * shooting)
    has_a_choice = count_bits(cards) > 1
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        row = network.offer(policy, card)
        if has_a_choice:
            _describe_card(game, card, policy.features[row])
    if has_a_choice:
        _describe_round(game, policy)


@inner
def can_still_shoot(game: Record, seat: int) -> bool:
    return bool(game.taken[seat] == rules.points(game.played & ~game.trick))


@inner
def _describe_round(game: Record, policy: Record) -> None:
    hand = game.hands[game.actor]
    unseen, gone = rules.DECK & ~(hand | game.played), rules.points(game.played & ~game.trick)
    rival_moon, rival_is_winning = 0.0, False
    for seat in range(PLAYERS):
        if gone and seat != game.actor and game.taken[seat] == gone:
            rival_moon = 0.3 + count_bits(game.played & ~game.trick & HEARTS) / 8
            rival_is_winning = game.trick != 0 and game.winner == seat
    exits = winners = 0
    for lowest in range(0, RANKS * PLAYERS, RANKS):
        own, theirs = hand >> lowest & ONE_SUIT, unseen >> lowest & ONE_SUIT
        exits += own != 0 and theirs != 0 and count_bits(theirs & (own & -own) - 1) < 2
        while own:
            winners += (own & -own) > theirs
            own &= own - 1
    for index in range(policy.offered):
        features = policy.features[index]
        features[0] = 1
        features[1] = game.tricks / 6 - 1 if game.phase == rules.PLAY else count_bits(hand) - 12
        features[2] = hand & QUEEN != 0
        features[3] = unseen & QUEEN != 0
        features[4] = count_bits(game.trick) / 2
        features[5] = count_bits(game.trick & HEARTS) / 2 if game.tricks else -0.5
        features[6] = rival_moon
        features[7] = gone / 13 if game.taken[game.actor] == gone else -0.5
        features[8] = game.jack_counts and (hand | unseen) & JACK != 0
        features[9] = game.trick & QUEEN != 0
        features[10] = game.jack_counts and game.trick & JACK != 0
        features[11] = rival_is_winning
        features[12] = exits / 2 - 1
        features[13] = winners / 4
        features[14] = min(5, count_bits(hand & _LOW_SPADES)) / 2.5 - 1


@inner
def _describe_card(game: Record, card: int, features: Record) -> None:
    suit, below = rules.suit_of(card), (1 << card) - 1
    own = game.hands[game.actor] & suit
    theirs = suit & ~(own | game.played)
    lower, higher = count_bits(theirs & below), count_bits(theirs & ~below)
    features[15] = suit == HEARTS
    features[16] = card == QUEEN_OF_SPADES
    features[17] = card // RANKS == SPADES and card > QUEEN_OF_SPADES and not game.played & QUEEN
    features[18] = _LOW_SPADES >> card & 1 and not game.played & QUEEN
    features[19] = lower / 5 - 1
    features[20] = higher / 5 - 1
    features[21] = higher == 0
    features[22] = min(3, lower) / 3
    features[23] = min(6, lower + higher) / 3 - 1
    features[24] = count_bits(own & below) / 2
    features[25] = count_bits(own & ~below) / 2 - 1
    features[26] = count_bits(own) == 1
    features[27] = count_bits(theirs & (own & -own) - 1) / 4  # how safe the suit's lowest card is
    features[28] = game.jack_counts and card == JACK_OF_DIAMONDS
    if game.jack_counts and card // RANKS == DIAMONDS and not game.played & ~game.trick & JACK:
        features[29] = card > JACK_OF_DIAMONDS
        features[30] = card < JACK_OF_DIAMONDS and own & JACK != 0
    if game.phase == rules.PASS:
        features[31] = card // RANKS == CLUBS
        features[32] = game.passes_on - 2
        features[33] = count_bits(game.passed[game.actor] & suit)
        features[34] = count_bits(own) + count_bits(game.passed[game.actor]) <= 3
        return
    features[31] = game.trick != 0 and suit >> game.winning_card & 1 and card > game.winning_card
    for later in range(1, PLAYERS - count_bits(game.trick)):
        features[32] += game.lacks[(game.actor + later) % PLAYERS] & suit != 0
    features[33] = features[31] * (rules.points(game.trick) / 6)
    features[34] = features[31] * (count_bits(game.trick) == PLAYERS - 1)
    features[35] = game.passed[game.actor] & QUEEN != 0 and not game.played & QUEEN
