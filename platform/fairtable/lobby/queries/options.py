"""A new table's options, language and lists: those that were asked for, or else the club's."""

from collections.abc import Iterable
from http import HTTPStatus

from django.conf import settings
from django.utils.translation import get_language, get_supported_language_variant
from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused
from fairtable.lobby.models import ClubEntries, ClubOptions
from fairtable.tables.log import voice
from games.contract import About
from games.options import BadOptions, Options, Value, complete
from games.venue import Venue


def club_options(about: About) -> dict[str, Value]:
    return club_options_by_game([about])[about.key] if about.options else {}


def club_options_by_game(games: Iterable[About]) -> dict[str, dict[str, Value]]:
    """A stored value that a game's package no longer offers gives way to the game's default."""
    stored = dict(ClubOptions.objects.values_list("game", "options"))
    return {
        about.key: {
            option.key: (
                option.choice(stored.get(about.key, {}).get(option.key)) or option.choices[0]
            ).value
            for option in about.options
        }
        for about in games
    }


def checked_options(about: About, asked: Options | None) -> dict[str, Value]:
    """A value for each of the game's options. An unknown key or value is refused."""
    try:
        return complete(about.options, {**club_options(about), **(asked or {})})
    except BadOptions as error:
        raise Refused("bad_options", voice().speak(error.reason), HTTPStatus.BAD_REQUEST) from None


def venue_for(about: About, language: str | None) -> Venue:
    """With no language, that of whoever opens the table."""
    codes = [code for code, _name in settings.LANGUAGES]
    if language is None:
        language = get_supported_language_variant(get_language() or settings.LANGUAGE_CODE)
    if language not in codes:
        message = _("Choose one of these languages: %(codes)s.") % {"codes": ", ".join(codes)}
        raise Refused("bad_language", message, HTTPStatus.BAD_REQUEST)
    stored = club_entries(about)
    lists = {each.key: tuple(stored.get((each.key, language), ())) for each in about.club_lists}
    return Venue(language, {key: entries for key, entries in lists.items() if entries})


def club_entries(about: About) -> dict[tuple[str, str], list[str]]:
    """By the list's key and the language."""
    rows = ClubEntries.objects.filter(game=about.key)
    return {(row.key, row.language): row.entries for row in rows}
