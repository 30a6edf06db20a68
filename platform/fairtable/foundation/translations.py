"""Joins the site's, the games' and the owner's translations, for Django and for the browser."""

import json
import logging
import struct
from functools import cache
from itertools import accumulate
from pathlib import Path

from django.conf import settings
from django.utils.translation import to_locale

from fairtable.foundation import catalogues
from fairtable.foundation.whole_files import write_whole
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
        compiled = Path(to_locale(language), "LC_MESSAGES/django.mo")
        try:
            _keep(settings.COMPILED / "site" / compiled, _for_gettext(language, site))
            _keep(settings.COMPILED / "games" / compiled, _for_gettext(language, games))
            _keep(settings.COMPILED / f"browser/{language}.js", _for_browser(language, browser))
        except OSError as error:  # a site on a full disk must still start
            log.warning("The translations could not be brought up to date: %s", error)


def _keep(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)


def _for_browser(language: str, messages: Translations) -> bytes:
    plural = f"(n) => Number({catalogues.plural_rule(language)[1]})"
    listed = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    return f"window.translations = {{ plural: {plural}, messages: {listed} }};\n".encode()


def _for_gettext(language: str, messages: Translations) -> bytes:
    """A .mo file: a header, the length and place of each string, and then the strings.

    Babel's writer would slow every start, as it examines and sorts each message.
    """
    forms, rule = catalogues.plural_rule(language)
    plural = f"Plural-Forms: nplurals={forms}; plural={rule};"
    names = [""]
    texts = [f"Content-Type: text/plain; charset=UTF-8\n{plural}\n"]
    for name, translation in messages.items():
        english = "\x04".join(reversed(name.split(catalogues.CONTEXT, 1)))
        names.append(f"{english}\0" if isinstance(translation, list) else english)
        texts.append("\0".join(catalogues.forms_of(translation)))
    strings = [each.encode(errors="replace") for each in names + texts]
    header = struct.pack("<7I", 0x950412DE, 0, len(names), 28, 28 + 8 * len(names), 0, 0)
    places = accumulate((len(each) + 1 for each in strings), initial=28 + 8 * len(strings))
    index = b"".join(map(struct.Struct("<2I").pack, map(len, strings), places))
    return header + index + b"\0".join(strings) + b"\0"
