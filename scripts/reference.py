"""Writes the tables of docs/limits.md and docs/settings.md from the code.

A limit is a comment beside its constant. Braces name what the module has, and the third part, which
says what happens past the limit, may be left out. A further line is indented.

    # Limit: A picture | {LARGEST:bytes}, and {LONGEST_SIDE} pixels on a side | It is refused
    #   before it is read

A `Rate` needs no comment: without one it is listed under its name. A setting is described by the
`#:` lines above it in settings/environment.py. They end in "Default: …" where the call that reads
the setting does not have the default as a plain value.
"""

import argparse
import ast
import os
import re
import sys
from collections.abc import Iterator
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from string import Formatter
from types import ModuleType

import django

from fairtable.foundation.durations import in_words
from fairtable.foundation.limits.rates import Rate

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("accounts", "games", "platform/fairtable", "reputation")
ENVIRONMENT = "platform/fairtable/settings/environment.py"
# A limit stands under the first heading that has a part of its module's path, or else the last.
HEADINGS = {
    "Requests and sockets": {"foundation", "presence", "server", "security"},
    "Accounts": {"accounts", "members", "own_data", "notifications"},
    "Games": {"games", "lobby", "play", "tables", "reviews", "replay", "reputation"},
    "Tournaments": {"tournaments"},
    "Talk and moderation": {"talk", "moderation"},
    "The club": set(),
}
LIMIT = re.compile(r"^# Limit: (.*(?:\n#   .*)*)", re.MULTILINE)
GENERATED = re.compile(r"(?<=<!-- scripts/reference.py -->\n).*?(?=<!-- end -->)", re.DOTALL)
ALLAUTH_RATE = re.compile(r"(\d+)/(\d*)([smhd])/(ip|user|key)")
ALLAUTH_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
ALLAUTH_COUNTS = {"ip": " for an address", "user": "", "key": " for a name or an email address"}


class Undocumented(Exception):
    pass


def often(most: int, seconds: int) -> str:
    period = in_words(timedelta(seconds=seconds))
    return f"{most:,} in {period}".replace(" in 1 h", " an h").replace(" in 1 ", " a ")


class Figures(Formatter):
    def format_field(self, value: object, unit: str) -> str:
        match value, unit:
            case Rate(most=most, seconds=seconds), "":
                return often(most, seconds)
            case timedelta(), "":
                return in_words(value)
            case int(), "":
                return f"{value:,}"
            case int(), "seconds":
                return in_words(timedelta(seconds=value))
            case int(), "bytes":
                return f"{value / 2**20:g} MB" if value >= 2**20 else f"{value / 2**10:g} KB"
            case str(), "allauth":
                return "; ".join(
                    often(int(most), int(count or 1) * ALLAUTH_SECONDS[span]) + ALLAUTH_COUNTS[who]
                    for most, count, span, who in ALLAUTH_RATE.findall(value)
                )
        return format(value, unit)


def limits_in(source: str, module: ModuleType) -> Iterator[list[str]]:
    comments = [re.sub(r"\n#\s+", " ", comment) for comment in LIMIT.findall(source)]
    for comment in comments:
        try:
            what, figure, *past_it = Figures().vformat(comment, (), vars(module)).split(" | ")
        except (LookupError, AttributeError, ValueError) as error:
            raise Undocumented(f"{module.__name__} cannot fill in “{comment}”: {error!r}") from None
        yield [what, ". ".join([figure, *past_it])]
    for name in re.findall(r"^(\w+) = Rate\(", source, re.MULTILINE):
        if not any(f"{{{name}}}" in comment for comment in comments):
            rate = getattr(module, name)
            yield [rate.name.replace("_", " ").capitalize(), often(rate.most, rate.seconds)]


def limits() -> str:
    rows: dict[str, list[list[str]]] = {heading: [] for heading in HEADINGS}
    for path in sorted(path for folder in SOURCES for path in (ROOT / folder).rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        if "# Limit: " in source or " = Rate(" in source:
            parts = path.relative_to(ROOT).with_suffix("").parts
            name = ".".join(parts).removeprefix("platform.").removesuffix(".__init__")
            heading = next(h for h, areas in HEADINGS.items() if not areas or areas & {*parts})
            rows[heading] += limits_in(source, import_module(name))
    return "".join(f"\n## {h}\n{table(['What', 'Limit'], found)}" for h, found in rows.items())


def settings_in(source: str) -> Iterator[list[str]]:
    lines, described = source.splitlines(), set()
    for statement in ast.parse(source).body:
        if lines[statement.lineno - 1].startswith("_"):  # not for an operator to set
            continue
        above = re.search(r"(?:^#: .*\n)*\Z", "\n".join([*lines[: statement.lineno - 1], ""]), re.M)
        meaning, _, default = " ".join(above[0].replace("#: ", "").split()).partition(" Default: ")
        for call in ast.walk(statement):
            match call:
                case ast.Call(func=ast.Name(), args=[ast.Constant(value=str(name)), *others]):
                    if not re.fullmatch(r"FAIRTABLE_\w+|[A-Z]+_URL", name) or name in described:
                        continue
                    if not meaning:
                        raise Undocumented(f"{name} needs a “#:” line above it in {ENVIRONMENT}.")
                    described.add(name)
                    yield [f"`{name}`", default or default_in(call.func.id, others), meaning]


def default_in(reader: str, arguments: list[ast.expr]) -> str:
    return f"`{ast.literal_eval(arguments[0])}`" if reader in ("whole_number", "one_of") else "None"


def settings() -> str:
    rows = settings_in((ROOT / ENVIRONMENT).read_text(encoding="utf-8"))
    return table(["Name", "Default", "Meaning"], list(rows))


def table(head: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in [head, *rows]]
    return "".join(["\n", lines[0], "|---" * len(head) + "|\n", *lines[1:]])


def main() -> int:
    parser = argparse.ArgumentParser(description="Write the tables of limits and settings.")
    parser.add_argument("--check", action="store_true", help="change nothing, fail if out of date")
    only_check, stale = parser.parse_args().check, []
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fairtable.settings")
    django.setup()
    for page, tables in {"docs/limits.md": limits(), "docs/settings.md": settings()}.items():
        text = (ROOT / page).read_text(encoding="utf-8")
        before, after = GENERATED.split(text)
        if (fresh := f"{before}{tables}\n{after}") == text:
            continue
        if only_check:
            stale.append(page)
            print(f"{page} is out of date: run scripts/reference.py", file=sys.stderr)
        else:
            (ROOT / page).write_text(fresh, encoding="utf-8")
    return 1 if stale else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Undocumented as error:
        sys.exit(str(error))
