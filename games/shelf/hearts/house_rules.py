"""The options that groups play with."""

from typing import NamedTuple

from games.messages import say
from games.options import Choice, Option, Options, Value, complete, without_defaults

from .cards import JACK_POINTS

LOSING_SCORE = 100
SHORT_LOSING_SCORE = 50

OPTIONS = (
    Option(
        "limit",
        say("Length of the game"),
        say("The game ends after the round in which somebody reaches this score."),
        tuple(
            Choice(limit, say("Play to %(limit)s", limit=limit))
            for limit in (LOSING_SCORE, SHORT_LOSING_SCORE)
        ),
    ),
    Option(
        "jack_of_diamonds",
        say("Jack of diamonds"),
        say(
            "Whoever takes the jack of diamonds can have %(points)s points taken off their score. "
            "It is not needed to shoot the moon.",
            points=-JACK_POINTS,
        ),
        (
            Choice(False, say("The jack is an ordinary card")),
            Choice(True, say("Jack of diamonds is minus %(points)s", points=-JACK_POINTS)),
        ),
    ),
)


class HouseRules(NamedTuple):
    limit: int = LOSING_SCORE
    jack_of_diamonds: bool = False

    @classmethod
    def of(cls, options: Options | None) -> "HouseRules":
        chosen = complete(OPTIONS, options)
        return cls(int(chosen["limit"]), bool(chosen["jack_of_diamonds"]))

    def as_options(self) -> dict[str, Value]:
        """The options that differ from the defaults."""
        return without_defaults(OPTIONS, self._asdict())


USUAL_RULES = HouseRules()
