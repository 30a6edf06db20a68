"""How much time a table gives."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _


class Speed(models.TextChoices):
    FAST = "fast", _("Fast")
    NORMAL = "normal", _("Normal")
    SLOW = "slow", _("Slow")
    NONE = "none", _("No clocks")
    CUSTOM = "custom", _("Custom")


@dataclass(frozen=True, slots=True)
class TimeControl:
    """In seconds."""

    start: int
    increment: int  # added after each turn
    move: int  # the limit for one move
    overdraft: int  # how far a clock may go below zero before its player can be expelled


CONTROLS = {
    Speed.FAST: TimeControl(start=180, increment=30, move=120, overdraft=180),
    Speed.NORMAL: TimeControl(start=240, increment=45, move=180, overdraft=240),
    Speed.SLOW: TimeControl(start=360, increment=75, move=300, overdraft=300),
}
LONGEST_FIGURE = 3600
