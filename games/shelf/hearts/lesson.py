"""The start of a first round: passing, following suit, ducking, and giving the queen away."""

from games.cards.deck import read_card
from games.contract import Move
from games.lessons import Coaching, Lesson
from games.messages import say

from . import rounds
from .state import State

DECK = (
    "8C JC AC 4D 3S 6S 9S QS AS 2H 7H KH AH "
    "2C 3C 5C 6C 2D 3D 8D 2S 5S JS KS 3H QH "
    "7C 9C 10C QC 5D 7D JD QD AD 10S 4H 8H JH "
    "4C KC 6D 9D 10D KD 4S 7S 8S 5H 6H 9H 10H"
)


def passes(cards: str) -> Move:
    return {"type": "pass", "cards": cards.split()}


def plays(card: str) -> Move:
    return {"type": "play", "card": card}


class FirstGame(Lesson):
    steps = (
        Coaching(
            say("Pass three cards"),
            say(
                "Points are bad. Each heart that you take costs 1, and the queen of spades 13. "
                "High cards take tricks, so pass on the ace of spades, and the king and ace of "
                "hearts."
            ),
            passes("AS KH AH"),
        ),
        Coaching(
            say("Follow suit"),
            say(
                "You must play the suit that was led, and its highest card takes the trick. No "
                "points may be played on the first trick, so this is a safe time for your ace of "
                "clubs."
            ),
            plays("AC"),
        ),
        Coaching(
            say("Empty a suit"),
            say(
                "You took the trick, so you lead, though not a heart until one has been played. "
                "Lead your only diamond. When diamonds come again, you may then play any card."
            ),
            plays("4D"),
        ),
        Coaching(
            say("Stay under"),
            say(
                "A player with no clubs has thrown a heart, and your jack would take it. Play the "
                "8 of clubs, which is the highest card that stays under the 10."
            ),
            plays("8C"),
        ),
        Coaching(
            say("Give the queen away"),
            say(
                "Diamonds are led, and you have none. A card of another suit never takes the "
                "trick. Play the queen of spades, and someone else gets her 13 points."
            ),
            plays("QS"),
        ),
        Coaching(
            say("That is Hearts"),
            say(
                "A round has 13 tricks. When someone reaches 100 points, the lowest score wins. "
                "Beware of a player who takes every heart and the queen: they shoot the moon, and "
                "everyone else scores 26."
            ),
            None,
        ),
    )
    rivals = (
        *map(passes, ("JS KS QH", "JD AD JH", "4C 4S 9H")),
        *map(plays, ("2C", "9C", "KC", "8D", "QD", "6D", "10C", "5H", "3C", "5D", "KD", "2D")),
    )

    def opening(self) -> State:
        return rounds.deal(State((tuple(map(read_card, DECK.split())),)))
