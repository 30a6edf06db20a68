"""What the play log adds to other pages."""

from fractions import Fraction
from typing import Any

from django import template
from django.template import Context
from django.utils.formats import number_format

from accounts.models import Member
from fairtable.play_log import queries

MOST_ON_A_PROFILE = 5

register = template.Library()


@register.filter
def points(value: Fraction | float) -> str:
    """A score, or points, with no more decimals than it needs."""
    text = f"{float(value):.2f}".rstrip("0").rstrip(".")
    return number_format(text) if "." in text else text


@register.inclusion_tag("play_log/on_a_profile.html", takes_context=True)
def logged_plays(context: Context, player: Member) -> dict[str, Any]:
    shared = {name: context.get(name) for name in ("request", "user", "site_settings")}
    return shared | {"player": player, "plays": queries.plays_of(player)[:MOST_ON_A_PROFILE]}
