"""Before the play, all four choose three cards at once, and hand them on together."""

from games.cards.deck import Cards, read_card, require_held
from games.cards.tricks import Trick
from games.contract import IllegalMove, Seat
from games.immutable import put
from games.messages import Message, Player, say

from .cards import TWO_OF_CLUBS
from .state import PLAYERS, SEATS, State

CARDS_PASSED = 3
# Round by round: the direction, and how many seats on it is. Play goes to the left.
_DIRECTIONS = (("left", 1), ("right", 3), ("across", 2), ("none", 0))


def direction(state: State) -> tuple[str, int]:
    return _DIRECTIONS[len(state.rounds) % len(_DIRECTIONS)]


def received(state: State, seat: Seat) -> Cards:
    """What a seat was given, which it sees only once everyone has chosen."""
    return () if state.phase == "pass" else state.passed[(seat - direction(state)[1]) % PLAYERS]


def read_cards(chosen: object) -> Cards:
    if isinstance(chosen, list) and len(chosen) == CARDS_PASSED:
        cards = tuple(sorted(set(map(read_card, chosen))))
        if len(cards) == CARDS_PASSED:
            return cards
    raise IllegalMove(say("Choose three different cards to pass."))


def pass_cards(state: State, seat: Seat, cards: Cards, lines: list[Message]) -> State:
    for card in cards:
        require_held(card, state.hands[seat])
    lines.append(say("%(player)s passes three cards.", player=Player(seat)))
    kept = tuple(card for card in state.hands[seat] if card not in cards)
    state = state._replace(
        hands=put(state.hands, seat, kept), passed=put(state.passed, seat, cards)
    )
    return begin_play(state) if all(state.passed) else state


def begin_play(state: State) -> State:
    state = state._replace(phase="play")
    hands = tuple(tuple(sorted(state.hands[seat] + received(state, seat))) for seat in SEATS)
    leader = next(seat for seat in SEATS if TWO_OF_CLUBS in hands[seat])
    return state._replace(hands=hands, trick=Trick(leader))
