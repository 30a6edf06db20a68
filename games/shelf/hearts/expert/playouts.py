"""Playing a round to its end with the learned policy, in deals drawn at random."""

import numpy as np

from games.search import network
from games.search.compiling import Array, Record, entry, inner
from games.search.sampling import END_OF_PLAN

from ..state import PLAYERS
from . import simulator as rules
from .policy import offer_options

SECONDS_A_STEP = 0.4e-6  # on the machine named in docs/computer-players.md
VARIETY = 2.0  # the temperature at which the policy proposes moves
# The rounds to come are not played. They are taken to blur the scores by this many points, for
# each root of the points that the highest score still lacks.
BLUR = 2.3


@entry
def play_out(
    games: Array, policies: Array, missing: Array, plans: Array, seed: int, chances: Array
) -> int:
    """Fills `chances` by plan, deal and seat, starting from `games[0]`. Returns the steps made."""
    np.random.seed(seed)
    policy, steps = policies[0], 0
    for deal in range(chances.shape[1]):
        games[1] = games[0]
        while not deal_unseen(games[1], missing):
            games[1] = games[0]
        for plan in range(len(plans)):
            games[2] = games[1]
            game, planned = games[2], 0
            while game.phase != rules.OVER:
                card = plans[plan, planned]
                if card == END_OF_PLAN:
                    offer_options(game, policy)
                    card = network.best(policy)
                else:
                    planned += 1
                rules.step(game, card)
                steps += 1
            _share_the_win(game, chances[plan, deal])
    return steps


@entry
def propose(games: Array, policies: Array, seed: int, cards: int, plans: Array) -> None:
    """Fills each row of `plans` with cards that the policy might choose in `games[0]`."""
    np.random.seed(seed)
    policy = policies[0]
    for plan in range(len(plans)):
        games[1] = games[0]
        for index in range(cards):
            offer_options(games[1], policy)
            plans[plan, index] = policy.options[network.draw(policy, VARIETY)]
            rules.step(games[1], plans[plan, index])


@inner
def deal_unseen(game: Record, missing: Array) -> bool:
    """Gives each seat the number of cards that it is missing, from those that it may hold.

    Cards that few seats may hold go first. Tells whether they all found a place.
    """
    unseen = rules.DECK & ~game.played
    for seat in range(PLAYERS):
        unseen &= ~game.hands[seat]
        game.room[seat] = missing[seat]
    for most_takers in range(1, PLAYERS + 1):
        left = unseen
        while left:
            card = left & -left
            left ^= card
            takers = places = 0
            for seat in range(PLAYERS):
                if game.room[seat] and not game.lacks[seat] & card:
                    takers, places = takers + 1, places + game.room[seat]
            if not takers:
                return False
            if takers <= most_takers:
                _give(game, card, np.random.randint(0, places))
                unseen ^= card
    return True


@inner
def _give(game: Record, card: int, place: int) -> None:
    for seat in range(PLAYERS):
        if not game.lacks[seat] & card:
            place -= game.room[seat]
            if place < 0:
                game.hands[seat] |= card
                game.room[seat] -= 1
                return


@inner
def _share_the_win(game: Record, chances: Array) -> None:
    to_go = game.limit
    for seat in range(PLAYERS):
        to_go = min(to_go, game.limit - game.totals[seat])
    spread = BLUR * np.sqrt(to_go + 4) if to_go > 0 else 0.02
    for seat in range(PLAYERS):
        rivalry = 0.0
        for other in range(PLAYERS):
            rivalry += np.exp(min(50, (game.totals[seat] - game.totals[other]) / spread))
        chances[seat] = 1 / rivalry
