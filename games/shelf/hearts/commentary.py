"""A move in words, with what it leads to, for hints and reviews."""

from collections.abc import Iterator

from games.cards.deck import Card, name, of_suit, read_card, suit
from games.cards.tricks import Trick, instruction, suits_emptied
from games.contract import Move, Seat
from games.levels import Fact
from games.messages import Message, Player, say, say_count

from . import passing
from .state import State


def describe(state: State, seat: Seat, move: Move) -> list[Message]:
    if move["type"] == "pass":
        cards = passing.read_cards(move["cards"])
        return [say("Pass %(cards)s.", cards=[name(card) for card in cards])]
    return [instruction(state.trick, read_card(move["card"]))]


def facts(state: State, seat: Seat, move: Move) -> Iterator[Fact]:
    if move["type"] == "pass":
        yield from suits_emptied(seat, state.hands[seat], passing.read_cards(move["cards"]))
        return
    card = read_card(move["card"])
    if not state.trick.cards:
        yield _how_high(state, seat, card)
        return
    trick = state.trick.with_card(card)
    worth = state.worth(trick)
    yield Fact("trick", -worth if trick.winner == seat else worth, _outcome(state, trick))
    yield from suits_emptied(seat, state.hands[seat], (card,))


def _how_high(state: State, seat: Seat, card: Card) -> Fact:
    seen = {*state.hands[seat], *(each for trick in state.tricks for each in trick.cards)}
    theirs = of_suit(suit(card), set(range(len(state.decks[0]))) - seen)
    higher = sum(other > card for other in theirs)
    words = say(
        "In that suit the others hold %(higher)s higher and %(lower)s lower.",
        higher=higher,
        lower=len(theirs) - higher,
    )
    return Fact("chance to lose the lead", higher / max(1, len(theirs)), words)


def _outcome(state: State, trick: Trick) -> Message:
    winner, worth = Player(trick.winner), state.worth(trick)
    if worth < 0:
        if trick.is_complete:
            return say(
                "%(player)s takes the trick, which the jack of diamonds makes minus %(n)s points.",
                player=winner,
                n=-worth,
            )
        return say(
            "So far %(player)s is winning the trick, "
            "which the jack of diamonds makes minus %(n)s points.",
            player=winner,
            n=-worth,
        )
    if trick.is_complete:
        return say_count(
            "%(player)s takes the trick, with %(count)s point.",
            "%(player)s takes the trick, with %(count)s points.",
            worth,
            player=winner,
        )
    return say_count(
        "So far %(player)s is winning the trick, with %(count)s point in it.",
        "So far %(player)s is winning the trick, with %(count)s points in it.",
        worth,
        player=winner,
    )
