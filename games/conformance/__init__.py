"""The conformance suite: what the platform relies on in a game. `fairtable checkgame` runs it.

In a game's own tests, `assert not failures(MyGame())` runs it too.
"""

import inspect
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from games.conformance import groups, moves, records, scores, secrets
from games.conformance.trial import Broken, NotApplicable, Trial
from games.contract import AnyGame
from games.options import Options, Value, combinations, complete, without_defaults

MOST_COMBINATIONS = 64  # beyond this, each option is changed alone, and then all of them at once

Check = Callable[[Trial], None]
CHECKS: tuple[Check, ...] = (
    *moves.CHECKS,
    *secrets.CHECKS,
    *scores.CHECKS,
    *groups.CHECKS,
    *records.CHECKS,
)


@dataclass(frozen=True)
class Outcome:
    check: Check
    options: Options  # those that differ from the defaults
    failure: str | None = None
    skipped: str | None = None

    @property
    def title(self) -> str:
        return self.check.__name__.replace("_", " ").capitalize()

    @property
    def explanation(self) -> str:
        """Why the platform needs this, and what usually mends it."""
        return " ".join((inspect.getdoc(self.check) or "").split())

    def __repr__(self) -> str:
        where = f" (with the options {dict(self.options)})" if self.options else ""
        return f"{self.title}{where}: {self.failure or self.skipped or 'ok'} {self.explanation}"


def failures(game: AnyGame) -> list[Outcome]:
    return [each for options in ways_to_play(game) for each in run(game, options) if each.failure]


def ways_to_play(game: AnyGame) -> list[dict[str, Value]]:
    declared = game.about.options
    every = list(islice(combinations(declared), MOST_COMBINATIONS + 1))
    if len(every) <= MOST_COMBINATIONS:
        return every
    changes = [{option.key: value} for option in declared for value in option.values[1:]]
    at_once = {option.key: option.values[-1] for option in declared}
    return [complete(declared, chosen) for chosen in [{}, *changes, at_once]]


def run(game: AnyGame, options: Options) -> Iterator[Outcome]:
    """Every check, on one way to play. If no game can be played through, only that is said."""
    trial, changed = Trial(game, options), without_defaults(game.about.options, options)
    for check in CHECKS:
        outcome = _outcome(check, trial, changed)
        yield outcome
        if outcome.failure and check is CHECKS[0]:
            return


def _outcome(check: Check, trial: Trial, changed: Options) -> Outcome:
    trial.forget_position()
    try:
        check(trial)
    except NotApplicable as reason:
        return Outcome(check, changed, skipped=str(reason))
    except Broken as fault:
        return Outcome(check, changed, failure=f"{fault}{trial.at}")
    except Exception as error:
        return Outcome(check, changed, failure=f"{_raised(error)}{trial.at}")
    return Outcome(check, changed)


def _raised(error: Exception) -> str:
    """The error, with the last line that ran in the game's own code."""
    suite = Path(__file__).parent
    frames = traceback.extract_tb(error.__traceback__)
    shared = (suite, suite.parent)
    own = [frame for frame in frames if Path(frame.filename).parent not in shared]
    own = [frame for frame in own if Path(frame.filename).parent.name != "json"] or frames
    said = "".join(traceback.format_exception_only(error)).strip()[:600]
    return f"{said}\nIn {own[-1].name}, at {own[-1].filename}:{own[-1].lineno}: {own[-1].line}"
