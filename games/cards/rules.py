"""The course of a game of tricks: deal, bid, play, score, and deal again."""

from abc import abstractmethod
from collections.abc import Sequence
from operator import add
from typing import ClassVar

from games.base import BaseGame
from games.cards import state as position
from games.cards import tricks
from games.cards.deck import (
    CARD_BY_LABEL,
    LABELS,
    SUIT_NAMES,
    Cards,
    hands_from,
    labels,
    name,
    read_card,
    read_decks,
    require_held,
    shuffled_decks,
    suit,
    write_decks,
)
from games.cards.state import Round, State
from games.cards.tricks import Trick
from games.contract import BadRecord, IllegalMove, Json, Move, Seat
from games.immutable import put
from games.messages import Message, Player, say, say_count
from games.optional import options_field, options_in
from games.options import Options, complete


class TrickRules(BaseGame[State]):
    """In round R, seat R modulo the number of players bids first and leads."""

    trumps: ClassVar[int | None] = None  # a suit, for every round
    turns_up_trumps: ClassVar[bool] = False  # the card after the last hand names them

    # What a game says for itself.

    @abstractmethod
    def hand_sizes(self, options: Options) -> Sequence[int]:
        """One for each round that the game could last."""

    def bids(self, state: State, seat: Seat) -> Sequence[int]:
        """What the seat may bid, once each round. With none, the game has no bidding."""
        return ()

    def why_not_bid(self, state: State, seat: Seat, bid: int) -> Message:
        return say("That bid is not allowed now.")

    def leads(self, state: State, hand: Cards) -> Cards:
        """The cards that may be led."""
        return hand

    def why_not_lead(self, state: State) -> Message:
        return say("That card cannot be led now.")

    def points(self, state: State) -> Sequence[int]:
        """By seat, for the round whose last trick has just been taken."""
        return state.taken

    def ends_early(self, state: State) -> bool:
        """Asked after each round has been scored."""
        return False

    def bid_line(self, seat: Seat, bid: int) -> Message:
        return say("%(player)s bids %(count)s.", player=Player(seat), count=bid)

    def round_lines(self, state: State) -> Sequence[Message]:
        """For the log, once `state.rounds[-1]` has been scored."""
        return [tricks.standings(len(state.rounds), state.totals)]

    # The rest follows from that.

    def setup(self, players: int, seed: str, options: Options | None = None) -> State:
        chosen = complete(self.about.options, options)
        decks = shuffled_decks(seed, len(self.hand_sizes(chosen)))
        return self.deal(State(decks, tuple(chosen.items()), (0,) * players))

    def deal(self, state: State) -> State:
        number, players = len(state.rounds), state.players
        deck, size = state.decks[number], self.hand_sizes(dict(state.options))[number]
        turned_up = deck[players * size] if self.turns_up_trumps and deck else None
        trumps = self.trumps if turned_up is None else suit(turned_up)
        state = state._replace(
            phase="bid",
            hands=hands_from(deck, players, size),
            turned_up=turned_up,
            bids=(None,) * players,
            trick=Trick(number % players, (), players, trumps),
            tricks=(),
            taken=(0,) * players,
            shown=0 if turned_up is None else 1 << turned_up,
            lacks=(0,) * players,
        )
        return state if self.bids(state, state.trick.leader) else state._replace(phase="play")

    def to_move(self, state: State) -> Sequence[Seat]:
        if state.phase == "bid":
            return ((state.trick.leader - state.bids.count(None)) % state.players,)
        return (state.trick.next_seat,) if state.phase == "play" else ()

    def playable(self, state: State, seat: Seat) -> Cards:
        hand = state.hands[seat]
        if state.trick.cards:
            return state.trick.following(hand) or hand
        return self.leads(state, hand)

    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if state.phase == "bid" and state.hands[seat]:
            return [{"type": "bid", "tricks": bid} for bid in self.bids(state, seat)]
        return [{"type": "play", "card": LABELS[card]} for card in self.playable(state, seat)]

    def forced_move(self, state: State, seat: Seat) -> Move | None:
        """The last card. Any other would show how few of a suit the seat holds."""
        is_last = state.phase == "play" and len(state.hands[seat]) == 1
        return self.moves(state, seat)[0] if is_last else None

    def play(self, state: State, seat: Seat, move: Move) -> State:
        if state.phase == "bid":
            bids = put(state.bids, seat, move["tricks"])
            return state._replace(bids=bids, phase="bid" if None in bids else "play")
        state = state.after_card(CARD_BY_LABEL[move["card"]])
        return state if any(state.hands) else self._score(state)

    def _score(self, state: State) -> State:
        points = tuple(self.points(state))
        rounds = (*state.rounds, Round(state.bids, state.taken, points))
        state = state._replace(rounds=rounds, totals=tuple(map(add, state.totals, points)))
        is_over = len(rounds) == len(state.decks) or self.ends_early(state)
        return state._replace(phase="over") if is_over else self.deal(state)

    def tidy(self, move: Move) -> Move:
        if move.get("type") == "bid":
            return {"type": "bid", "tricks": move.get("tricks")}
        card = move.get("card")
        return {
            "type": move.get("type"),
            "card": card.strip().upper() if isinstance(card, str) else card,
        }

    def refusal(self, state: State, seat: Seat, move: Move) -> Message:
        if not state.hands[seat]:
            return say("The record has no deck for round %(n)s.", n=len(state.rounds) + 1)
        if state.phase == "bid":
            if move["type"] != "bid":
                return say("You must bid now.")
            if type(bid := move["tricks"]) is int and 0 <= bid <= state.hand_size:
                return self.why_not_bid(state, seat, bid)
            return say("A bid is a whole number from 0 to %(most)s.", most=state.hand_size)
        if move["type"] != "play":
            return say("You must play a card now.")
        try:
            require_held(read_card(move["card"]), state.hands[seat])
        except IllegalMove as illegal:
            return illegal.reason
        return tricks.must_follow(state.trick) if state.trick.cards else self.why_not_lead(state)

    def narrate(self, before: State, seat: Seat, move: Move, after: State) -> Sequence[Message]:
        if before.phase == "bid":
            return [self.bid_line(seat, move["tricks"])]
        trick = before.trick.with_card(CARD_BY_LABEL[move["card"]])
        lines = [tricks.plays(seat, trick.cards[-1])]
        if trick.is_complete:
            lines.append(tricks.takes(trick))
        if len(after.rounds) > len(before.rounds):
            lines += self.round_lines(after)
            if after.phase != "over" and after.turned_up is not None:
                lines.append(_new_deal(after.hand_size, after.turned_up))
        return lines

    def show(self, state: State, seat: Seat | None) -> Json:
        view, due = position.view(state, seat), self.to_move(state)
        if seat is not None:
            is_playing = seat in due and state.phase == "play"
            view["hand"]["playable"] = labels(self.playable(state, seat)) if is_playing else []
            view["hand"]["bids"] = (
                [*self.bids(state, seat)] if seat in due and not is_playing else []
            )
        forced = self.forced_move(state, seat) if seat is not None and seat in due else None
        return {**view, "to_move": list(due), "forced": forced}

    def view(self, state: State, seat: Seat | None) -> Json:
        return self.show(state, seat)

    def scores(self, state: State) -> Sequence[int]:
        return state.totals

    def breakdown(self, state: State) -> Sequence[tuple[Message, Sequence[int]]]:
        numbered = enumerate(state.rounds, start=1)
        return [(say("Round %(n)s", n=n), each.points) for n, each in numbered]

    def progress(self, state: State) -> int:
        if state.phase == "over":
            return 100
        sizes = self.hand_sizes(dict(state.options))
        return 100 * (sum(sizes[: len(state.rounds)]) + len(state.tricks)) // sum(sizes)

    def deal_fields(self, opening: State, last: State) -> Json:
        return {**options_field(dict(opening.options)), "decks": write_decks(opening.decks)}

    def from_record(self, record: Json) -> State:
        """A record needs only the decks that were played. Its seed, if any, gives the others."""
        seed, written = record.get("seed"), record.get("decks")
        opening = super().from_record({**record, "seed": "" if seed is None else seed})
        if written is None and seed is not None:
            return opening
        most = len(self.hand_sizes(options_in(record, self.about.options)))
        if not isinstance(written, list) or not 0 < len(written) <= most:
            raise BadRecord(f"`decks` must list from 1 to {most} decks, one for each round.")
        rest = tuple(() if seed is None else deck for deck in opening.decks[len(written) :])
        return self.deal(opening._replace(decks=read_decks(written) + rest))


def _new_deal(size: int, turned_up: int) -> Message:
    return say_count(
        "Everyone is dealt %(count)s card, and %(card)s makes %(suit)s trumps.",
        "Everyone is dealt %(count)s cards, and %(card)s makes %(suit)s trumps.",
        size,
        card=name(turned_up),
        suit=SUIT_NAMES[suit(turned_up)],
    )
