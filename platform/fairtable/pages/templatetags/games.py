"""What pages show of a game, whichever it is."""

from pathlib import Path

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.formats import number_format

from fairtable.core.templatetags.ui import money
from fairtable.matches.log import voice
from games.contract import About
from games.messages import Message

register = template.Library()


@register.filter
def spoken(message: Message) -> str:
    return voice().speak(message)


@register.filter
def cover(about: About) -> str:
    return static(f"games/{about.key}/cover.svg")


@register.filter
def game_modules(key: str) -> list[str]:
    """The game's scripts. A page preloads them, which is faster than following imports."""
    folder = Path(settings.STATICFILES_DIRS[0], "games", key)
    return [static(f"games/{key}/{path.name}") for path in sorted(folder.glob("*.js"))]


@register.filter
def score(points: int, about: About) -> str:
    return money(points) if about.scores_are_money else number_format(points, force_grouping=True)
