"""A learned estimate of each seat's chance of winning, as a turn begins.

A seat's strength is one network's score for each chain, plus another's for its money. The chances
are in proportion to e to the power of the strengths. After changing a feature, train it again.
"""

import numpy as np

from games.search import network
from games.search.compiling import Array, Record, count_bits, inner

from ..chains import ENDING_SIZE
from . import simulator as rules
from .policy import describe_chain, describe_game, note_rivals, own_bonus

CHAIN, MONEY = KINDS = (0, 1)


@inner
def estimate(game: Record, judge: Record, chances: Array) -> None:
    rules.appraise(game)
    highest, total = -1e30, 0.0
    for seat in range(game.players):
        strength = 0.0
        for kind in range(len(KINDS)):
            describe_seat(game, judge, seat, kind)
            for row in range(judge.offered):
                strength += network.score(judge, row)
        chances[seat], highest = strength, max(highest, strength)
    for seat in range(game.players):
        chances[seat] = np.exp(chances[seat] - highest)
        total += chances[seat]
    for seat in range(game.players):
        chances[seat] /= total


@inner
def describe_seat(game: Record, judge: Record, seat: int, kind: int) -> None:
    """Fills the rows that one of the networks scores. The position must have been appraised."""
    network.begin(judge, kind)
    game.actor = seat
    if kind == MONEY:
        _describe_money(game, judge.features[network.offer(judge, seat)])
    else:
        note_rivals(game)
        for chain in range(rules.CHAINS):
            if game.sizes[chain] or game.held[chain, seat]:
                features = judge.features[network.offer(judge, chain)]
                describe_chain(game, chain, features)
                share_price = rules.PRICES[chain, max(2, game.sizes[chain])]
                features[25] = (seat - game.mover + game.players) % game.players / game.players
                features[34] = game.held[chain, seat] * share_price / 6000
                features[35] = own_bonus(game, chain, 0) * share_price / 600
    describe_game(game, judge)
    game.actor = game.mover


@inner
def _describe_money(game: Record, features: Record) -> None:
    seat, usual_worth, usual_cash, best_rival = game.actor, 0.0, 0.0, 0
    for other in range(game.players):
        usual_worth += game.worth[other] / game.players
        usual_cash += game.cash[other] / game.players
        best_rival = max(best_rival, game.worth[other] if other != seat else 0)
    biggest = in_chains = 0
    for chain in range(rules.CHAINS):
        biggest, in_chains = max(biggest, game.sizes[chain]), in_chains + game.sizes[chain]
    lead, late = (game.worth[seat] - usual_worth) / 8000, min(1.0, biggest / ENDING_SIZE)
    unsafe = count_bits(game.active & ~game.safe)
    features[9] = lead
    features[10] = lead * late
    features[11] = lead * late**3
    features[12] = lead * in_chains / 60
    features[13] = lead * (in_chains / 60) ** 3
    features[14] = lead / (1 + unsafe)
    features[15] = (game.cash[seat] - usual_cash) / 6000
    features[16] = (game.cash[seat] - usual_cash) / 6000 * late
    features[17] = max(-2.0, min(2.0, (game.worth[seat] - best_rival) / 5000))
    features[18] = (seat - game.mover + game.players) % game.players / game.players
    features[19] = seat == game.mover
    features[20] = unsafe / 3
    features[21] = game.could_end
    features[22] = game.could_end * features[17]
    for index in range(game.hand_sizes[seat]):
        touched = rules.touching(game, game.hands[seat, index])
        if rules.is_playable(game, touched):
            features[23] = max(features[23], touched == 1 << rules.LOOSE)
            features[24] += count_bits(touched & rules.ALL_CHAINS) > 1
