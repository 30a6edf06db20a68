"""The normal player counts cards, ducks tricks, and sheds danger when it can."""

from random import Random

from games.cards.deck import (
    CARD_BY_LABEL,
    DIAMONDS,
    HEARTS,
    LABELS,
    SPADES,
    Card,
    Cards,
    cards_of,
    labels,
    of_suit,
    rank,
    suit,
)
from games.contract import Json, Move, Seat

from .cards import (
    JACK_OF_DIAMONDS,
    JACK_POINTS,
    QUEEN_OF_SPADES,
    QUEEN_POINTS,
    points,
)
from .passing import CARDS_PASSED
from .state import PLAYERS

GUARDS = 4  # low spades that keep the queen, king and ace from being forced out
MOON_ALARM = 18  # points, all in one rival's tricks
CARELESS = 0.5  # the share of the easy player's plays
PLENTY_UNSEEN = 8  # cards of a suit, so that everyone can probably follow


def choose(view: Json, seat: Seat, rng: Random) -> Move:
    hand = cards_of(view["hand"]["cards"])
    seen = hand + tuple(card for trick in view["tricks"] for card in cards_of(trick["cards"]))
    trick = cards_of(view["trick"]["cards"]) if view["trick"] else ()
    unseen = tuple(set(range(len(LABELS))) - {*seen, *trick})
    kept = _kept_for_the_jack(hand, unseen, trick) if view.get("jack_counts") else ()
    if view["phase"] == "pass":
        spare = [card for card in hand if card not in kept]
        worst = sorted(spare, key=lambda card: _danger(card, hand, unseen) + rng.random())
        return {"type": "pass", "cards": labels(sorted(worst[-CARDS_PASSED:]))}
    playable = cards_of(view["hand"]["playable"])
    if kept and (card := _to_take_the_jack(playable, trick, unseen)) is not None:
        return {"type": "play", "card": LABELS[card]}
    playable = tuple(card for card in playable if card not in kept) or playable
    if not trick:
        card = min(playable, key=lambda card: _risk_of_leading(card, hand, unseen) + rng.random())
    elif suit(playable[0]) != suit(trick[0]):
        harmless = [c for c in playable if not points(c)] if _moon_threatens(view, seat) else []
        card = max(harmless or playable, key=lambda c: _danger(c, hand, unseen, discarding=True))
    else:
        card = _follow(playable, trick, unseen, must_win=_moon_threatens(view, seat))
    return {"type": "play", "card": LABELS[card]}


def _kept_for_the_jack(hand: Cards, unseen: Cards, trick: Cards) -> Cards:
    """The jack of diamonds and the cards that can win it, for as long as it is in play."""
    if JACK_OF_DIAMONDS not in hand + unseen + trick:
        return ()
    return tuple(card for card in of_suit(DIAMONDS, hand) if card >= JACK_OF_DIAMONDS)


def _to_take_the_jack(playable: Cards, trick: Cards, unseen: Cards) -> Card | None:
    if (trick and suit(trick[0]) != DIAMONDS) or QUEEN_OF_SPADES in trick:
        return None
    to_beat = of_suit(DIAMONDS, trick)
    if JACK_OF_DIAMONDS in trick:
        return max((c for c in of_suit(DIAMONDS, playable) if c > max(to_beat)), default=None)
    if len(trick) < PLAYERS - 1:
        to_beat += of_suit(DIAMONDS, unseen)
    wins = JACK_OF_DIAMONDS in playable and all(card < JACK_OF_DIAMONDS for card in to_beat)
    return JACK_OF_DIAMONDS if wins else None


def _moon_threatens(view: Json, seat: Seat) -> bool:
    taken = [player["taken"] for player in view["players"]]
    if view.get("jack") is not None:
        taken[view["jack"]] -= JACK_POINTS
    return bool(MOON_ALARM <= max(taken) == sum(taken) and not taken[seat])


def _danger(card: Card, hand: Cards, unseen: Cards, discarding: bool = False) -> float:
    """How much one wants to be rid of a card."""
    own, out = of_suit(suit(card), hand), of_suit(suit(card), unseen)
    if suit(card) == SPADES and QUEEN_OF_SPADES in hand + unseen:
        guarded = sum(held < QUEEN_OF_SPADES for held in own) >= GUARDS
        if card == QUEEN_OF_SPADES:
            return 100 if discarding or not guarded else 0
        if card < QUEEN_OF_SPADES:
            return -5
        return 5 if guarded else 50
    beaten = sum(other < card for other in out) / len(out) if out else 0
    escapes = sum(held < card for held in own)
    return 12 * beaten - 1.5 * escapes + 3 / len(own) + 2 * (suit(card) == HEARTS)


def _risk_of_leading(card: Card, hand: Cards, unseen: Cards) -> float:
    out = of_suit(suit(card), unseen)
    lower = sum(other < card for other in out)
    wins = 1 if lower == len(out) else (lower / len(out)) ** 1.5
    queen_is_out = QUEEN_OF_SPADES in unseen
    cost = points(card) + (4 if suit(card) == HEARTS else 1)
    if len(out) < PLENTY_UNSEEN:
        cost += 2 + 5 * queen_is_out
    risk = 2 * wins * cost + len(of_suit(suit(card), hand)) / 2
    if suit(card) != SPADES:
        return float(risk)
    if queen_is_out:  # low spades flush her out; high ones catch her
        return float(risk + (2 * QUEEN_POINTS if card > QUEEN_OF_SPADES else -3))
    return float(risk + 5 * (QUEEN_OF_SPADES in hand))


def _follow(playable: Cards, trick: Cards, unseen: Cards, must_win: bool) -> Card:
    led, is_last = suit(trick[0]), len(trick) == PLAYERS - 1
    under = [card for card in playable if card < max(of_suit(led, trick))]
    if QUEEN_OF_SPADES in under:
        return QUEEN_OF_SPADES
    others = [card for card in playable if card != QUEEN_OF_SPADES] or playable
    all_follow = led not in (SPADES, HEARTS) and len(of_suit(led, unseen)) >= PLENTY_UNSEEN
    is_free = not points(*trick) and (is_last or all_follow)
    if is_free or (must_win and points(*trick)):
        return max(others)
    if under:
        return max(under)
    return max(others) if is_last else min(others, key=rank)


def easy_move(view: Json, seat: Seat, rng: Random) -> Move:
    """It follows the normal player, but often makes a beginner's mistake instead."""
    if view["phase"] == "pass":  # its highest cards, whatever that leaves unguarded
        highest = sorted(view["hand"]["cards"], key=_rank)[-CARDS_PASSED:]
        return {"type": "pass", "cards": sorted(highest, key=CARD_BY_LABEL.__getitem__)}
    if rng.random() < CARELESS:  # it spends its low cards early, and is left with the high ones
        return {"type": "play", "card": min(view["hand"]["playable"], key=_rank)}
    return choose(view, seat, rng)


def _rank(label: str) -> int:
    return rank(CARD_BY_LABEL[label])
