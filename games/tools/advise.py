"""`fairtable advise GAME FILE`: what a computer player would do next, with no database."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from games import levels
from games.contract import AnyGame, BadRecord, Json
from games.levels import Effort, Level, has_levels
from games.tools import record_file, replay
from games.tools.registry import GAMES
from games.tools.replay import CANNOT_READ

MOST_SECONDS = 600


def main(argv: Sequence[str]) -> int:
    args = _parser().parse_args(argv)
    game = GAMES[args.game]
    try:
        entries = _arriving() if args.file == "-" else replay.entries_of(game, args.file)
    except (OSError, BadRecord) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        print(f"Cannot read {args.file}: {reason}", file=sys.stderr)
        return CANNOT_READ
    if args.level == Level.STRONG and has_levels(game):
        _prepare(game)
    return replay.print_each(game, entries, partial(_answer, args=args))


def _prepare(game: AnyGame) -> None:
    """First, so that compiling is not taken from the time to think."""
    if levels.can_search(game):
        levels.expert_of(game).prepare()
    else:
        print("Numba is not installed, so `strong` plays without searching.", file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fairtable advise",
        description="For each record of an unfinished game, print a computer player's next move.",
    )
    parser.add_argument("game", type=str.lower, choices=list(GAMES))
    parser.add_argument("file", help="one record a line; - answers each line of standard input")
    parser.add_argument("--level", type=str.lower, choices=[*map(str, Level)], default="strong")
    parser.add_argument("--seconds", type=_seconds, default=1, help="to think (default 1)")
    parser.add_argument("--seed", type=int, help="do a fixed amount of work, so answers repeat")
    return parser


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= MOST_SECONDS:
        raise argparse.ArgumentTypeError(f"must be a number above 0, and at most {MOST_SECONDS}")
    return seconds


def _arriving() -> Iterator[tuple[int, str]]:
    """Each line as it comes. One that is too long is cut where it is sure to be refused."""
    longest, number = 4 * record_file.MAX_RECORD_CHARS + 4, 0
    while data := sys.stdin.buffer.readline(longest):
        rest, number = data, number + 1
        while len(rest) == longest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(longest)
        for _, entry in record_file.entries(data.decode(errors="replace")):
            yield number, entry


def _answer(game: AnyGame, entry: str, args: argparse.Namespace) -> Json:
    try:
        verdict, game, states = replay.follow(game, replay.record_in(game, entry))
    except BadRecord as error:
        return {"id": None, "error": str(error)}
    if not verdict["ok"]:
        return {name: verdict[name] for name in ("id", "action", "error")}
    if verdict["finished"]:
        return {"id": verdict["id"], "error": "The game is over, so nobody has a move to make."}
    seat = game.to_move(states[-1])[0]
    if not game.legal_moves(states[-1], seat):
        return {"id": verdict["id"], "error": "The record lacks the deal for the next move."}
    effort = Effort.within(args.seconds) if args.seed is None else Effort(args.seconds)
    move = levels.choose(game, Level(args.level), states, seat, effort, Random(args.seed))
    return {"id": verdict["id"], "seat": seat, "move": game.tidy(move)}
