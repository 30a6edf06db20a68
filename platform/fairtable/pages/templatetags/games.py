"""What pages show of a game, whichever it is."""

from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from fairtable.foundation import translations
from fairtable.foundation.templatetags.scripts import bundles
from fairtable.foundation.templatetags.ui import money
from fairtable.lobby.queries import club_options_by_game, offered_games
from fairtable.play import game_files
from fairtable.tables.log import voice
from games.contract import About
from games.lessons import lesson_of
from games.messages import Message
from games.options import Choice, Options
from games.tools.registry import GAMES
from games.tools.translations import Translations

register = template.Library()


@register.filter
def spoken(message: Message) -> str:
    return voice().speak(message)


@register.filter
def listed(names: Iterable[object]) -> str:
    """As a sentence gives them, such as “Ann, Bob and Eve”."""
    return voice().speak([str(name) for name in names])


@register.filter
def cover(about: About) -> str:
    has_own = game_files.has_static(about.key, "cover.svg")
    return static(f"games/{about.key}/cover.svg" if has_own else "img/plain-cover.svg")


@register.filter
def has_file(key: str, name: str) -> bool:
    return game_files.has_static(key, name)


@register.filter
def game_text(key: str, template_name: str) -> SafeString | None:
    return game_files.rendered(key, template_name)


@register.filter
def game_translations(key: str) -> Translations:
    return translations.of_game(key, get_language())


@register.simple_tag
def installed_games() -> list[About]:
    return [game.about for game in GAMES.values()]


@register.simple_tag
def games_with_options() -> list[tuple[About, Options]]:
    """Those that are on offer, each with the club's options."""
    games = [game.about for game in offered_games().values() if game.about.options]
    usual = club_options_by_game(games)
    return [(about, usual[about.key]) for about in games]


@register.filter
def has_lesson(about: About) -> bool:
    return about.key in GAMES and lesson_of(GAMES[about.key]) is not None


@register.filter
def game_modules(key: str) -> list[str]:
    """The game's scripts. A page preloads them, which is faster than following imports."""
    if (bundle := f"games/{key}/game.js") in bundles():
        return [static(bundle)]
    own = [f"games/{key}/{name}" for name in game_files.scripts(key)]
    return list(map(static, [*own, "js/table/parts.js"] if own else ["js/table/plain/game.js"]))


@register.filter
def score(points: int, about: About) -> str:
    return money(points) if about.scores_are_money else number_format(points, force_grouping=True)


@register.filter
def choices_in(about: About, options: Options) -> list[Choice]:
    """The choice that was made for each of the game's options."""
    return [option.choice(options.get(option.key)) or option.choices[0] for option in about.options]


@register.filter
def house_rules(about: About, options: Options) -> list[Choice]:
    """The choices that differ from the game's own defaults."""
    made = zip(about.options, choices_in(about, options), strict=True)
    return [choice for option, choice in made if choice is not option.choices[0]]
