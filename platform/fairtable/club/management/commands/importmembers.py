import json
import sys
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from fairtable.club.member_list import columns, importing
from fairtable.club.member_list.cells import Row
from fairtable.club.member_list.headings import Column
from fairtable.club.member_list.planning import Outcome, Status
from fairtable.core.refused import Refused

ROW_REFUSED, UNREADABLE = 1, 2
KINDS = ", ".join(columns.CHOICES)


class Command(BaseCommand):
    help = "Creates the members of a CSV, TSV or xlsx list, and prints a JSON line for each row."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the list, or - for standard input")
        parser.add_argument("--dry-run", action="store_true", help="print the same, change nothing")
        parser.add_argument(
            "--columns",
            help=f"what each column holds, such as name,,email. The kinds are {KINDS}.",
        )
        parser.add_argument("--first-row", type=int, help="the row of the first member")

    def handle(self, *, file: Path, dry_run: bool, **options: Any) -> None:
        try:
            rows = importing.read(_content_of(file))
            layout = _layout(rows, options["columns"], options["first_row"])
            outcomes = (importing.preview if dry_run else importing.import_members)(rows, layout)
        except OSError as error:
            raise _unreadable(f"Cannot read {file}: {error.strerror}.") from None
        except Refused as refusal:
            raise _unreadable(refusal.message) from None
        for outcome in outcomes:
            self.stdout.write(json.dumps(_line(outcome)))
        if refused := [each.entry.row for each in outcomes if each.status is Status.REFUSED]:
            message = f"Refused rows: {', '.join(map(str, refused))}."
            raise CommandError(message, returncode=ROW_REFUSED)


def _content_of(file: Path) -> bytes:
    with sys.stdin.buffer if str(file) == "-" else file.open("rb") as opened:
        return opened.read(importing.MOST_BYTES + 1)


def _layout(rows: list[Row], stated: str | None, first_row: int | None) -> columns.Layout:
    layout = columns.guess(rows)
    layout = replace(layout, first_row=first_row or layout.first_row)
    if stated is None:
        if layout.is_sure:
            return layout
        top = columns.header_of(rows) or rows[0]
        raise _unreadable(
            f"It is not clear which column is which. Row {top.number} has {top.cells[:12]}. "
            f"Name them in order, as in --columns name,,email. The kinds are {KINDS}. "
            "If the members do not begin right after the headings, give --first-row too."
        )
    kinds = {index: kind.strip() for index, kind in enumerate(stated.split(",")) if kind.strip()}
    if not kinds or len({*kinds.values()} & {*columns.CHOICES}) < len(kinds):
        raise _unreadable(f"--columns takes each of these at most once: {KINDS}.")
    return replace(layout, columns={Column(kind): index for index, kind in kinds.items()})


def _line(outcome: Outcome) -> dict[str, object]:
    entry = outcome.entry
    line = {
        "row": entry.row,
        "name": outcome.name,
        "real_name": entry.real_name,
        "email": entry.email,
        "status": outcome.status,
    }
    return line | {"error": outcome.error} if outcome.error else line


def _unreadable(message: str) -> CommandError:
    return CommandError(message, returncode=UNREADABLE)
