"""The normal player. The strong one searches with these same habits."""

from games.cards.deck import CLUBS, DIAMONDS, HEARTS, SPADES, SUIT_BITS, Card, Cards, rank, suit
from games.cards.state import State
from games.cards.tactics import EVERY_TRICK, Odds
from games.contract import Seat

from .scoring import NIL, contract_of, partner_of

JACK, QUEEN, KING, ACE = range(9, 13)
# The tricks that an honour is worth in a side suit, by the length of that suit.
HONOURS = {
    ACE: (0, 1, 1, 1, 0.95, 0.9, 0.7, 0.5),
    KING: (0, 0.3, 0.75, 0.75, 0.65, 0.45, 0.2, 0.1),
    QUEEN: (0, 0.1, 0.2, 0.35, 0.25, 0.1, 0, 0),
}
RUFFS = (1.4, 0.9, 0.35)  # the most tricks that a side suit of so few cards gives to spare spades
SAFE_RANKS = (3, 6, 8, 10)  # for a nil, the highest that a suit's lowest card should be, and so on
MOST_NIL_RISK = 0.32
WORTH_SETTING = 1  # tricks that nobody has bid. With more, bags cost more than trying would gain.


def bid(state: State, seat: Seat) -> float:
    suits: list[list[int]] = [[], [], [], []]
    for card in state.hands[seat]:
        suits[suit(card)].append(rank(card))
    partners_bid = state.bids[partner_of(seat)]
    # A strong partner covers well, and two nils leave nobody to cover.
    help_expected = 0 if partners_bid is None else 0.04 * (partners_bid - 3)
    if partners_bid != NIL and _nil_risk(suits) < MOST_NIL_RISK + help_expected:
        return NIL
    return max(1, _tricks(suits) - 0.3)


def _tricks(suits: list[list[int]]) -> float:
    spades, sides = suits[SPADES], (suits[CLUBS], suits[DIAMONDS], suits[HEARTS])
    # A high spade wins if it has a low one to spend on each higher spade that is missing.
    high = sum(
        each >= JACK and ACE - each - above < len(spades) - above
        for above, each in enumerate(reversed(spades))
    )
    long = max(0, len(spades) - max(3, high))
    ruffs = sum(RUFFS[len(side)] for side in sides if len(side) < len(RUFFS))
    honours = sum(
        HONOURS[each][min(len(side), 7)] for side in sides for each in side if each in HONOURS
    )
    return high + 0.6 * long + min(ruffs, 0.75 * (len(spades) - high - long)) + honours


def _nil_risk(suits: list[list[int]]) -> float:
    spades = suits[SPADES]
    if len(spades) > 3 or (spades and spades[-1] >= KING):
        return 1
    risk = 0.08 * (len(spades) == 3) + sum(0.1 * max(0, each - 6) for each in spades)
    for side in (suits[CLUBS], suits[DIAMONDS], suits[HEARTS]):
        risk += sum(
            0.065 * max(0, each - safe) for each, safe in zip(side, SAFE_RANKS, strict=False)
        )
        risk -= 0.08 * (len(side) < 2)  # high cards can be thrown on that suit
    return risk


def _is_nil(state: State, seat: Seat) -> bool:
    """Whether the seat has a nil that it has not yet lost."""
    return state.bids[seat] == NIL and not state.taken[seat]


def need(state: State, seat: Seat) -> float:
    """Every trick while either side's bid is in doubt, and after that no bags."""
    if _is_nil(state, seat):
        return 0
    ours, theirs = contract_of(state, seat), contract_of(state, (seat + 1) % 4)
    left, they_need = len(state.hands[seat]), theirs.bid - theirs.tricks
    can_be_set = they_need > 0 and 0 <= left - they_need <= WORTH_SETTING
    return EVERY_TRICK if 0 < ours.bid - ours.tricks <= left or can_be_set else 0


def card(state: State, seat: Seat, playable: Cards) -> Card:
    partner, trick = partner_of(seat), state.trick
    # Both rivals play under a nil, in the hope of breaking it.
    duckers = ((seat + 1) % 4, (seat + 3) % 4) if _is_nil(state, seat) else ()
    odds, wanted = Odds(state, seat, partner, duckers), need(state, seat)
    winner = trick.winner if trick.cards else None
    if NIL in state.bids and not _is_nil(state, seat):
        to_come = [(seat + place) % 4 for place in range(1, 4 - len(trick.cards))]
        if _is_nil(state, partner):
            if partner == winner or partner in to_come:
                return _cover(state, seat, odds, playable)
            wanted = EVERY_TRICK  # which keeps the high cards for later
        elif winner is not None and _is_nil(state, winner):
            return odds.best_for(0, playable)
        elif any(_is_nil(state, rival) for rival in to_come):
            return min(playable, key=_height)
    if wanted and winner == partner and odds.holds() > 0.5:
        return min(playable, key=_height)
    return odds.best_for(wanted, playable)


def _cover(state: State, seat: Seat, odds: Odds, playable: Cards) -> Card:
    """Plays over a partner's nil, or high enough for the partner to play under."""
    trick, lacks = state.trick, state.lacks[partner_of(seat)]
    if not trick.cards:
        return min(playable, key=lambda c: 1.5 if lacks & SUIT_BITS[suit(c)] else odds.higher(c))
    winning = [each for each in playable if trick.with_card(each).winner == seat]
    if not winning or len(trick.cards) > 1 or suit(winning[0]) != suit(trick.cards[0]):
        return min(winning or playable, key=_height)
    return max(winning)


def _height(card: Card) -> tuple[bool, int]:
    return suit(card) == SPADES, rank(card)
