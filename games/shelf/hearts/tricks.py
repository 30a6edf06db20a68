"""Playing a card to a trick."""

from games.cards.deck import (
    HEARTS,
    Card,
    Cards,
    require_held,
    suit,
    without,
)
from games.cards.tricks import Trick, must_follow, plays, takes
from games.contract import IllegalMove
from games.immutable import put
from games.messages import Message, Player, say, say_count

from .cards import JACK_OF_DIAMONDS, JACK_POINTS, TWO_OF_CLUBS, points
from .state import State


def playable(state: State) -> Cards:
    return _restriction(state)[0]


def _restriction(state: State) -> tuple[Cards, Message]:
    """The cards that may be played now, and why no other may."""
    trick, hand = state.trick, state.hands[state.trick.next_seat]
    if not trick.cards:
        if not state.tricks:
            return (TWO_OF_CLUBS,), say("The 2 of clubs must lead the first trick.")
        others = hand if state.hearts_broken else tuple(c for c in hand if suit(c) != HEARTS)
        return others or hand, say("Hearts cannot be led until one has been played.")
    if following := trick.following(hand):
        return following, must_follow(trick)
    harmless = hand if state.tricks else tuple(card for card in hand if not points(card))
    return harmless or hand, say("No points may be played on the first trick.")


def play(state: State, card: Card, lines: list[Message]) -> State:
    seat = state.trick.next_seat
    require_held(card, state.hands[seat])
    allowed, why_not = _restriction(state)
    if card not in allowed:
        raise IllegalMove(why_not)
    lines.append(plays(seat, card))
    if suit(card) == HEARTS and not state.hearts_broken:
        lines.append(say("Hearts are broken."))
    hand, trick = without(card, state.hands[seat]), state.trick.with_card(card)
    state = state._replace(hands=put(state.hands, seat, hand), trick=trick)
    return _gather(state, lines) if trick.is_complete else state


def _gather(state: State, lines: list[Message]) -> State:
    trick = state.trick
    winner, worth = trick.winner, points(*trick.cards)
    if worth:
        lines.append(
            say_count(
                "%(player)s takes the trick, with %(count)s point.",
                "%(player)s takes the trick, with %(count)s points.",
                worth,
                player=Player(winner),
            )
        )
    else:
        lines.append(takes(trick))
    if state.rules.jack_of_diamonds and JACK_OF_DIAMONDS in trick.cards:
        state = state._replace(jack=winner)
        lines.append(
            say(
                "The jack of diamonds takes %(points)s points off the score of %(player)s.",
                points=-JACK_POINTS,
                player=Player(winner),
            )
        )
    return state._replace(
        tricks=(*state.tricks, trick),
        trick=Trick(winner),
        last_trick=trick,
        taken=put(state.taken, winner, state.taken[winner] + worth),
    )
