"""Playing games on with the learned policy, in deals drawn at random."""

import numpy as np

from games.search import network
from games.search.compiling import Array, Record, entry, inner
from games.search.sampling import END_OF_PLAN

from ..house_rules import MOST_BANK_SHARES
from . import evaluation
from . import simulator as rules
from .policy import offer_options, take_step

SECONDS_A_STEP = 0.8e-6  # on the machine named in docs/computer-players.md
STEPS_AN_ESTIMATE = 10
# People stray from the policy, so a result a few turns away is less sure than a playout makes it.
# In dollars, for each root of the number of turns:
STRAYING = 400
# In turns. A longer playout owes less to the estimate at its end, and more to luck.
HORIZON = 12
VARIETY = 2.0  # the temperature at which the policy proposes moves


@entry
def play_out(
    games: Array,
    policies: Array,
    likelihoods: Array,
    plans: Array,
    seed: int,
    horizon: int,
    chances: Array,
) -> int:
    """Fills `chances` by plan, deal and seat, starting from `games[0]`. Returns the steps made."""
    np.random.seed(seed)
    policy, steps = policies[0], 0
    for deal in range(chances.shape[1]):
        games[1] = games[0]
        deal_unseen(games[1], likelihoods)
        for plan in range(len(plans)):
            games[2] = games[1]
            game, planned = games[2], 0
            while game.phase != rules.OVER and game.turns < horizon:
                choice = plans[plan, planned]
                if choice == END_OF_PLAN:
                    offer_options(game, policy)
                    take_step(game, network.best(policy))
                else:
                    rules.step(game, choice)
                    planned += 1
                steps += 1
            if game.phase == rules.OVER:
                share_the_win(game, chances[plan, deal])
            else:
                evaluation.estimate(game, policies[1], chances[plan, deal])
                steps += STEPS_AN_ESTIMATE
    return steps


@entry
def propose(games: Array, policies: Array, seed: int, plans: Array) -> None:
    """Fills each row of `plans` with a move that the policy might make in `games[0]`."""
    np.random.seed(seed)
    policy = policies[0]
    for plan in range(len(plans)):
        games[1] = games[0]
        game = games[1]
        for index in range(plans.shape[1]):
            offer_options(game, policy)
            plans[plan, index] = policy.options[network.draw(policy, VARIETY)]
            if rules.completes_move(game, plans[plan, index]):
                break
            rules.step(game, plans[plan, index])


@inner
def deal_unseen(game: Record, likelihoods: Array) -> None:
    """Fills the hands that hold -1 from the bag, and shuffles what is left of it."""
    for seat in range(game.players):
        for index in range(game.hand_sizes[seat]):
            if game.hands[seat, index] < 0:
                game.hands[seat, index] = _draw(game, likelihoods[seat])
    for place in range(game.drawn, rules.SQUARES):
        other = np.random.randint(place, rules.SQUARES)
        game.bag[place], game.bag[other] = game.bag[other], game.bag[place]
    for payout in range(rules.MOST_PAYOUTS * game.bank_competes):
        game.bank_holds[payout] = 1 + np.random.randint(0, MOST_BANK_SHARES)


@inner
def _draw(game: Record, likelihoods: Array) -> int:
    total = 0.0
    for place in range(game.drawn, rules.SQUARES):
        total += likelihoods[game.bag[place]]
    place, left = game.drawn, total * np.random.random() - likelihoods[game.bag[game.drawn]]
    while left > 0 and place < rules.SQUARES - 1:
        place += 1
        left -= likelihoods[game.bag[place]]
    tile: int = game.bag[place]
    game.bag[place] = game.bag[game.drawn]
    game.drawn += 1
    return tile


@inner
def share_the_win(game: Record, chances: Array) -> None:
    rules.appraise(game)
    spread = 1 + STRAYING * np.sqrt(game.turns)
    for seat in range(game.players):
        rivalry = 0.0
        for other in range(game.players):
            rivalry += np.exp(min(50, (game.worth[other] - game.worth[seat]) / spread))
        chances[seat] = 1 / rivalry
