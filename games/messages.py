"""What the rules say, as text with parameters, so that each reader gets their own language."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, TypeAlias


@dataclass(frozen=True, slots=True)
class Player:
    """Stands for the name of whoever has this seat."""

    seat: int


@dataclass(frozen=True, slots=True)
class Money:
    dollars: int


class GameName(str):
    """A name that is translated. JSON and the database get the English, and whatever prints it
    gets the reader's language."""

    gettext: ClassVar[Callable[[str], str]] = str  # the site puts its own here

    def __str__(self) -> str:
        return GameName.gettext(super().__str__())

    def as_message(self) -> "Message":
        return Message(super().__str__().replace("%", "%%"))


Param: TypeAlias = "str | int | Player | Money | Message | Sequence[Param]"


@dataclass(frozen=True, slots=True)
class Details:
    """A fuller form of a log line, which is shown for a while and again after the game."""

    message: "Message"
    until: int  # the last `turn_number` of the game at which it is shown


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    params: Mapping[str, Param] = field(default_factory=dict)
    plural: str | None = None  # chosen by the parameter `count`
    details: Details | None = None  # code that ignores this gives nothing away
    readers: tuple[int, ...] | None = None  # see `only_for`

    def __str__(self) -> str:
        return Voice().speak(self)


def say(text: str, /, **params: Param) -> Message:
    """Mark a literal for translation. Parameters are written as in `%(name)s`."""
    return Message(text, params)


def say_count(singular: str, plural: str, count: int, /, **params: Param) -> Message:
    return Message(singular, {**params, "count": count}, plural)


def written_out(move: Mapping[str, Any]) -> str:
    """A move's fields, for a game that has no words of its own for it."""
    return ", ".join(
        f"{key} {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for key, value in move.items()
    )


def with_details(line: Message, details: Sequence[Message], until: int) -> Message:
    """A log line that reads as the sentences of `details` until that turn has passed."""
    sentences = {f"s{index}": sentence for index, sentence in enumerate(details)}
    together = Message(" ".join(f"%({key})s" for key in sentences), sentences)
    return replace(line, details=Details(together, until))


def only_for(seats: Iterable[int], line: Message) -> Message:
    """A log line that only these seats know of, until the game is over."""
    return replace(line, readers=tuple(sorted(seats)))


@dataclass(frozen=True, slots=True)
class Voice:
    """Turns messages into sentences. The defaults speak English and number the seats."""

    name: Callable[[int], str] = lambda seat: f"seat {seat}"
    money: Callable[[int], str] = lambda dollars: f"${dollars:,}"
    gettext: Callable[[str], str] = lambda text: text
    ngettext: Callable[[str, str, int], str] = lambda one, many, n: one if n == 1 else many

    def speak(self, param: Param) -> str:
        match param:
            case Message(text, params, plural):
                count = params.get("count")
                if plural is not None and isinstance(count, int):
                    pattern = self.ngettext(text, plural, count)
                else:
                    pattern = self.gettext(text)
                return pattern % {key: self.speak(value) for key, value in params.items()}
            case Player(seat):
                return self.name(seat)
            case Money(dollars):
                return self.money(dollars)
            case GameName():
                return self.speak(param.as_message())
            case str() | int():
                return str(param)
            case [*others, last] if others:
                listed = ", ".join(map(self.speak, others))
                return self.speak(say("%(others)s and %(last)s", others=listed, last=last))
            case _:
                return "".join(map(self.speak, param))


def to_json(param: Param) -> Any:
    """The stored form of a message."""
    match param:
        case Message(text, params, plural, details, readers):
            stored: dict[str, Any] = {
                "text": text,
                "params": {k: to_json(v) for k, v in params.items()},
            }
            if details is not None:
                stored["details"] = {"message": to_json(details.message), "until": details.until}
            if readers is not None:
                stored["readers"] = [*readers]
            return stored if plural is None else {**stored, "plural": plural}
        case Player(seat):
            return {"seat": seat}
        case Money(dollars):
            return {"dollars": dollars}
        case GameName():
            return to_json(param.as_message())
        case str() | int():
            return param
        case _:
            return [to_json(item) for item in param]


def from_json(stored: Any) -> Param:
    match stored:
        case {"text": text, "params": params}:
            read = {k: from_json(v) for k, v in params.items()}
            line = Message(text, read, stored.get("plural"), _details(stored.get("details")))
            return only_for(stored["readers"], line) if "readers" in stored else line
        case {"seat": seat}:
            return Player(seat)
        case {"dollars": dollars}:
            return Money(dollars)
        case str() | int():
            return stored
        case _:
            return [from_json(item) for item in stored]


def _details(stored: Any) -> Details | None:
    if stored is None:
        return None
    message = from_json(stored["message"])
    assert isinstance(message, Message)
    return Details(message, stored["until"])
