"""A position, the moves that it allows, and where they lead."""

from collections.abc import Sequence
from typing import NamedTuple

from games.contract import Move, Seat
from games.dice import FACES, Dice, thrown
from games.messages import Message, say
from games.options import Choice, Option

from .bids import CHALLENGE, Bid, Pool

OPTIONS = (
    Option(
        "dice",
        say("Dice for each player"),
        say("Three dice make a shorter game, which suits a large table."),
        (Choice(5, say("Five dice each")), Choice(3, say("Three dice each"))),
    ),
    Option(
        "wild_ones",
        say("Wild ones"),
        say("A wild one counts as whichever number was bid."),
        (Choice(True, say("Ones are wild")), Choice(False, say("Ones are not wild"))),
    ),
)


class Round(NamedTuple):
    hands: tuple[Dice, ...]  # by seat, and empty for whoever is out
    wild_ones: bool
    mover: Seat  # once the round is over, its challenger
    bids: tuple[tuple[Seat, Bid], ...] = ()

    @property
    def pool(self) -> Pool:
        return Pool(sum(map(len, self.hands)), self.wild_ones)

    @property
    def bid(self) -> Bid | None:
        return self.bids[-1][1] if self.bids else None

    @property
    def found(self) -> int:
        """How many dice count towards the last bid."""
        return sum(self.pool.matches(hand, self.bids[-1][1].face) for hand in self.hands)

    @property
    def loser(self) -> Seat:
        """Who loses a die if the last bid is challenged."""
        bidder, bid = self.bids[-1]
        return self.mover if self.found >= bid.quantity else bidder

    @property
    def seats_in(self) -> list[Seat]:
        return [seat for seat, hand in enumerate(self.hands) if hand]

    def first_from(self, seat: Seat) -> Seat:
        """This seat if it has dice, or else the next that has."""
        return min(self.seats_in, key=lambda other: (other - seat) % len(self.hands))


class State(NamedTuple):
    seed: str
    dice_each: int
    round: Round
    shown: tuple[Round, ...] = ()  # the rounds that are over
    out: tuple[Seat, ...] = ()  # the first to go is first

    @property
    def is_over(self) -> bool:
        return len(self.out) == len(self.round.hands) - 1


def opening(players: int, seed: str, dice: int, wild_ones: bool) -> State:
    return State(seed, dice, Round(_hands(seed, 0, [dice] * players), wild_ones, mover=0))


def moves(now: Round) -> list[Move]:
    return [*([CHALLENGE] if now.bids else []), *(bid.move for bid in now.pool.raises(now.bid))]


def allows(now: Round, move: Move) -> bool:
    """For a tidy move. A large table has too many moves to look through."""
    if move.get("face") not in FACES:
        return move == CHALLENGE and bool(now.bids)
    least = now.pool.least(move["face"], now.bid)
    return least is not None and least <= move.get("count", 0) <= now.pool.size


def play(state: State, move: Move) -> State:
    now = state.round
    if move["type"] == "bid":
        bids = (*now.bids, (now.mover, Bid(move["count"], move["face"])))
        return state._replace(round=now._replace(bids=bids, mover=now.first_from(now.mover + 1)))
    loser, shown = now.loser, (*state.shown, now)
    sizes = [len(hand) - (seat == loser) for seat, hand in enumerate(now.hands)]
    fresh = Round(_hands(state.seed, len(shown), sizes), now.wild_ones, loser)
    return state._replace(
        round=fresh._replace(mover=fresh.first_from(loser)),
        shown=shown,
        out=state.out if sizes[loser] else (*state.out, loser),
    )


def tidy(move: Move) -> Move:
    if move.get("type") != "bid":
        return {"type": move.get("type")}
    numbers = {key: move[key] for key in ("count", "face") if type(move.get(key)) is int}
    return {"type": "bid", **numbers}


def why_not(now: Round, move: Move) -> Message:
    if move["type"] == "challenge":
        return say("There is no bid to challenge yet.")
    if move["type"] != "bid":
        return say("You must bid or challenge.")
    count, face, pool = move.get("count", 0), move.get("face", 0), now.pool
    if face not in FACES or not 1 <= count <= pool.size:
        return say(
            "A bid needs a count from 1 to %(most)s, and a face from 1 to 6.", most=pool.size
        )
    if least := pool.least(face, now.bid):
        return say("That is too low. Bid at least %(bid)s.", bid=Bid(least, face).spoken)
    if not now.bids:
        return say("A round may not open on ones.")
    return say("There are too few dice for a higher bid on that number.")


def _hands(seed: str, number: int, sizes: Sequence[int]) -> tuple[Dice, ...]:
    return tuple(thrown(seed, f"{number}:{seat}", size) for seat, size in enumerate(sizes))
