"""Tags about computer players: choosing a level, naming one, and offering hints and reviews."""

from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from fairtable.play.computers.asking import can_search
from fairtable.play.computers.hints import why_no_hints
from fairtable.reviews.queries import why_not_reviewable
from fairtable.tables.models import Seat, Table
from games.contract import AnyGame
from games.levels import Level, levels_of

LEVEL_NAMES = {
    Level.EASY: _("Easy"),
    Level.NORMAL: pgettext_lazy("level", "Normal"),
    Level.STRONG: _("Strong"),
}
STRONG_WITHOUT_SEARCH = _("Strong (weakened on this site)")

register = template.Library()


def level_choices(game: AnyGame) -> list[tuple[str, str]]:
    names = LEVEL_NAMES if can_search(game) else LEVEL_NAMES | {Level.STRONG: STRONG_WITHOUT_SEARCH}
    return [(level.value, str(names[level])) for level in levels_of(game)]


@register.inclusion_tag("components/level_choice.html")
def level_choice(
    table: Table, shows_label: bool = False, id: str = "", has_played: bool = True
) -> dict[str, Any]:
    """It starts at the level of the last computer seated, or else at easy for a first game."""
    levels = level_choices(table.rules) if table.has_rules else []
    likely: str = Level.NORMAL if has_played or not levels[1:] else Level.EASY
    if computers := [seat for seat in table.seats.all() if seat.is_computer]:
        likely = max(computers, key=lambda seat: seat.pk).computer_level
    return {"levels": levels, "chosen": likely, "shows_label": shows_label, "id": id}


@register.filter
def level_name(seat: Seat) -> object:
    """Nothing for `normal`, which needs no remark and is the only level of some games."""
    return "" if seat.computer_level == Level.NORMAL else LEVEL_NAMES[Level(seat.computer_level)]


@register.filter
def has_hints(table: Table) -> bool:
    return not why_no_hints(table)


@register.filter
def can_be_reviewed(table: Table) -> bool:
    return not why_not_reviewable(table)
