"""A position. A game is played in rounds, each of one deal and thirteen tricks."""

from typing import Literal, NamedTuple

from games.contract import Seat
from games.hearts.cards import ALL_POINTS, HEARTS, Cards, of_suit, suit

PLAYERS = 4
SEATS = range(PLAYERS)
HAND_SIZE = 13
LOSING_SCORE = 100
# By then there are so many points that somebody must have reached the losing score.
MOST_ROUNDS = PLAYERS * (LOSING_SCORE - 1) // ALL_POINTS + 1


class Trick(NamedTuple):
    leader: Seat
    cards: Cards = ()

    @property
    def winner(self) -> Seat:
        """Who has played the highest card of the suit that was led."""
        highest = max(of_suit(suit(self.cards[0]), self.cards))
        return (self.leader + self.cards.index(highest)) % PLAYERS

    @property
    def next_seat(self) -> Seat:
        return (self.leader + len(self.cards)) % PLAYERS


class State(NamedTuple):
    decks: tuple[Cards, ...]  # one for each round that the game could last
    rounds: tuple[tuple[int, ...], ...] = ()  # each finished round's points, by seat
    phase: Literal["pass", "play", "over"] = "pass"
    hands: tuple[Cards, ...] = ((),) * PLAYERS
    passed: tuple[Cards, ...] = ((),) * PLAYERS  # what each seat gave away this round
    tricks: tuple[Trick, ...] = ()  # finished, this round
    trick: Trick = Trick(0)
    last_trick: Trick | None = None  # outlives its round, so that everyone sees how that ended
    taken: tuple[int, ...] = (0,) * PLAYERS  # points, this round
    progress: int = 0

    @property
    def totals(self) -> tuple[int, ...]:
        """Points from the finished rounds."""
        return tuple(sum(scored[seat] for scored in self.rounds) for seat in SEATS)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(total + taken for total, taken in zip(self.totals, self.taken, strict=True))

    @property
    def hearts_broken(self) -> bool:
        played = (card for trick in (*self.tricks, self.trick) for card in trick.cards)
        return any(suit(card) == HEARTS for card in played)
