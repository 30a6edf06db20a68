"""Brings the translations up to date with the code, and lists what is left to translate."""

import argparse
import json
import re
import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po
from translatable import Marked, Unreadable, in_project

ROOT = Path(__file__).resolve().parent.parent
LOCALE = "platform/fairtable/locale"
PARAMETER = re.compile(r"%%|%\(\w+\)[sd]|\{\w*\}|</?\w[^>]*>")
CONTEXT = " |context| "  # joins a message to its context in the list of what is missing
# Babel's French has a third form for whole millions, which nothing here counts to.
PLURAL_FORMS = {"fr": "nplurals=2; plural=(n > 1);"}
HEADER = r"""msgid ""
msgstr ""
"Language: {language}\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: {plural_forms}\n"

"""
SCRIPT = """// Written by scripts/translations.py from djangojs.po.
window.translations = {{
  plural: (n) => Number({plural}),
  messages: {messages},
}};
"""


def typeset(text, language):
    """Lets French be typed with plain spaces and apostrophes."""
    if language != "fr":
        return text
    text = re.sub(r" (?=[:;?!»]|%%|%(?!\())|(?<=«) ", "\N{NO-BREAK SPACE}", text)
    return text.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}")


def name_of(message):
    return message.text + (CONTEXT + message.context if message.context else "")


def forms_of(translation):
    return [translation] if isinstance(translation, str) else list(translation)


def read(path):
    """What a .po file translates. A fuzzy entry counts as missing."""
    if not path.exists():
        return {}
    with path.open("rb") as file:
        entries = read_po(file, abort_invalid=True)
    return {
        Marked(*forms_of(entry.id), context=entry.context): forms_of(entry.string)
        for entry in entries
        if entry.id and not entry.fuzzy and all(forms_of(entry.string))
    }


def fault_in(message, forms, plurals):
    """Why this translation would break a page, or lose part of its sentence."""
    if len(forms) != (plurals if message.plural else 1):
        return "the wrong number of plural forms"
    source = message.plural or message.text
    wanted = set(PARAMETER.findall(source))
    for index, form in enumerate(forms):
        found = set(PARAMETER.findall(form))
        if found != wanted and (index or found != set(PARAMETER.findall(message.text))):
            return f"parameters or tags that differ: {' '.join(sorted(found ^ wanted))}"
        if "%" in PARAMETER.sub("", form) and "%" not in PARAMETER.sub("", source):
            return "a stray %"
        if '"' in PARAMETER.sub("", form) and '"' not in source:
            return "a straight quotation mark, which would end an HTML attribute"
    return None


def empty_catalog(language):
    catalog = Catalog(language, fuzzy=False)
    if language in PLURAL_FORMS:
        catalog.mime_headers = [("Plural-Forms", PLURAL_FORMS[language])]
    return catalog


def catalog_of(language, used, translated):
    catalog = empty_catalog(language)
    for message, files in sorted(used.items(), key=lambda item: (item[1][0], name_of(item[0]))):
        forms = translated.get(message, [""] * catalog.num_plurals)
        entry = catalog.add(
            (message.text, message.plural) if message.plural else message.text,
            tuple(forms) if message.plural else forms[0],
            locations=[(name, None) for name in files],
            context=message.context,
        )
        entry.flags.clear()  # Babel takes "% hits" for a format
    return catalog


def as_po(catalog):
    file = BytesIO()
    write_po(file, catalog, width=0, omit_header=True)
    header = HEADER.format(language=catalog.locale, plural_forms=catalog.plural_forms)
    return header.encode() + file.getvalue().rstrip() + b"\n"


def as_mo(catalog):
    # Babel's own header holds the time and its version, and would differ from run to run.
    entries = [entry for entry in catalog if entry.id]
    header = f"Content-Type: text/plain; charset=UTF-8\nPlural-Forms: {catalog.plural_forms}\n"

    class Undated(Catalog):
        def __iter__(self):
            return iter([Message("", header), *entries])

    file = BytesIO()
    write_mo(file, Undated(catalog.locale))
    return file.getvalue()


def as_script(catalog):
    messages = {
        forms_of(entry.id)[0]: entry.string
        for entry in catalog
        if entry.id and all(forms_of(entry.string))
    }
    listed = json.dumps(messages, ensure_ascii=False, indent=0, sort_keys=True)
    return SCRIPT.format(plural=catalog.plural_expr, messages=listed).encode()


def bring_up_to_date(root, language, found, added):
    """The files as they should be, the messages that are missing, and the faults."""
    folder = root / LOCALE / language / "LC_MESSAGES"
    plurals = empty_catalog(language).num_plurals
    files, missing, faults = {}, {}, []
    for domain, used in found.items():
        translated = read(folder / f"{domain}.po")
        for message in used:
            forms = [typeset(form, language) for form in forms_of(added.get(name_of(message), ""))]
            if all(forms):
                translated[message] = forms
            if message not in translated:
                missing[name_of(message)] = [""] * plurals if message.plural else ""
            elif fault := fault_in(message, translated[message], plurals):
                faults.append(f"The {language} for “{message.text}” has {fault}.")
        catalog = catalog_of(language, used, translated)
        files[folder / f"{domain}.po"] = as_po(catalog)
        if domain == "django":
            files[folder / "django.mo"] = as_mo(catalog)
        else:
            files[root / f"static/translations/{language}.js"] = as_script(catalog)
    known = {name_of(message) for used in found.values() for message in used}
    faults += [f"The code has no message “{name}”." for name in added if name not in known]
    return files, missing, faults


def is_current(path, content):
    """Code may move from file to file, and Git may change line endings, without failing this."""
    if not path.exists():
        return False
    if path.suffix == ".mo":
        return path.read_bytes() == content

    def entries(text):
        return set(re.sub(r"(?m)^#:.*\n", "", text).strip().split("\n\n"))

    return entries(path.read_text(encoding="utf-8")) == entries(content.decode())


def additions():
    added = json.load(sys.stdin)
    if not isinstance(added, dict) or not all(
        isinstance(value, str) or (isinstance(value, list) and {*map(type, value)} == {str})
        for value in added.values()
    ):
        raise ValueError("give an object of strings, with a list of strings for a plural")
    return added


def main(arguments=None, root=ROOT):
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="change nothing, fail if out of date")
    mode.add_argument("--add", metavar="LANGUAGE", help="read translations as JSON from stdin")
    options = parser.parse_args(arguments)
    languages = sorted(path.name for path in (root / LOCALE).iterdir() if path.is_dir())
    if options.add and options.add not in languages:
        parser.error(f"{LOCALE} has no folder {options.add}")
    try:
        added = additions() if options.add else {}
    except ValueError as error:
        parser.error(f"cannot read the translations: {error}")

    found, problems = in_project(root), []
    for language in languages:
        own = added if language == options.add else {}
        files, missing, faults = bring_up_to_date(root, language, found, own)
        problems += faults
        if missing:
            print(json.dumps(missing, ensure_ascii=False, indent=0))
            problems.append(f"{len(missing)} missing in {language}: fill in, then --add {language}")
        for path, content in files.items():
            if options.check and not is_current(path, content):
                problems.append(f"{path.relative_to(root)} is out of date: run without --check")
            elif not options.check and not faults:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        if faults and not options.check:
            problems.append(f"Nothing was written for {language}.")
    counts = f"{len(found['django'])} server and {len(found['djangojs'])} browser messages"
    print("\n".join(problems) or f"All {counts} are translated.", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Unreadable, PoFileError) as error:
        sys.exit(str(error))
