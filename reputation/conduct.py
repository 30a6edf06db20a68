"""The one list of conduct. It feeds the rules page, thumb reasons and report reasons."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import TYPE_CHECKING

from django.db.models import IntegerChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from fairtable.foundation.refused import Refused

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Severity(IntegerChoices):
    MINOR = 1, _("Minor")
    SERIOUS = 2, _("Serious")
    GRAVE = 3, _("Grave")


@dataclass(frozen=True)
class Conduct:
    key: str
    label: "StrOrPromise"
    explanation: "StrOrPromise"
    severity: Severity

    @property
    def absolutely_forbidden(self) -> bool:
        """It can cost the account. The rest costs reputation."""
        return self.severity is Severity.GRAVE


RULES = (
    Conduct(
        "leaving",
        _("Leaving on purpose"),
        _("Taking a seat is a promise to stay, because one empty chair spoils everyone's game."),
        Severity.MINOR,
    ),
    Conduct(
        "stalling",
        _("Stalling"),
        _("When you are beaten, keep your usual pace instead of making the others sit and wait."),
        Severity.SERIOUS,
    ),
    Conduct(
        "kingmaking",
        _("Kingmaking"),
        _("Play for your own best place, not to hand the win to someone or to keep it from them."),
        Severity.SERIOUS,
    ),
    Conduct(
        "out_of_time",
        _("Running out of time"),
        _("Choose a speed that you can keep up with, and move before your clock reaches zero."),
        Severity.MINOR,
    ),
    Conduct(
        "revealing",
        _("Spoiling the game"),
        _("Keep to yourself what the game hides, such as your hand or what you know of another."),
        Severity.SERIOUS,
    ),
    Conduct(
        "colluding",
        _("Private talk about the game"),
        _("Whatever you say to a player about a game in progress, say it to the whole table."),
        Severity.SERIOUS,
    ),
    Conduct(
        "unsporting",
        _("Unsporting behaviour"),
        _("Win and lose with grace: no baiting, no gloating, and no moaning that all is lost."),
        Severity.MINOR,
    ),
    Conduct(
        "avatar",
        _("Unsuitable picture"),
        _("Everyone has to look at your picture, so it must not shock, advertise or campaign."),
        Severity.SERIOUS,
    ),
    Conduct(
        "multi_account",
        _("Playing with several accounts"),
        _("One person takes one seat. Never play against another account of your own."),
        Severity.GRAVE,
    ),
    Conduct(
        "insult",
        _("Insults"),
        _("Never abuse or demean anyone, whatever they did first."),
        Severity.GRAVE,
    ),
)
OTHER = Conduct(
    "other", _("Something else"), _("Behaviour that none of the rules names."), Severity.MINOR
)

CONDUCT = {conduct.key: conduct for conduct in (*RULES, OTHER)}
CHOICES = [(conduct.key, conduct.label) for conduct in CONDUCT.values()]


def named(key: str) -> Conduct:
    if key not in CONDUCT:
        message = gettext("Give one of these reasons: %(keys)s.") % {"keys": ", ".join(CONDUCT)}
        raise Refused("bad_reason", message, HTTPStatus.BAD_REQUEST)
    return CONDUCT[key]
