"""A move in words, with what it leads to, for hints and reviews."""

from games.contract import Move, Seat
from games.hearts import passing
from games.hearts.cards import SUIT_NAMES, Card, Cards, name, of_suit, points, read_card, suit
from games.hearts.state import PLAYERS, State, Trick
from games.messages import Message, Player, say, say_count


def describe(state: State, seat: Seat, move: Move) -> list[Message]:
    if move["type"] == "pass":
        cards = passing.read_cards(move["cards"])
        passed = say("Pass %(cards)s.", cards=[name(card) for card in cards])
        return [passed, *_emptied(state, seat, cards)]
    card = read_card(move["card"])
    if not state.trick.cards:
        return [say("Lead %(card)s.", card=name(card)), _how_high(state, seat, card)]
    played = say("Play %(card)s.", card=name(card))
    return [played, _outcome(state, seat, card), *_emptied(state, seat, (card,))]


def _emptied(state: State, seat: Seat, cards: Cards) -> list[Message]:
    kept = [card for card in state.hands[seat] if card not in cards]
    emptied = sorted(set(map(suit, cards)) - set(map(suit, kept)))
    return [
        say("%(player)s then has no %(suit)s left.", player=Player(seat), suit=SUIT_NAMES[each])
        for each in emptied
    ]


def _how_high(state: State, seat: Seat, card: Card) -> Message:
    seen = {*state.hands[seat], *(each for trick in state.tricks for each in trick.cards)}
    theirs = of_suit(suit(card), set(range(len(state.decks[0]))) - seen)
    return say(
        "In that suit the others hold %(higher)s higher and %(lower)s lower.",
        higher=sum(other > card for other in theirs),
        lower=sum(other < card for other in theirs),
    )


def _outcome(state: State, seat: Seat, card: Card) -> Message:
    trick = Trick(state.trick.leader, (*state.trick.cards, card))
    winner, worth = Player(trick.winner), points(*trick.cards)
    if len(trick.cards) == PLAYERS:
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
