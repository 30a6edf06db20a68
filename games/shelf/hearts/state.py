"""A position. A game is played in rounds, each of one deal and thirteen tricks."""

from operator import add
from typing import Literal, NamedTuple

from games.cards.deck import HEARTS, Cards, suit
from games.cards.tricks import Trick
from games.contract import Seat
from games.immutable import put

from .cards import ALL_POINTS, JACK_OF_DIAMONDS, JACK_POINTS, points
from .house_rules import LOSING_SCORE, USUAL_RULES, HouseRules

PLAYERS = 4
SEATS = range(PLAYERS)
HAND_SIZE = 13
# By then there are so many points that somebody must have reached the losing score.
MOST_ROUNDS = PLAYERS * (LOSING_SCORE - 1) // ALL_POINTS + 1


def decks_needed(rules: HouseRules) -> int:
    """The jack of diamonds takes points off in every round, so that game can last longer."""
    a_round = ALL_POINTS + JACK_POINTS * rules.jack_of_diamonds
    return max(MOST_ROUNDS, PLAYERS * (rules.limit - 1) // a_round + 1)


class State(NamedTuple):
    decks: tuple[Cards, ...]  # one for each round that the game could last
    rounds: tuple[tuple[int, ...], ...] = ()  # each finished round's points, by seat
    phase: Literal["pass", "play", "over"] = "pass"
    hands: tuple[Cards, ...] = ((),) * PLAYERS
    passed: tuple[Cards, ...] = ((),) * PLAYERS  # what each seat gave away this round
    tricks: tuple[Trick, ...] = ()  # finished, this round
    trick: Trick = Trick(0)
    last_trick: Trick | None = None  # outlives its round, so that everyone sees how that ended
    taken: tuple[int, ...] = (0,) * PLAYERS  # points of hearts and the queen, this round
    progress: int = 0
    rules: HouseRules = USUAL_RULES
    jack: Seat | None = None  # who took the jack of diamonds this round, if it counts

    def worth(self, trick: Trick) -> int:
        """Its points, less those of the jack of diamonds where that counts."""
        has_jack = self.rules.jack_of_diamonds and JACK_OF_DIAMONDS in trick.cards
        return points(*trick.cards) + JACK_POINTS * has_jack

    def with_jack(self, taken: tuple[int, ...]) -> tuple[int, ...]:
        """A round's points by seat, once the jack of diamonds is counted."""
        if self.jack is None:
            return taken
        return put(taken, self.jack, taken[self.jack] + JACK_POINTS)

    @property
    def totals(self) -> tuple[int, ...]:
        """Points from the finished rounds."""
        return tuple(sum(scored[seat] for scored in self.rounds) for seat in SEATS)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.with_jack(tuple(map(add, self.totals, self.taken)))

    @property
    def hearts_broken(self) -> bool:
        played = (card for trick in (*self.tricks, self.trick) for card in trick.cards)
        return any(suit(card) == HEARTS for card in played)
