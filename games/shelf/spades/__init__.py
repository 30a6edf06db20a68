"""Spades: two pairs bid for tricks, and spades are always trumps."""

from collections.abc import Sequence

from games.cards.deck import SPADES, SUIT_BITS, Card, Cards, suit
from games.cards.game import TrickGame
from games.cards.state import State
from games.contract import About, Json, Move, Seat
from games.messages import GameName, Message, Player, say
from games.options import Choice, Option, Options

from . import computer, scoring
from .lesson import FirstRound
from .scoring import HAND_SIZE, NIL, bags_in, partner_of

MOST_ROUNDS = 25
LOSING_SCORE = -200
USUAL_GAIN = 55  # points a round, for the side that leads
BAG_COST = 8  # what the computer expects a bag to cost in the end

OPTIONS = (
    Option(
        "limit",
        say("Length of the game"),
        say("The game ends after the round in which a side reaches this score."),
        tuple(Choice(limit, say("Play to %(limit)s", limit=limit)) for limit in (500, 250)),
    ),
    Option(
        "nil_tricks",
        say("Tricks of a failed nil"),
        say("They can be bags and nothing more, or count towards the partner's bid."),
        (
            Choice("bags", say("A failed nil's tricks are bags")),
            Choice("count", say("A failed nil's tricks help the partner")),
        ),
    ),
)


class Spades(TrickGame):
    about = About(
        key="spades",
        name=GameName("Spades"),
        players=range(4, 5),
        usual_players=4,
        minutes=40,
        summary=say("Bid with your partner, take your tricks, and dare a nil."),
        credits=say("A traditional card game, in the public domain."),
        score_label=say("Points"),
        options=OPTIONS,
        list_order=50,
        sides=2,
        kinds_of_move=(("bid", say("Bidding")),),
    )
    trumps = SPADES
    swing = 60
    lesson = FirstRound()

    def hand_sizes(self, options: Options) -> Sequence[int]:
        return (HAND_SIZE,) * MOST_ROUNDS

    def bids(self, state: State, seat: Seat) -> Sequence[int]:
        return range(HAND_SIZE + 1 - (state.bids[partner_of(seat)] or 0))

    def why_not_bid(self, state: State, seat: Seat, bid: int) -> Message:
        return say("Your bid and your partner's may not add up to more than 13.")

    def leads(self, state: State, hand: Cards) -> Cards:
        if _are_broken(state):
            return hand
        return tuple(card for card in hand if suit(card) != SPADES) or hand

    def why_not_lead(self, state: State) -> Message:
        return say("Spades cannot be led until one has been played.")

    def points(self, state: State) -> Sequence[int]:
        return [scoring.points(state, side) for side in (0, 1)] * 2

    def ends_early(self, state: State) -> bool:
        return state.totals[0] != state.totals[1] and _nearness_of_the_end(state, state.totals) >= 1

    def progress(self, state: State) -> int:
        """Each round goes a tenth of the way that is left, or as far as the scores have gone."""
        done, totals = 0.0, [0, 0]
        for each in state.rounds:
            totals = [totals[side] + each.points[side] for side in (0, 1)]
            done = max(done + (1 - done) / 10, min(0.9, 0.9 * _nearness_of_the_end(state, totals)))
        done += (1 - done) / 10 * len(state.tricks) / HAND_SIZE
        return 100 if state.phase == "over" else int(100 * done)

    def show(self, state: State, seat: Seat | None) -> Json:
        sides = [
            {**scoring.contract_of(state, side)._asdict(), "bags": bags_in(state.totals[side])}
            for side in (0, 1)
        ]
        return {**super().show(state, seat), "sides": sides, "spades_broken": _are_broken(state)}

    def bid_line(self, seat: Seat, bid: int) -> Message:
        if bid == NIL:
            return say("%(player)s bids nil.", player=Player(seat))
        return super().bid_line(seat, bid)

    def round_lines(self, state: State) -> Sequence[Message]:
        (bids, tricks, points), lines = state.rounds[-1], []
        for seat in (seat for seat, bid in enumerate(bids) if bid == NIL):
            failed = say("The nil of %(player)s fails.", player=Player(seat))
            made = say("The nil of %(player)s is made.", player=Player(seat))
            lines.append(failed if tricks[seat] else made)
        for side in (0, 1):
            pair, total = [Player(side), Player(partner_of(side))], state.totals[side]
            if bags_in(total) < bags_in(total - points[side]):
                lines.append(say("A tenth bag costs %(pair)s 100 points.", pair=pair))
            lines.append(
                say(
                    "%(pair)s score %(points)s, and have %(total)s.",
                    pair=pair,
                    points=points[side],
                    total=total,
                )
            )
        return lines

    def describe(self, state: State, seat: Seat, move: Move) -> Sequence[Message]:
        is_nil = move.get("tricks") == NIL
        return [say("Bid nil.")] if is_nil else super().describe(state, seat, move)

    def quick_bid(self, state: State, seat: Seat) -> float:
        return computer.bid(state, seat)

    def need(self, state: State, seat: Seat) -> float:
        return computer.need(state, seat)

    def quick_card(self, state: State, seat: Seat, playable: Cards) -> Card:
        return computer.card(state, seat, playable)

    def candidates(self, state: State, seat: Seat) -> Sequence[Move]:
        """Any weak hand is tried as a nil."""
        is_weak = state.phase == "bid" and 1.5 < self.quick_bid(state, seat) < 2.5
        return [*super().candidates(state, seat), *[{"type": "bid", "tricks": NIL}] * is_weak]

    def misfit(self, bid: int, quick_bid: float) -> float:
        return super().misfit(bid, quick_bid) + 2 * (bid == NIL != quick_bid)

    def prospects(self, state: State) -> tuple[Sequence[float], float]:
        rounds = max(1, (int(state.option("limit")) - max(state.totals)) / USUAL_GAIN)
        bag = BAG_COST * min(1, rounds / 4)
        return [total - bag * bags_in(total) for total in state.totals], rounds


def _are_broken(state: State) -> bool:
    return bool(state.shown & SUIT_BITS[SPADES])


def _nearness_of_the_end(state: State, totals: Sequence[int]) -> float:
    """1 or more once a side has reached the limit, or fallen to the losing score."""
    return max(max(totals) / int(state.option("limit")), min(totals) / LOSING_SCORE)
