"""Whose move it is, which moves there are, and which rule answers each."""

from itertools import combinations

from games.base import require_turn
from games.cards.deck import LABELS, labels, rank, read_card
from games.contract import Completes, IllegalMove, Move, Seat, Step
from games.messages import Message, say

from . import passing, rounds, tricks
from .cards import points
from .state import SEATS, State


def to_move(state: State) -> tuple[Seat, ...]:
    if state.phase == "pass":
        return tuple(seat for seat in SEATS if not state.passed[seat])
    return (state.trick.next_seat,) if state.phase == "play" else ()


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if seat not in to_move(state):
        return []
    if state.phase == "pass":
        choices = combinations(labels(state.hands[seat]), passing.CARDS_PASSED)
        return [{"type": "pass", "cards": list(cards)} for cards in choices]
    return [{"type": "play", "card": LABELS[card]} for card in tricks.playable(state)]


def forced_move(state: State, seat: Seat) -> Move | None:
    """The last card, and the 2 of clubs. Any other would show how few of a suit the seat holds."""
    opens_the_round = not state.tricks and not state.trick.cards
    if state.phase == "play" and (opens_the_round or len(state.hands[seat]) == 1):
        return legal_moves(state, seat)[0]
    return None


def neutral_move(state: State, seat: Seat) -> Move:
    """Pass middling cards and play the lowest, whoever stands to take the trick."""
    if state.phase == "pass":
        middling = sorted(state.hands[seat], key=rank)[5:][: passing.CARDS_PASSED]
        return {"type": "pass", "cards": labels(sorted(middling))}
    card = min(tricks.playable(state), key=lambda card: (rank(card), points(card)))
    return {"type": "play", "card": LABELS[card]}


def tidy(move: Move) -> Move:
    if move["type"] == "pass":
        return {"type": "pass", "cards": labels(passing.read_cards(move["cards"]))}
    return {"type": "play", "card": LABELS[read_card(move["card"])]}


def apply(state: State, seat: Seat, move: Move) -> Step[State]:
    require_turn(to_move(state), seat)
    if move.get("type") != state.phase:
        if state.phase == "pass":
            raise IllegalMove(say("You must pass three cards now."))
        raise IllegalMove(say("You must play a card now."))
    lines: list[Message] = []
    if state.phase == "pass":
        state = passing.pass_cards(state, seat, passing.read_cards(move.get("cards")), lines)
    else:
        state = tricks.play(state, read_card(move.get("card")), lines)
        if not any(state.hands):
            state = rounds.score(state, lines)
        elif not state.trick.cards:
            state = rounds.with_progress(state)
    return Step(state, lines, Completes.TURN)
