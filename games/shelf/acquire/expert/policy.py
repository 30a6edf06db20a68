"""What the learned policy sees of each option. It looks at no hand but the deciding seat's.

Features are scaled to lie near 0 to 1. After changing one, train the weights again.
"""

from games.search import network
from games.search.compiling import Record, count_bits, inner, lowest_bit

from ..buying import SHARES_PER_TURN
from ..chains import SAFE_SIZE
from . import simulator as rules
from .simulator import ALL_CHAINS, CHAINS, LOOSE, PRICES, WHOLE_HALF


@inner
def offer_options(game: Record, policy: Record) -> None:
    """Lists the steps that are open to the deciding seat, with their features."""
    network.begin(policy, game.phase)
    if game.phase != rules.BUY or not game.bought:  # one's own purchases change no rival's holding
        note_rivals(game)
    if game.phase == rules.PLACE:
        for index in range(game.hand_sizes[game.actor]):
            tile = game.hands[game.actor, index]
            touched = rules.touching(game, tile)
            if rules.is_playable(game, touched):
                _describe_tile(game, tile, touched, policy.features[network.offer(policy, tile)])
    elif game.phase == rules.TRADE or game.phase == rules.SELL:
        _offer_disposal(game, policy)
    else:
        among = rules.chains_to_choose(game)
        for chain in range(CHAINS):
            if among >> chain & 1 or (game.phase == rules.BUY and rules.can_buy(game, chain)):
                describe_chain(game, chain, policy.features[network.offer(policy, chain)])
    if policy.offered:
        describe_game(game, policy)
    if game.phase >= rules.TRADE:
        network.offer(policy, rules.ENOUGH)


@inner
def take_step(game: Record, choice: int) -> None:
    """Makes the policy's step. Whoever finishes a turn in the lead ends the game, if they may."""
    finishes_turn = game.phase == rules.BUY and choice == rules.ENOUGH
    if finishes_turn and (game.could_end or rules.allows_the_end(game)) and _leads(game):
        choice = rules.ANNOUNCE
    rules.step(game, choice)


@inner
def _leads(game: Record) -> bool:
    rules.appraise(game)
    highest = 0
    for seat in range(game.players):
        highest = max(highest, game.worth[seat])
    return bool(game.worth[game.actor] == highest)


@inner
def note_rivals(game: Record) -> None:
    for chain in range(CHAINS):
        top, following, cash = game.bank_competes * rules.USUAL_BANK_HOLDING, 0, 0
        for seat in range(game.players):
            held = game.held[chain, seat] if seat != game.actor else 0
            following = max(following, min(top, held))
            cash = game.cash[seat] if held > top else cash
            top = max(top, held)
        game.top_rival[chain], game.next_rival[chain], game.rival_cash[chain] = top, following, cash


@inner
def _bonus(mine: int, top: int, following: int) -> float:
    """Roughly the bonus for a holding against the two largest others, as a part of the first."""
    if mine > top:
        return 1.0 if top else 1.5
    if mine == 0 or mine < following:
        return 0.0
    return 0.75 if mine == top else 0.5 if mine > following else 0.25


@inner
def own_bonus(game: Record, chain: int, more: int) -> float:
    mine = game.held[chain, game.actor] + more
    return _bonus(mine, game.top_rival[chain], game.next_rival[chain])


@inner
def _rival_bonus(game: Record, chain: int) -> float:
    mine, following = game.held[chain, game.actor], game.next_rival[chain]
    return _bonus(game.top_rival[chain], max(mine, following), min(mine, following))


@inner
def _edge(game: Record, chain: int) -> float:
    """How much more than the average rival this seat gains when the chain's price rises."""
    mine = game.held[chain, game.actor] / 10 + own_bonus(game, chain, 0)
    everyone = (25 - game.stock[chain]) / 10 + (1.5 if game.stock[chain] < 25 else 0.0)
    edge: float = mine - (everyone - mine) / (game.players - 1)
    return edge


@inner
def _within(number: int, limit: int) -> float:
    return max(-limit, min(limit, number)) / limit


@inner
def _empty(game: Record) -> tuple[int, int]:
    left = right = WHOLE_HALF
    for chain in range(CHAINS + 1):
        left, right = left & ~game.tiles[chain, 0], right & ~game.tiles[chain, 1]
    return left, right


@inner
def describe_game(game: Record, policy: Record) -> None:
    biggest, soon_paid = 0, 0.0
    for chain in range(CHAINS):
        biggest = max(biggest, game.sizes[chain])
        if 0 < game.sizes[chain] < SAFE_SIZE:
            soon_paid += own_bonus(game, chain, 0)
    left, right = _empty(game)
    covered, cash = rules.SQUARES - count_bits(left) - count_bits(right), game.cash[game.actor]
    for index in range(policy.offered):
        features = policy.features[index]
        features[0] = 1
        features[1] = covered / 40 - 1
        features[2] = biggest / 20 - 1
        features[3] = _within(cash, 12000)
        features[4] = _within(cash, 3000)
        features[5] = (game.players - 4) / 2
        features[6] = count_bits(game.active) / 3.5 - 1
        features[7] = soon_paid / 2
        features[8] = game.three_bonuses


@inner
def describe_chain(game: Record, chain: int, features: Record) -> None:
    mine, stock, size = game.held[chain, game.actor], game.stock[chain], game.sizes[chain]
    top, following = game.top_rival[chain], game.next_rival[chain]
    share_price = PRICES[chain, max(size, 2)]
    within_reach = min(stock, SHARES_PER_TURN - game.bought, game.cash[game.actor] // share_price)
    bonus = own_bonus(game, chain, 0)
    features[9] = share_price / 500 - 1
    features[10] = _within(size, SAFE_SIZE)
    features[11] = size >= SAFE_SIZE
    features[12] = size / 30
    features[13] = mine / 8
    features[14] = stock / 12 - 1
    features[15] = _within(mine - top, 5)
    features[16] = _within(mine - following, 5)
    features[17] = _within(mine - top - stock, 3)  # above zero, nobody can catch up
    features[18] = _within(mine + stock - top, 4)
    features[19] = _within(mine + stock - following, 4)
    features[20] = _within(mine - following - stock, 3)
    features[21] = bonus
    features[22] = 2 * (own_bonus(game, chain, 1) - bonus)
    features[23] = 2 * (own_bonus(game, chain, within_reach) - bonus)
    features[24] = _within(game.rival_cash[chain], 3000)
    features[25] = game.bought / 2
    features[26] = _within(mine, 2)
    if size and game.phase != rules.SELL:
        _describe_surroundings(game, chain, features)


@inner
def _describe_surroundings(game: Record, chain: int, features: Record) -> None:
    """How soon the chain may be absorbed or grow, going by the board and by the seat's hand."""
    larger, larger_left, larger_right, smaller_left, smaller_right = 0, 0, 0, 0, 0
    for other in range(CHAINS):
        if other != chain and game.sizes[other] >= game.sizes[chain]:
            larger |= 1 << other
            larger_left |= game.beside[other, 0]
            larger_right |= game.beside[other, 1]
        elif other != chain and game.sizes[other] < SAFE_SIZE:
            smaller_left |= game.beside[other, 0]
            smaller_right |= game.beside[other, 1]
    if game.sizes[chain] >= SAFE_SIZE:
        larger = larger_left = larger_right = 0
    left, right = game.beside[chain, 0], game.beside[chain, 1]
    next_left, next_right = rules.around(left, right)
    hand_left = hand_right = 0
    for index in range(game.hand_sizes[game.actor]):
        tile_left, tile_right = rules.square(game.hands[game.actor, index])
        hand_left, hand_right = hand_left | tile_left, hand_right | tile_right
    features[27] = _within(_common(left, right, larger_left, larger_right), 3)
    features[28] = _within(_common(next_left, next_right, larger_left, larger_right), 6)
    features[29] = _within(_common(next_left, next_right, smaller_left, smaller_right), 6)
    features[30] = _common(left & hand_left, right & hand_right, larger_left, larger_right) > 0
    features[31] = _common(left, right, hand_left, hand_right) / 2
    features[32] = count_bits(larger) / 3
    hand_left, hand_right = hand_left & next_left, hand_right & next_right
    features[33] = _within(_common(hand_left, hand_right, larger_left, larger_right), 2)


@inner
def _common(left: int, right: int, other_left: int, other_right: int) -> int:
    return count_bits(left & other_left) + count_bits(right & other_right)


@inner
def _offer_disposal(game: Record, policy: Record) -> None:
    held, trading = game.held[game.defunct, game.actor], game.phase == rules.TRADE
    if held < 1 or (trading and (held < 2 or not game.stock[game.survivor])):
        return
    features = policy.features[network.offer(policy, rules.ONE_MORE)]
    describe_chain(game, game.survivor if trading else game.defunct, features)
    size = min(rules.SQUARES, game.sizes[game.survivor] + game.sizes[game.defunct] + 1)
    features[34] = (PRICES[game.survivor, size] - 2 * rules.price(game, game.defunct)) / 400
    features[35] = held / 6
    features[25] = _within(held - game.top_rival[game.defunct], 5)


@inner
def _describe_tile(game: Record, tile: int, touched: int, features: Record) -> None:
    joined = touched & ALL_CHAINS
    features[9] = touched == 0
    features[10] = touched == 1 << LOOSE
    features[11] = count_bits(joined) == 1
    features[12] = count_bits(joined) > 1
    grown = -1
    if joined:
        grown = _likely_survivor(game, joined)
        _describe_growth(game, grown, touched, features)
    elif touched:
        for chain in range(CHAINS):
            if not game.sizes[chain]:
                features[13] = max(features[13], _edge(game, chain))
    _describe_neighbourhood(game, tile, joined, grown, features)


@inner
def _likely_survivor(game: Record, joined: int) -> int:
    tied = rules.largest(game, joined)
    survivor = lowest_bit(tied)
    for chain in range(survivor + 1, CHAINS):
        if tied >> chain & 1 and _edge(game, chain) < _edge(game, survivor):
            survivor = chain
    return survivor


@inner
def _describe_growth(game: Record, grown: int, touched: int, features: Record) -> None:
    size = game.sizes[grown] + 1 + (touched >> LOOSE)
    for chain in range(CHAINS):
        if touched >> chain & 1 and chain != grown:
            size += game.sizes[chain]
            share_price, bonus = rules.price(game, chain), own_bonus(game, chain, 0)
            within_reach = min(3, game.stock[chain], game.cash[game.actor] // share_price)
            features[14] += bonus * share_price / 400
            features[15] += _rival_bonus(game, chain) * share_price / 400
            features[16] += game.held[chain, game.actor] * share_price / 3000
            features[17] += 2 * (own_bonus(game, chain, within_reach) - bonus)
            features[18] += _edge(game, chain)
            features[19] += _within(game.rival_cash[chain], 3000)
            features[20] += game.stock[chain] / 20
    edge, rise = _edge(game, grown), PRICES[grown, size] - rules.price(game, grown)
    features[21] = edge
    features[22] = edge * rise / 100
    features[23] = _within(size, SAFE_SIZE)
    features[24] = size / 30
    features[25] = edge if game.sizes[grown] < SAFE_SIZE else 0.0
    features[26] = game.sizes[grown] < SAFE_SIZE <= size
    features[27] = game.stock[grown] / 20


@inner
def _describe_neighbourhood(
    game: Record, tile: int, joined: int, grown: int, features: Record
) -> None:
    """What the tile prepares: which chains come within one tile of it, and who holds that tile."""
    left, right = rules.square(tile)
    left, right = rules.around(left, right)
    empty_left, empty_right = _empty(game)
    left, right = left & empty_left, right & empty_right
    hand_left = hand_right = 0
    for index in range(game.hand_sizes[game.actor]):
        tile_left, tile_right = rules.square(game.hands[game.actor, index])
        hand_left, hand_right = hand_left | tile_left & left, hand_right | tile_right & right
    for chain in range(CHAINS):
        near_left, near_right = game.beside[chain, 0], game.beside[chain, 1]
        if joined >> chain & 1 or not (near_left & left or near_right & right):
            continue
        if grown < 0:
            features[28] += _edge(game, chain)
            features[29] += _within(game.sizes[chain], SAFE_SIZE)
        else:
            smaller = chain if game.sizes[chain] <= game.sizes[grown] else grown
            if game.sizes[smaller] < SAFE_SIZE:
                features[30] += _edge(game, smaller)
                features[31] += 1
                if near_left & hand_left or near_right & hand_right:
                    features[32] += own_bonus(game, smaller, 0)
        left, right = left & ~near_left, right & ~near_right
    if grown < 0:
        features[33] = (count_bits(left) + count_bits(right)) / 3
        features[34] = _common(left, right, hand_left, hand_right) > 0
    features[35] = count_bits(hand_left) + count_bits(hand_right)
