"""The seeded games that the checks look at."""

import reprlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import count
from random import Random
from time import process_time
from typing import Any, NamedTuple, TypeAlias, cast

from games.abilities import abilities_of
from games.contract import AnyGame, HasUnlistedMoves, IllegalMove, Move, Seat
from games.messages import Message
from games.optional import known_to, optional_movers, set_up
from games.options import Options, without_defaults

LONGEST_GAME = 5000  # moves
COMPUTER_SECONDS = 20  # in one game; a slow computer player then plays on at random
MOST_VIEWERS = 4
SHARE_NOT_OWED = 0.15  # of the moves, where the game allows such

Chooser: TypeAlias = Callable[[AnyGame, Any, Seat, Random], Move]
Turn: TypeAlias = tuple[Any, Seat, Move]  # a state, and the move that was made in it

_brief = reprlib.Repr()
_brief.maxlist = _brief.maxtuple = _brief.maxdict = 12
_brief.maxother = 300
short = _brief.repr


class Broken(Exception):
    """The game does not do what a check asks."""


class NotApplicable(Exception):
    """A check could not be made, for the reason given."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Broken(fault)


class Played(NamedTuple):
    seed: str
    states: list[Any]
    moves: list[tuple[Seat, Move]]

    @property
    def steps(self) -> list[Turn]:
        return [(state, *move) for state, move in zip(self.states, self.moves, strict=False)]


def at_random(game: AnyGame, state: Any, seat: Seat, rng: Random) -> Move:
    listed = game.legal_moves(state, seat)
    require(listed, f"`to_move` names seat {seat}, but it has no legal move.")
    if abilities_of(game).has_unlisted_moves:
        return cast(HasUnlistedMoves[Any], game).sample_move(state, seat, rng)
    return rng.choice(listed)


def computer(game: AnyGame, state: Any, seat: Seat, rng: Random) -> Move:
    return game.computer_move(known_to(game, state, seat), seat, rng)


def zombie(game: AnyGame, state: Any, seat: Seat, rng: Random) -> Move:
    return game.neutral_move(state, seat)


def refusal(game: AnyGame, state: Any, seat: Seat, move: Move) -> Message | None:
    try:
        game.apply(state, seat, move)
    except IllegalMove as illegal:
        return illegal.reason
    return None


class Trial:
    """One game under one choice of options."""

    def __init__(self, game: AnyGame, options: Options) -> None:
        self.game, self.options = game, options
        self._where: tuple[int, Any] | None = None
        self._looks = count()

    @property
    def at(self) -> str:
        """The position that was last looked at, for the report of a failure."""
        if self._where is None:
            return ""
        return f"\nAfter {self._where[0]} moves, in the state {short(self._where[1])}"

    def forget_position(self) -> None:
        self._where = None

    def play(self, seed: str, players: Sequence[Chooser]) -> Played:
        game, rng = self.game, Random(seed)
        stop_thinking_at = process_time() + COMPUTER_SECONDS
        played = Played(seed, [set_up(game, len(players), seed, self.options)], [])
        while due := game.to_move(state := played.states[-1]):
            self._where = len(played.moves), state
            require(len(played.moves) < LONGEST_GAME, f"No end came in {LONGEST_GAME} moves.")
            seat = rng.choice(due)
            choose = players[seat]
            willing = [s for s in optional_movers(game, state) if players[s] is at_random]
            if willing and rng.random() < SHARE_NOT_OWED:
                seat, choose = rng.choice(willing), at_random
            if choose is computer and process_time() > stop_thinking_at:
                choose = at_random
            move = choose(game, state, seat, rng)
            try:
                played.states.append(game.apply(state, seat, move).state)
            except IllegalMove as illegal:
                source = _SOURCES[choose]
                raise Broken(
                    f"`{source}` gave {short(move)}, and it is refused: {illegal}"
                ) from None
            played.moves.append((seat, move))
        return played

    @cached_property
    def sizes(self) -> list[int]:
        """With the default options, every small size and some large. With others, the likeliest."""
        about = self.game.about
        if without_defaults(about.options, self.options):
            return sorted({about.players[0], about.usual_players})
        sizes = [size for size in about.players if size <= 8 or size % 4 == 0]
        return [*dict.fromkeys([about.players[0], *sizes, about.players[-1]]), about.usual_players]

    @cached_property
    def samples(self) -> list[Played]:
        """Whole games, with random and computer players side by side."""
        rival = computer if self.game.about.has_computer_player else at_random
        players = [at_random, rival, at_random, rival, at_random, zombie]
        return [
            self.play(f"conformance-{number}", [players[seat % 6] for seat in range(size)])
            for number, size in enumerate(self.sizes)
        ]

    def turns(self, most: int) -> Iterator[Turn]:
        """About so many moves of each game, evenly spread, and the first of each type."""
        for played in self.samples:
            every, seen = len(played.moves) // most + 1, set()
            for index, (state, seat, move) in enumerate(played.steps):
                if index % every == 0 or str(move.get("type")) not in seen:
                    seen.add(str(move.get("type")))
                    self._where = index, state
                    yield state, seat, move

    def states(self, most: int) -> Iterator[Any]:
        """The states of those moves, and the last of each game."""
        yield from (state for state, _, _ in self.turns(most))
        for played in self.samples:
            self._where = len(played.moves), played.states[-1]
            yield played.states[-1]

    def seats(self, state: Any) -> range:
        return range(len(self.game.result(state).scores))

    def viewers(self, state: Any, *also: Seat) -> list[Seat | None]:
        """A spectator and every seat. At a large table the seats take turns, a few at a time."""
        seats = self.seats(state)
        if len(seats) <= MOST_VIEWERS + 2:
            return [None, *seats]
        some = (next(self._looks) % len(seats) for _ in range(MOST_VIEWERS))
        return [None, *dict.fromkeys([*also, *self.game.to_move(state)[:1], *some])]


_SOURCES: dict[Chooser, str] = {
    at_random: "legal_moves",
    computer: "computer_move",
    zombie: "neutral_move",
}
