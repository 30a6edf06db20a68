"""The cells of a CSV, TSV or xlsx file, or of pasted text."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from email.utils import getaddresses
from enum import Enum, auto
from io import BytesIO
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

from fairtable.club.member_list.encodings import decoded
from fairtable.club.member_list.headings import column_headed

MOST_ROWS = 5000
MOST_COLUMNS = 200
ROWS_ABOVE_THE_LIST = 30  # for a title, notes and the headings
LINES_OF_A_ROW = 50  # a cell in quotes may hold line breaks

_GAP = "  "  # stands for columns that are lined up with spaces
_SEPARATORS = ("\t", ";", ",", "|", ":", _GAP, " ")
_ADDRESS = r"[^\s@<>()\[\],;:|\"]+@[^\s@<>()\[\],;:|\"]+"
_AS_IN_MAIL = re.compile(rf"\s*(?:(?:\"[^\"]*\"|[^<>@,;\"]*)\s*<{_ADDRESS}>|{_ADDRESS})\s*")
_NAME_AND_ADDRESS = re.compile(rf"([^@]{{1,200}}?)[\s:(<\u2013-]+({_ADDRESS})[)>]?")


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


class Fault(Enum):
    TOO_LARGE = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_COLUMNS = auto()
    NOT_A_LIST = auto()


class Unreadable(Exception):
    """Its one argument is a Fault."""


def rows_of(content: bytes, most_bytes: int) -> list[Row]:
    """Without the empty ones. `most_bytes` is what a workbook may unpack to."""
    if content.startswith(b"PK\x03\x04"):
        return _of_workbook(content, most_bytes)
    text = decoded(content).rstrip("\0\x1a")
    start = text[:4000]
    is_binary = len(re.findall(r"[\x00-\x08\x0e-\x1f]", start)) > max(2, len(start) / 50)
    if is_binary or start.lstrip().startswith(("%PDF", "{\\rtf", "<?xml", "<!DOC", "<html", "[{")):
        raise Unreadable(Fault.NOT_A_LIST)
    return _of_text(text)


def is_address(cell: str) -> bool:
    return len(cell) < 400 and bool(re.fullmatch(rf"(mailto:)?<?{_ADDRESS}>?", cell))


def _kept(rows: Iterable[Iterable[object]]) -> list[Row]:
    kept = []
    for number, row in enumerate(rows, 1):
        cells = ["" if value is None else _tidied(str(value)) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Unreadable(Fault.TOO_MANY_COLUMNS)
        if not re.fullmatch(r"[-=_+:|]*|```\w*", "".join(cells)):  # empty, or a rule or a fence
            kept.append(Row(number, cells))
        if len(kept) > MOST_ROWS + ROWS_ABOVE_THE_LIST:
            raise Unreadable(Fault.TOO_MANY_ROWS)
    return kept


def _tidied(cell: str) -> str:
    cell = " ".join(re.sub(r"[\ufeff\u200b\xad]", "", cell).split())
    # The two ways in which exports keep a spreadsheet from reading a cell as a formula or a number.
    return re.sub(r"^=\"(.*)\"$|^'([\W\d_].*|true|false|vrai|faux)$", r"\1\2", cell, flags=re.I)


def _headings_in(rows: Iterable[Iterable[str]]) -> int:
    return max((len({*map(column_headed, cells)} - {None}) for cells in rows), default=0)


def _of_workbook(content: bytes, most_bytes: int) -> list[Row]:
    """Of the sheet whose headings are the most like a member list's, or else the first."""
    from openpyxl import load_workbook

    try:
        with ZipFile(BytesIO(content)) as archive:
            # The zip reader stops at the size that is stated here, so a false one gains nothing.
            if sum(part.file_size for part in archive.infolist()) > most_bytes:
                raise Unreadable(Fault.TOO_LARGE)
        book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
        scores = {}
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs state a wrong size
            top = _kept(islice(sheet.iter_rows(values_only=True), ROWS_ABOVE_THE_LIST))
            scores[sheet] = (_headings_in(row.cells for row in top), bool(top))
        return _kept(max(scores, key=lambda sheet: scores[sheet]).iter_rows(values_only=True))
    except (Unreadable, MemoryError):
        raise
    except Exception as error:  # a damaged file raises errors of many kinds
        raise Unreadable(Fault.NOT_A_LIST) from error


def _of_text(text: str) -> list[Row]:
    lines = re.split(r"\r*\n|[\r\x85\u2028]", text)
    if stated := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE):
        return _kept(_split(["", *lines[1:]], stated[1]))
    if recipients := _as_recipients(text):
        return _kept(recipients)
    sample = [line[:5000] for line in islice(filter(str.strip, lines), 200)]
    scores = {each: _fit(list(_split(sample, each)), each) for each in _SEPARATORS}
    separator = max(scores, key=lambda each: scores[each])
    if any(scores[separator]):
        return _kept(_split(lines, separator))
    return _kept(_name_and_address(line.strip().strip('"')) for line in lines)


def _as_recipients(text: str) -> list[tuple[str, str]]:
    """A mail's "To" line: `Ann Lee <ann@example.org>, bob@example.org`. Empty for anything else."""
    parts = list(filter(str.strip, re.findall(r'(?:"[^"\n]{0,200}"|[^,;\r\n])+', text)))
    if all(len(part) < 400 and _AS_IN_MAIL.fullmatch(part) for part in parts):
        return [getaddresses([part.strip()])[0] for part in parts]
    return []


def _name_and_address(line: str) -> list[str]:
    line = re.sub(r"^(\d{1,4}[.)]|[-*•])\s+", "", line)  # a numbered or bulleted list
    if is_address(line):
        return ["", line]
    found = _NAME_AND_ADDRESS.fullmatch(line) if len(line) < 600 else None
    return list(found.groups()) if found else [line]


def _fit(rows: list[list[str]], separator: str) -> tuple[int, int, bool]:
    """How well a separator fits: by the headings and addresses it sets apart, then by evenness."""
    divided = [[cell.strip() for cell in row] for row in rows if len(row) > 1]
    width, even = Counter(map(len, divided)).most_common(1)[0] if divided else (0, 0)
    headings = _headings_in(divided[:ROWS_ABOVE_THE_LIST])
    if separator in (":", " "):  # names and titles have these too, so every column needs a heading
        is_table = (
            headings == width > 1 and even == len(divided) and "@" in "".join(map("".join, divided))
        )
        return (headings if is_table else 0), 0, False
    addresses = sum(any(map(is_address, row)) for row in divided)
    return headings, addresses, even > len(rows) / 2


def _split(lines: list[str], separator: str) -> Iterator[list[str]]:
    at = 0
    while at < len(lines):
        cells, used = _next_row(lines[at : at + LINES_OF_A_ROW], separator)
        yield cells
        at += used


def _next_row(lines: list[str], separator: str) -> tuple[list[str], int]:
    """Its cells, and how many lines it took. A stray quote must not swallow the rows after it."""
    if separator == _GAP:
        return re.split(r"\s{2,}", lines[0]), 1
    if '"' not in lines[0]:
        return lines[0].split(separator), 1
    # A space after a closing quote is common, and the strict reader refuses it.
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    tight = (padding.sub('"', line) + "\n" for line in lines)
    reader = csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return [cell.strip().strip('"') for cell in lines[0].split(separator)], 1
