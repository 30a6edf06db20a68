"""Calling the parts of the contract that a game may leave out.

A game written against the first contract has none of them, so the platform and the computer
players go through these functions and never call the methods themselves.
"""

from typing import Any, cast

from games.contract import AnyGame, BadRecord, HasOptions, Json, Seat
from games.options import BadOptions, Option, Options, Value, complete


def set_up(game: AnyGame, players: int, seed: str, options: Options | None = None) -> Any:
    """The opening position. Options that are left out take their defaults."""
    chosen = complete(game.about.options, options)
    if not chosen:
        return game.setup(players, seed)
    return cast(HasOptions[Any], game).setup(players, seed, chosen)


def known_to(game: AnyGame, state: Any, seat: Seat | None) -> Json:
    """What a computer player is given: its view, with all that it has seen and may remember."""
    view: Json = getattr(game, "recall", game.view)(state, seat)
    return view


def turn_number(game: AnyGame, state: Any) -> int | None:
    """What `Details.until` is compared with. None for a game whose log keeps nothing back."""
    count = getattr(game, "turn_number", None)
    return None if count is None else int(count(state))


def options_in(record: Json, declared: tuple[Option, ...]) -> dict[str, Value]:
    """The options of a record. One that has none was played with the defaults."""
    try:
        return complete(declared, record.get("options"))
    except BadOptions as error:
        raise BadRecord(f"`options`: {error.reason}") from None


def options_field(options: Options) -> Json:
    """The `options` of a record, which are left out when there are none."""
    return {"options": dict(options)} if options else {}
