"""Brings the translations up to date with the code, and lists what is left to translate."""

import argparse
import json
import re
import sys
from io import BytesIO
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

from fairtable.foundation.catalogues import CONTEXT, as_json, fault_in, forms_of, plural_rule

ROOT = Path(__file__).resolve().parent.parent
SITES_OWN = "platform/fairtable/translations"
SOURCES = ["accounts", "games", "platform", "reputation", "static/js", "templates"]
KEYWORDS = {
    **{
        name + ending: DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
        for ending in ("", "_lazy", "_noop")
    },
    "_": None,
    "GameName": None,
    "say": None,
    "say_count": (1, 2),
}
# A call that begins with a variable has a message that was marked elsewhere.
CALL = re.compile(
    rf"""(?:(?<![\w.$])|(?<=translation\.))(?:{"|".join(KEYWORDS)})\((?=\s*[fu]?["'`])"""
)
STRING = r"""\s*u?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
PLAIN_ARGUMENTS = re.compile(rf"(?:(?:{STRING})+\s*(?:,|(?=\))))*")
COMMENT = re.compile(r'''^[ \t]*(#|//|/\*|\* ).*|(\A|(?<=:\n)) *"""(?s:.*?)"""''', re.MULTILINE)


class Unreadable(Exception):
    """A message that cannot be translated as it is marked."""


def marked_in(path):
    """Each message's name and its plural, if it has one.

    Babel is given one call at a time: in a whole file it misses those that are deeply nested.
    """
    source = path.read_text(encoding="utf-8")
    if path.suffix in (".py", ".js"):
        source = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    else:
        source = templatize(source)
    method = "javascript" if path.suffix == ".js" else "python"
    for call in CALL.finditer(source):
        plain_call = f"{call[0]}{PLAIN_ARGUMENTS.match(source, call.end())[0]})"
        found = next(extract(method, BytesIO(plain_call.encode()), KEYWORDS), None)
        if found is None:
            line = source.count("\n", 0, call.start()) + 1
            raise Unreadable(f"{path.as_posix()}, line {line}: {call[0]}) needs plain strings")
        _line, english, _comments, context = found
        text, plural = english if isinstance(english, tuple) else (english, None)
        yield text + (CONTEXT + context if context else ""), plural


def marked_under(root):
    """The messages by their folder of translations, the site's browser messages, and the faults."""
    games = [*root.glob("games/shelf/*/translations")]
    found = {folder: {} for folder in [root / SITES_OWN, *games]}
    in_browser, plurals, faults = set(), {}, set()
    for path in (path for folder in SOURCES for path in (root / folder).rglob("*")):
        if path.suffix not in (".py", ".js", ".html", ".txt") or path.parent == root / SITES_OWN:
            continue
        home = next((each for each in games if each.parent in path.parents), root / SITES_OWN)
        for name, plural in marked_in(path):
            found[home][name] = plural
            if path.suffix == ".js" and home not in games:
                in_browser.add(name)
            if plurals.setdefault(name, plural) != plural:
                faults.add(f"“{name}” is marked with different plurals, or with and without one.")
            elif plural and fault_in(name, [plural], 1):
                faults.add(f"“{name}” and its plural need the same parameters and tags.")
    return found, in_browser, sorted(faults)


def typeset(text, language):
    """Lets a translation be typed with plain spaces and apostrophes."""
    if isinstance(text, list):
        return [typeset(form, language) for form in text]
    spaces = r" (?=[:;?!»]|%%|%(?!\())|(?<=«) " if language == "fr" else r" (?=%%)"
    text = re.sub(spaces, "\N{NO-BREAK SPACE}", text)
    return text.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}")


def bring_up_to_date(found, language, added):
    """The files as they should be, the messages that are missing, and the faults."""
    paths = {folder: folder / f"{language}.json" for folder in found}
    known = {f: json.loads(p.read_bytes()) if p.exists() else {} for f, p in paths.items()}
    # A message keeps its translation when it moves between the site and a game.
    anywhere = {name: each for own in reversed(known.values()) for name, each in own.items()}
    given = {name: typeset(each, language) for name, each in added.items() if all(forms_of(each))}
    forms, files, missing, faults = plural_rule(language)[0], {}, {}, []
    for folder, messages in found.items():
        at_hand, kept = anywhere | known[folder] | given, {}
        for name, plural in sorted(messages.items()):
            if not all(forms_of(at_hand.get(name, ""))):
                missing[name] = [""] * forms if plural else ""
            elif fault := fault_in(name, at_hand[name], forms if plural else None):
                faults.append(f"The {language} for “{name}” {fault}.")
            else:
                kept[name] = at_hand[name]
        files[paths[folder]] = as_json(kept)
    unknown = set(added).difference(*found.values())
    return files, missing, faults + [f"The code has no message “{name}”." for name in unknown]


def additions():
    added = json.load(sys.stdin)
    if not isinstance(added, dict) or not all(
        {*map(type, forms_of(each))} == {str} for each in added.values()
    ):
        raise ValueError("give an object of strings, with a list of strings for a plural")
    return added


def main(arguments=None, root=ROOT):
    languages = sorted(path.stem for path in (root / SITES_OWN).glob("*.json"))
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="change nothing, fail if out of date")
    mode.add_argument("--add", choices=languages, help="read translations as JSON from stdin")
    parser.add_argument("--list", choices=languages, help="list what this language lacks")
    options = parser.parse_args(arguments)
    try:
        added = additions() if options.add else {}
    except ValueError as error:
        parser.error(f"cannot read the translations: {error}")

    found, in_browser, faults = marked_under(root)
    files = {root / SITES_OWN / "browser.txt": "".join(f"{name}\n" for name in sorted(in_browser))}
    problems, listed = [], options.list or options.add
    for language in languages:
        own = added if language == options.add else {}
        its_files, missing, its_faults = bring_up_to_date(found, language, own)
        files, faults = files | its_files, faults + its_faults
        if missing:
            problems.append(f"{len(missing)} missing in {language}: fill in, then --add {language}")
            if language == (listed := listed or language):
                print(as_json(missing), end="")
    for path, content in files.items():
        if path.exists() and path.read_text(encoding="utf-8") == content:
            continue
        if options.check:
            problems.append(f"{path.relative_to(root)} is out of date: run without --check")
        elif not faults:
            path.write_text(content, encoding="utf-8")
    problems += [*faults, "Nothing was written."] if faults else []
    count = len(set().union(*found.values()))
    print("\n".join(problems) or f"All {count} messages are translated.", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Unreadable as error:
        sys.exit(str(error))
