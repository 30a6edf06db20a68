"""Reading the site's translations, and those that its owner adds. Both have the format of a game's.

The settings read the owner's, so nothing here uses the settings.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from babel import localedata
from babel.messages.plurals import get_plural
from django.conf import global_settings
from django.utils.translation import to_locale

from games.tools import translations as games_files
from games.tools.registry import FOLDERS
from games.tools.translations import Translations

SITES_OWN = Path(__file__).resolve().parent.parent / "translations"
CONTEXT = " |context| "  # joins a message to the sense in which it is meant
# Limit: An added language | {LARGEST_FILE_BYTES:bytes}, and {LONGEST_TRANSLATION} characters in a
#   translation | It is left out, and the Health page says so
LARGEST_FILE_BYTES = 5 * 2**20
LONGEST_TRANSLATION = 3000

_PARAMETER = re.compile(r"%%|%(?:\(\w+\))?[sd]|\{\w*\}")
_TAG = re.compile(r"</?\w[^<>]*>")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_JSON_STRING = re.compile(r'("(?:[^"\\]|\\.)*")(\s*:)?')
# Several languages have a third form for whole millions, which nothing here counts to.
_WITHOUT_MILLIONS = {"ca": "n != 1", "es": "n != 1", "fr": "n > 1", "it": "n != 1", "pt": "n > 1"}


class BadCatalogue(Exception):
    """None of the file can be used."""


@dataclass
class Added:
    """What the owner's folder holds."""

    languages: dict[str, Translations] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def plural_rule(language: str) -> tuple[int, str]:
    """How many forms a plural has, and an expression in `n` that chooses one."""
    if rule := _WITHOUT_MILLIONS.get(language.partition("-")[0]):
        return 2, rule
    plural = get_plural(to_locale(language))
    return plural.num_plurals, plural.plural_expr


def forms_of(translation: str | list[str]) -> list[str]:
    return translation if isinstance(translation, list) else [translation]


def as_json(translations: Translations) -> str:
    """One message a line."""
    lines = (json.dumps({name: each}, ensure_ascii=False) for name, each in translations.items())
    return "{\n" + ",\n".join(f"  {line[1:-1]}" for line in lines) + "\n}\n"


def of_site(language: str) -> Translations:
    path = SITES_OWN / f"{language}.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


@cache
def messages_of_game(key: str) -> dict[str, bool]:
    """Whether each has a plural. An installed game is known only by its translations."""
    return {
        name: isinstance(translation, list)
        for language in games_files.languages_in(FOLDERS[key])
        for name, translation in games_files.read(FOLDERS[key], language)[0].items()
    }


@cache
def all_messages() -> dict[str, bool]:
    """Whether each has a plural: the site's, and then each game's."""
    messages = {name: isinstance(each, list) for name, each in of_site("fr").items()}
    for key in FOLDERS:
        messages |= messages_of_game(key) | messages
    return messages


def fault_in(name: str, translation: object, plural_forms: int | None) -> str | None:
    """Why this translation could break a page, add markup to it, or lose part of its sentence."""
    forms = translation if plural_forms else [translation]
    if not isinstance(forms, list) or [*map(type, forms)] != [str] * (plural_forms or 1):
        return f"must be a list of {plural_forms} forms" if plural_forms else "must be one text"
    english = name.partition(CONTEXT)[0]
    for form in forms:
        if fault := _fault_in_form(english, form, may_count=bool(plural_forms)):
            return fault
    return None


def _fault_in_form(english: str, form: str, *, may_count: bool) -> str | None:
    if not form.strip() or len(form) > LONGEST_TRANSLATION:
        return f"must have from 1 to {LONGEST_TRANSLATION} characters"
    if set(_UNPRINTABLE.findall(form)) - set(english):
        return "has a line break or a control character"
    wanted, found = _marks(english), _marks(form)
    for marks in (wanted, found) if may_count else ():
        marks.pop("%(count)s", None)  # "one card" may do without
    if extra := found - wanted:
        return f"has {' '.join(extra)}, which the English lacks"
    if lost := wanted - found:
        return f"lacks {' '.join(lost)}"
    # Templates do not escape a translation, and may put it in an attribute.
    words, english_words = (_PARAMETER.sub("", _TAG.sub("", text)) for text in (form, english))
    for sign, instead in {"%": "%%", "{": "(", "}": ")", '"': "“ and ”"}.items():
        if sign in words and sign not in english_words:
            return f"has a stray {sign} (write {instead})"
    return "has a stray <" if re.search("<(?! )", _TAG.sub("", form)) else None


def _marks(text: str) -> Counter[str]:
    """Its tags and parameters. One that has a name may be repeated."""
    parameters = [each for each in _PARAMETER.findall(text) if each != "%%"]
    unnamed = [each for each in parameters if len(each) == 2]
    return Counter(set(parameters)) | Counter(unnamed) | Counter(_TAG.findall(text))


def require_known(language: str) -> None:
    """Dates, numbers and plurals come from Django and Babel, so both must know the language."""
    known = dict(global_settings.LANGUAGES).keys() - {"en"}
    if language not in known or not localedata.exists(to_locale(language)):
        raise BadCatalogue(
            f"{language!r} is not the code of a language that can be added, such as es or pt-br."
        )


def written_in(path: Path) -> tuple[Translations, str]:
    """An owner's file, with its entries not yet checked, and its text."""
    try:
        if path.stat().st_size > LARGEST_FILE_BYTES:
            raise BadCatalogue(f"{path.name} is over {LARGEST_FILE_BYTES // 2**20} MB.")
        content = path.read_bytes()
        text = content.decode(json.detect_encoding(content))
        written = json.loads(text)
    except FileNotFoundError:
        return {}, ""
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadCatalogue(f"{path.name}, line {line}: save the file as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise BadCatalogue(
            f"{path.name}, line {error.lineno}, column {error.colno}: {error.msg}. "
            "Check the commas and quotation marks there and on the line before."
        ) from None
    except (OSError, ValueError, RecursionError) as error:
        raise BadCatalogue(f"{path.name} cannot be read: {error}.") from None
    if not isinstance(written, dict):
        raise BadCatalogue(f"{path.name}, line 1: the file must hold one JSON object.")
    return written, text


def checked(path: Path) -> tuple[Translations, list[str]]:
    """The translations of an owner's file that are safe to use, and what is wrong with the rest."""
    require_known(path.stem)
    written, text = written_in(path)
    forms, usable, faults = plural_rule(path.stem)[0], {}, {}
    for name, translation in written.items():
        if translation == "" or translation == [""] * forms:
            continue
        if not name or (_UNPRINTABLE.search(name) and name not in all_messages()):
            faults[name] = "belongs to no message"
        elif fault := fault_in(name, translation, forms if all_messages().get(name) else None):
            faults[name] = fault
        else:
            usable[name] = translation
    lines = dict(_lines_of_names(text)) if faults else {}
    return usable, [
        f"{path.name}, line {lines[name]}: the translation of {name[:60]!r} {fault}."
        for name, fault in faults.items()
    ]


def _lines_of_names(text: str) -> Iterator[tuple[str, int]]:
    line, counted = 1, 0
    for string in _JSON_STRING.finditer(text):
        line, counted = line + text.count("\n", counted, string.start()), string.start()
        if string[2]:
            yield json.loads(string[1]), line


def added_in(folder: Path) -> Added:
    """A file that cannot be used, or has nothing translated yet, adds no language."""
    added = Added()
    for path in sorted(folder.glob("[!.]*.json")):
        try:
            usable, faults = checked(path)
        except BadCatalogue as error:
            usable, faults = {}, [str(error)]
        added.faults += faults
        if usable:
            added.languages[path.stem] = usable
    return added
