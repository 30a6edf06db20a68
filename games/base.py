"""The short way to write a game: give `about` and six methods, and inherit the rest."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from random import Random
from typing import Any, ClassVar, Generic, cast

from games.claims import check_final
from games.contract import (
    About,
    BadRecord,
    Completes,
    IllegalMove,
    Json,
    Move,
    Result,
    Seat,
    State,
    Step,
    ranks_of,
)
from games.messages import Message, Player, say, written_out
from games.optional import optional_movers, options_in, set_up, venue_in
from games.search import tree_search
from games.shuffle import roll

# What a record writes beside the fields of a move.
_RECORD_FIELDS = ("seat", "illegal", "after")


class BaseGame(ABC, Generic[State]):
    """Fits `games.contract.Game`. Any method may be overridden: see docs/game-reference.md."""

    about: About
    # The keys that a move can have. With them, other keys are ignored; without, they are refused.
    move_fields: ClassVar[tuple[str, ...] | None] = None

    @abstractmethod
    def setup(self, players: int, seed: str) -> State:
        """The opening position. All chance comes from the seed, through `games.shuffle`."""

    @abstractmethod
    def to_move(self, state: State) -> Sequence[Seat]:
        """The seats that must act now. Empty once the game is over, and only then."""

    @abstractmethod
    def moves(self, state: State, seat: Seat) -> Sequence[Move]:
        """What a seat may do. It is asked only for a seat that must act, or may."""

    @abstractmethod
    def play(self, state: State, seat: Seat, move: Move) -> State:
        """The position after a move, which is always what `legal_form` gave."""

    @abstractmethod
    def show(self, state: State, seat: Seat | None) -> Json:
        """All that this seat may know, and no more. A spectator has no seat."""

    @abstractmethod
    def scores(self, state: State) -> Sequence[int]:
        """By seat: the scores at the end, or as they would be if the game were scored now."""

    def narrate(self, before: State, seat: Seat, move: Move, after: State) -> Sequence[Message]:
        """The move's lines in the log, which everyone reads unless they are `only_for` some."""
        if self.about.has_secrets:
            return [say("%(player)s makes a move.", player=Player(seat))]
        return [say("%(player)s plays: %(move)s.", player=Player(seat), move=written_out(move))]

    def legal_moves(self, state: State, seat: Seat) -> Sequence[Move]:
        can_move = seat in self.to_move(state) or seat in optional_movers(self, state)
        return list(self.moves(state, seat)) if can_move else []

    def apply(self, state: State, seat: Seat, move: Move) -> Step[State]:
        if not (due := self.to_move(state)) or seat not in optional_movers(self, state):
            require_turn(due, seat)
        asked = self.tidy(move)
        made = self.legal_form(state, seat, asked)
        if made is None:
            raise IllegalMove(self.refusal(state, seat, asked))
        after = self.play(state, seat, made)
        return Step(after, list(self.narrate(state, seat, made, after)), Completes.TURN)

    def legal_form(self, state: State, seat: Seat, move: Move) -> Move | None:
        """The move if it is legal. A game that cannot list all its moves checks them here."""
        listed = list(self.moves(state, seat))
        likeliest_first = [*(each for each in listed if each == move), *listed]
        return next((each for each in likeliest_first if _same(each, move)), None)

    def refusal(self, state: State, seat: Seat, move: Move) -> Message:
        """Why a move is not one of `moves`. Its fields may hold anything that JSON can."""
        return say("That move is not allowed now.")

    def tidy(self, move: Move) -> Move:
        if self.move_fields is None:
            return {key: value for key, value in move.items() if key not in _RECORD_FIELDS}
        return {key: move[key] for key in self.move_fields if key in move}

    def view(self, state: State, seat: Seat | None) -> Json:
        """What `show` gives, with what the default computer player needs."""
        view = {
            **self.show(state, seat),
            "legal_moves": [] if seat is None else self.legal_moves(state, seat),
        }
        if self.can_be_searched:
            view["_state"] = self.pack(state)
        return cast(Json, json.loads(json.dumps(view)))  # tuples become lists

    @property
    def can_be_searched(self) -> bool:
        return not self.about.has_chance and not self.about.has_secrets

    def pack(self, state: State) -> Any:
        """A state as JSON. This suits fields of numbers, strings, None, and tuples of them."""
        if is_dataclass(state):
            return [getattr(state, field.name) for field in fields(state)]
        return state

    def unpack(self, packed: Any) -> State:
        """The opposite of `pack`."""
        values, kind = _with_tuples(packed), type(set_up(self, self.about.usual_players, ""))
        has_fields = is_dataclass(kind) or hasattr(kind, "_fields")
        return cast(State, kind(*values) if has_fields else values)

    def computer_move(self, view: Json, seat: Seat, rng: Random) -> Move:
        """Searches a game with no chance and nothing hidden, and plays at random in any other."""
        if self.can_be_searched:
            return tree_search.best_move(self, self.unpack(view["_state"]), seat, rng)
        return cast(Move, rng.choice(view["legal_moves"]))

    def neutral_move(self, state: State, seat: Seat) -> Move:
        """What the seat sees picks a move, with no regard to whether it is good."""
        moves = self.legal_moves(state, seat)
        return moves[roll(json.dumps(self.view(state, seat)), "neutral", len(moves)) - 1]

    def progress(self, state: State) -> int:
        return 0 if self.to_move(state) else 100

    def result(self, state: State) -> Result:
        scores = tuple(self.scores(state))
        return Result(
            ranks_of(scores if self.about.more_is_better else [-s for s in scores]), scores
        )

    def breakdown(self, state: State) -> Sequence[tuple[Message, Sequence[int]]]:
        return [(self.about.score_label, self.scores(state))]

    def to_record(self, opening: State, moves: Sequence[tuple[Seat, Move]]) -> Json:
        """The platform adds `seed`, `options` and `venue`, from which `from_record` sets up."""
        state = opening
        for seat, move in moves:
            state = self.apply(state, seat, move).state
        scores = list(self.scores(state))
        return {
            **self.deal_fields(opening, state),
            "players": len(scores),
            "actions": [{"seat": seat, **move} for seat, move in moves],
            **({} if self.to_move(state) else {"final": {"scores": scores}}),
        }

    def deal_fields(self, opening: State, last: State) -> Json:
        """What a record says of the game's chance, such as its decks or its dice."""
        return {}

    def from_record(self, record: Json) -> State:
        allowed, seed = self.about.players, record.get("seed")
        players = record.get("players", allowed[0] if len(allowed) == 1 else None)
        if type(players) is not int or players not in allowed:
            raise BadRecord(f"`players` must be a whole number from {allowed[0]} to {allowed[-1]}.")
        if seed is None and not self.about.has_chance:
            seed = ""
        if not isinstance(seed, str) or not seed.isprintable():
            raise BadRecord("`seed` must be a string of printable characters.")
        options = options_in(record, self.about.options)
        return cast(State, set_up(self, players, seed, options, venue_in(record)))

    def check_action(self, state: State, action: Json) -> None:
        """An action claims nothing."""

    def check_ending(self, state: State, record: Json) -> None:
        check_final(record, not self.to_move(state), "scores", self.scores(state))


def require_turn(due: Sequence[Seat], seat: Seat) -> None:
    """For a game with an `apply` of its own. `due` is what `to_move` gives."""
    if not due:
        raise IllegalMove(say("The game is over."))
    if seat not in due:
        raise IllegalMove(say("It is for %(player)s to move.", player=[Player(s) for s in due]))


def _same(listed: Any, sent: Any) -> bool:
    """Equal as JSON: a tuple matches a list, and 1 does not match true."""
    if isinstance(listed, dict):
        if not isinstance(sent, dict) or listed.keys() != sent.keys():
            return False
        return all(_same(value, sent[key]) for key, value in listed.items())
    if isinstance(listed, list | tuple):
        is_list = isinstance(sent, list | tuple)
        return is_list and len(listed) == len(sent) and all(map(_same, listed, sent))
    return isinstance(listed, bool) == isinstance(sent, bool) and bool(listed == sent)


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list | tuple) else value
