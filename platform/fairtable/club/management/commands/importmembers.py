import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from fairtable.club.member_list import columns, importing
from fairtable.club.member_list.columns import Column, Row
from fairtable.club.member_list.files import Reading
from fairtable.club.member_list.planning import Answer, Outcome, Status
from fairtable.foundation.refused import Refused

ROW_REFUSED, UNREADABLE = 1, 2
KINDS = ", ".join(columns.CHOICES)


class Command(BaseCommand):
    help = (
        "Creates the members of a spreadsheet or a CSV file, and prints a JSON line for each row."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the list, or - for standard input")
        parser.add_argument("--dry-run", action="store_true", help="print the same, change nothing")
        parser.add_argument(
            "--columns",
            help=f"what each column holds, such as name,,email. The kinds are {KINDS}.",
        )
        parser.add_argument("--first-row", type=int, help="the row of the first member")
        parser.add_argument("--encoding", default="", help="of a text file, such as mac-roman")
        parser.add_argument("--sheet", default="", help="of a workbook, by its name")
        for answer, meaning in ((Answer.SAME, "the member"), (Answer.NEW, "someone else")):
            parser.add_argument(
                f"--{answer}",
                type=_row_numbers,
                default=[],
                metavar="ROW,ROW",
                help=f"rows with a member's real name and another address, which are {meaning}",
            )

    def handle(self, *, file: Path, dry_run: bool, **options: Any) -> None:
        try:
            reading = importing.read(_content_of(file), options["encoding"], options["sheet"])
            for remark in _remarks(reading, options["encoding"], options["sheet"]):
                self.stderr.write(remark)
            layout = _layout(reading.rows, options["columns"], options["first_row"])
            answers = {row: answer for answer in Answer for row in options[answer]}
            act = importing.preview if dry_run else importing.import_members
            outcomes = act(reading.rows, layout, answers)
        except OSError as error:
            raise _unreadable(f"Cannot read {file}: {error.strerror}.") from None
        except Refused as refusal:
            raise _unreadable(refusal.message) from None
        for outcome in outcomes:
            self.stdout.write(json.dumps(_line(outcome)))
        if refused := [each.entry.row for each in outcomes if each.status is Status.REFUSED]:
            message = f"Refused rows: {', '.join(map(str, refused))}."
            if asked := ",".join(str(each.entry.row) for each in outcomes if each.is_a_question):
                message += f" Run it again with --same or --new for each of {asked}."
            raise CommandError(message, returncode=ROW_REFUSED)


def _row_numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def _remarks(reading: Reading, encoding: str, sheet: str) -> Iterator[str]:
    if reading.encodings and not encoding:
        used, *others = (f"{name} ({sample})" for name, sample in reading.encodings.items())
        yield (
            f"The encoding is not certain. It was read as {used}. "
            "If that is wrong, take any misspelt member off the list on the Invitations page, "
            f"and give --encoding with one of: {'; '.join(others)}."
        )
    if reading.sheets and not sheet:
        used, *others = map(repr, reading.sheets)
        yield f"The sheet {used} was read. For another, give --sheet: {', '.join(others)}."
    if reading.hidden_rows:
        yield f"Hidden rows were left out: {', '.join(map(str, reading.hidden_rows))}."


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
            "It is not clear which column is which, or whether every row is a member. "
            f"Row {top.number} has {top.cells[:12]}. "
            f"Name the columns in order, as in --columns name,,email. The kinds are {KINDS}. "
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
    if outcome.is_corrected:
        line["corrected_from"] = outcome.corrected_from
    return line | {"error": outcome.error} if outcome.error else line


def _unreadable(message: str) -> CommandError:
    return CommandError(message, returncode=UNREADABLE)
