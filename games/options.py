"""House rules: the choices that a game offers when a table opens."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

from games.messages import Message, say

Value: TypeAlias = str | int | bool
Options: TypeAlias = Mapping[str, Value]  # what a table chose, by each option's key

_LONGEST_QUOTED_KEY = 40


class BadOptions(Exception):
    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Choice:
    value: Value
    label: Message  # a table's card shows it alone, so write "Hidden cash" and not "Hidden"


@dataclass(frozen=True, slots=True)
class Option:
    key: str
    label: Message
    explanation: Message
    choices: tuple[Choice, ...]  # the default is first, and must stay first

    @property
    def default(self) -> Value:
        return self.choices[0].value

    @property
    def values(self) -> list[Value]:
        return [choice.value for choice in self.choices]

    def choice(self, value: object) -> Choice | None:
        # The types are compared too, because Python takes 1 and True for equal.
        same = (c for c in self.choices if type(c.value) is type(value) and c.value == value)
        return next(same, None)


def complete(declared: Sequence[Option], chosen: object = None) -> dict[str, Value]:
    """A value for every option: the chosen one, or else the default. Raises BadOptions."""
    if chosen is None:
        chosen = {}
    if not isinstance(chosen, Mapping):
        raise BadOptions(say("Options must be an object of keys and values."))
    by_key = {option.key: option for option in declared}
    for key, value in chosen.items():
        if key not in by_key:
            raise BadOptions(_unknown(str(key)[:_LONGEST_QUOTED_KEY], list(by_key)))
        if by_key[key].choice(value) is None:
            values = ", ".join(map(json.dumps, by_key[key].values))
            raise BadOptions(
                say("The option %(key)s must be one of: %(values)s.", key=key, values=values)
            )
    return {option.key: chosen.get(option.key, option.default) for option in declared}


def _unknown(key: str, known: list[str]) -> Message:
    key = json.dumps(key)[: 2 * _LONGEST_QUOTED_KEY]
    if not known:
        return say("There is no option %(key)s. This game has no options.", key=key)
    return say("There is no option %(key)s. This game has: %(keys)s.", key=key, keys=known)


def without_defaults(declared: Sequence[Option], chosen: Options) -> dict[str, Value]:
    """The choices that make a game differ from the usual one."""
    return {o.key: chosen[o.key] for o in declared if chosen.get(o.key, o.default) != o.default}


def combinations(declared: Sequence[Option]) -> Iterator[dict[str, Value]]:
    """Every way to play the game, the default first."""
    for values in product(*(option.values for option in declared)):
        yield dict(zip((option.key for option in declared), values, strict=True))
