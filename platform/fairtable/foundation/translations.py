"""Joins the site's, the games' and the owner's translations, for Django and for the browser."""

import json
import logging
from functools import cache
from hashlib import sha256
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.conf import settings
from django.utils.translation import to_locale

from fairtable.foundation import catalogues
from fairtable.foundation.whole_files import write_whole, writing_whole
from games.tools.registry import FOLDERS
from games.tools.translations import Translations, read

log = logging.getLogger(__name__)


def if_spoken(language: str) -> str:
    """Empty for a stored language that the owner has since taken away."""
    return language if language in dict(settings.LANGUAGES) else ""


@cache
def of_game(key: str, language: str) -> Translations:
    if key not in FOLDERS:
        return {}
    own = read(FOLDERS[key], language)[0]
    if added := settings.ADDED.languages.get(language):
        own |= {name: added[name] for name in catalogues.messages_of_game(key) if name in added}
    return own


def compile_all() -> None:
    """At each start, into the folders that LOCALE_PATHS and STATICFILES_DIRS name."""
    for fault in settings.ADDED.faults[:10]:
        log.warning("Left out of %s: %s", settings.LANGUAGES_FOLDER, fault)
    in_browser = (catalogues.SITES_OWN / "browser.txt").read_text(encoding="utf-8").splitlines()
    for language, _name in settings.LANGUAGES[1:]:
        site = catalogues.of_site(language) | settings.ADDED.languages.get(language, {})
        # Where two games have the same English, the first one's translation stays.
        games = {n: each for key in reversed(FOLDERS) for n, each in of_game(key, language).items()}
        browser = {name: site[name] for name in in_browser if name in site}
        try:
            _write_for_gettext("site", language, site)
            _write_for_gettext("games", language, games)
            _write_for_browser(language, browser)
        except OSError as error:  # a site on a full disk must still start
            log.warning("The translations could not be brought up to date: %s", error)


def _write_for_browser(language: str, messages: Translations) -> None:
    path = settings.COMPILED / f"browser/{language}.js"
    plural = f"(n) => Number({catalogues.plural_rule(language)[1]})"
    listed = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    script = f"window.translations = {{ plural: {plural}, messages: {listed} }};\n"
    if not _holds(path, script):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, script)


def _write_for_gettext(part: str, language: str, messages: Translations) -> None:
    """The file's version is a digest of its messages, so most starts need not write it."""
    path = settings.COMPILED / part / to_locale(language) / "LC_MESSAGES/django.mo"
    plural = "nplurals={}; plural={};".format(*catalogues.plural_rule(language))
    version = sha256(json.dumps([plural, messages]).encode()).hexdigest()
    if _holds(path, version):
        return
    catalogue = Catalog(version=version)
    catalogue.locale, catalogue.mime_headers = to_locale(language), [("Plural-Forms", plural)]
    for name, translation in messages.items():
        english, _mark, context = _whole(name).partition(catalogues.CONTEXT)
        forms = [*map(_whole, catalogues.forms_of(translation))]
        if isinstance(translation, list):
            catalogue.add((english, english), forms, context=context or None)
        else:
            catalogue.add(english, forms[0], context=context or None)
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing_whole(path) as file:
        write_mo(file, catalogue)


def _holds(path: Path, text: str) -> bool:
    return path.exists() and text.encode() in path.read_bytes()


def _whole(text: str) -> str:
    """A game's JSON can spell half of a character, which must not stop the site from starting."""
    return text.encode(errors="replace").decode()
