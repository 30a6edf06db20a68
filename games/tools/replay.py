"""`fairtable replay GAME FILE`: play records through the rules, with no database."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, cast

from games.abilities import abilities_of
from games.contract import AnyGame, BadRecord, IllegalMove, Json, ReadsNotation
from games.optional import options_in, set_up, venue_in
from games.options import Options
from games.shuffle import seed_hash
from games.tools import record_file
from games.tools.registry import GAMES, rules

ALL_OK, SOME_NOT_OK, CANNOT_READ = 0, 1, 2


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="fairtable replay",
        description="Replay game records, and print a line of JSON for each.",
    )
    parser.add_argument("game", type=str.lower, choices=list(GAMES))
    parser.add_argument("file", help="one record or written game a line; - reads standard input")
    args = parser.parse_args(argv)
    try:
        entries = entries_of(GAMES[args.game], args.file)
    except (OSError, BadRecord) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        print(f"Cannot replay {args.file}: {reason}", file=sys.stderr)
        return CANNOT_READ
    return print_each(GAMES[args.game], entries, _verdict_on)


def print_each(
    game: AnyGame, entries: Iterable[tuple[int, str]], answer_to: Callable[[AnyGame, str], Json]
) -> int:
    """A line of JSON for each record, in which an `error` names its line. Gives the exit status."""
    status = ALL_OK
    try:
        for line, entry in entries:
            answer = answer_to(game, entry)
            if "error" in answer:
                answer |= {"line": line, "error": f"Line {line}: {answer['error']}"}
                status = SOME_NOT_OK
            print(json.dumps(answer), flush=True)
    except BrokenPipeError:  # the reader has seen enough; Python would flush again on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return SOME_NOT_OK
    return status


def entries_of(game: AnyGame, path: str) -> list[tuple[int, str]]:
    """The text of each record in a file, with its line. Raises OSError or BadRecord."""
    entries = record_file.entries(_read(path))
    if abilities_of(game).reads_notation:
        entries = record_file.with_numbered_lines_joined(entries)
    if not entries:
        raise BadRecord("It holds no records.")
    return entries


def replay(game: AnyGame, record: Json) -> Json:
    """The verdict on one record. `action` is null when the fault lies outside the actions."""
    return follow(game, record)[0]


def follow(game: AnyGame, record: Json) -> tuple[Json, AnyGame, list[Any]]:
    """The verdict, the version of the rules that the record names, and its positions."""
    name, index, states = None, None, []
    try:
        name = _id(record)
        game = _version_for(record, game)
        options = options_in(record, game.about.options)
        states.append(state := game.from_record(record))
        _check_seed(game, record, state, options)
        for index, action in enumerate(_list(record.get("actions"), "actions")):  # noqa: B007
            states.append(state := _play(game, state, action))
        index = None
        game.check_ending(state, record)
    except (BadRecord, IllegalMove) as error:
        return {"id": name, "ok": False, "action": index, "error": str(error)}, game, states
    scores = list(game.result(state).scores)
    verdict = {"id": name, "ok": True, "finished": not game.to_move(state), "scores": scores}
    return verdict, game, states


def record_in(game: AnyGame, entry: str) -> Json:
    """From JSON, or from the game's own notation if it has one."""
    if record_file.is_written_game(entry) and abilities_of(game).reads_notation:
        record_file.require_readable(entry)
        return cast(ReadsNotation, game).from_notation(entry)
    return record_file.parse(entry)


def _read(path: str) -> str:
    if path == "-":
        return record_file.read_text(sys.stdin.buffer)
    with Path(path).open("rb") as file:
        return record_file.read_text(file)


def _verdict_on(game: AnyGame, entry: str) -> Json:
    try:
        return replay(game, record_in(game, entry))
    except BadRecord as error:
        return {"id": None, "ok": False, "action": None, "error": str(error)}


def _id(record: Json) -> str | int | None:
    name = record.get("id")
    if name is not None and not isinstance(name, str | int):
        raise BadRecord("`id` must be a string or a whole number.")
    return name


def _version_for(record: Json, game: AnyGame) -> AnyGame:
    key, version = game.about.key, record.get("rules_version")
    if record.get("game") not in (None, key):
        raise BadRecord(f"The record's `game` is not {key}.")
    if version in (None, game.about.rules_version):
        return game
    try:
        return rules(key, version)
    except (KeyError, TypeError):
        raise BadRecord("This release does not have the record's `rules_version`.") from None


def _check_seed(game: AnyGame, record: Json, opening: Any, options: Options) -> None:
    """The seed must be the one promised at the start, and must give the deal that was played."""
    if (seed := record.get("seed")) is None:
        return
    if not isinstance(seed, str) or not seed.isprintable():
        raise BadRecord("`seed` must be a string of printable characters.")
    if record.get("seed_hash") not in (None, seed_hash(seed)):
        raise BadRecord("`seed_hash` is not the SHA-256 of `seed`.")
    if set_up(game, len(game.result(opening).scores), seed, options, venue_in(record)) != opening:
        raise BadRecord("`seed` does not give the deal in this record.")


def _list(value: object, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise BadRecord(f"`{name}` must be a list.")
    return value


def _play(game: AnyGame, state: Any, action: object) -> Any:
    if not isinstance(action, dict):
        raise BadRecord("An action must be an object.")
    for index, attempt in enumerate(_list(action.get("illegal") or [], "illegal")):
        if not isinstance(attempt, dict):
            raise BadRecord(f"`illegal[{index}]` must be an object.")
        try:
            _apply(game, state, attempt)
        except IllegalMove:
            continue
        raise BadRecord(f"The rules accept `illegal[{index}]`, which the record says they refuse.")
    state = _apply(game, state, action)
    game.check_action(state, action)
    return state


def _apply(game: AnyGame, state: Any, action: Json) -> Any:
    if type(seat := action.get("seat")) is not int:
        raise BadRecord("`seat` must be a whole number.")
    return game.apply(state, seat, action).state
