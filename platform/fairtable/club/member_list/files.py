"""The cells of a workbook, a CSV or TSV file, or pasted text. It runs in a confined child."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from posixpath import join, normpath
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring  # type: ignore[import-untyped]

from fairtable.club.member_list import columns
from fairtable.club.member_list.columns import ADDRESS, ROWS_ABOVE_THE_LIST, Row, has_address
from games.messages import say

MOST_ROWS = 5000
MOST_COLUMNS = 200
TOO_MANY_ROWS = say(
    "A member list may have %(most)s rows at most. Import it in parts.", most=MOST_ROWS
)
_TOO_WIDE = say("A member list may have %(most)s columns at most.", most=MOST_COLUMNS)
_NOT_A_LIST = say("This file cannot be read as a list. Save it as CSV or as Excel (.xlsx).")

# What spreadsheets save. The names are for whoever must choose one.
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS 850",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp932": "Shift JIS",
    "cp949": "Windows-949",
    "gb18030": "GB 18030",
}
_UNMISTAKABLE = ["ascii", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
SURE_FROM = 0.5  # chardet's confidence
WORDS_IN_A_SAMPLE = 3

SEPARATORS = "\t;|,"  # the least likely inside a cell first
LINES_OF_A_ROW = 50  # a cell in quotes may hold line breaks
_GAP = "  "  # stands for columns that are lined up with spaces
_OTHER_KINDS = {
    r"BEGIN:VCARD|dn: |version: 1\s": say(
        "This file holds contact cards (vCard or LDIF). "
        "In your address book, export the contacts as CSV."
    ),
    r"<(?:[!?]|[a-z]\w*[\s>])|MIME-Version:": say(
        "This file is a web page or XML, whatever its name says. "
        "Open it in a spreadsheet, and save it as Excel (.xlsx) or CSV."
    ),
    r"\{\\rtf|\[?\s*\{\s*\"|\[\s*[\[\"]|BEGIN:": _NOT_A_LIST,
}
_BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•])\s+")
_RECIPIENT = re.compile(
    rf"""[\s,;]*+(?:("[^"\n]{{0,200}}"|[^<>@;|\t\n]{{0,200}}?) ?<({ADDRESS})>|({ADDRESS}))"""
)
_NAME_AND_ADDRESS = re.compile(rf"([^@]{{1,200}}?)[\s:(<\u2013-]+({ADDRESS})[)>]?[,;]?")
_ADDRESS_AND_NAME = re.compile(rf"({ADDRESS})[\s:(\u2013-]+([^@]{{1,200}}?)\)?")

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass(frozen=True)
class Reading:
    rows: list[Row]  # without the empty ones
    hidden_rows: Sequence[int] = ()  # which were left out
    # Where there is a choice, the one that was read comes first.
    sheets: Sequence[str] = ()
    encodings: Mapping[str, str] = field(default_factory=dict)  # each with a sample of the text


class Unreadable(Exception):
    """Its one argument is a `Message`, which the site translates."""


def read(content: bytes, most_megabytes: int, encoding: str = "", sheet: str = "") -> Reading:
    """A file's name is no guide to its kind: many an .xls is text."""
    from python_calamine import PasswordError  # only the child loads the readers, never the site

    too_large = say(
        "A member list may take %(most)s MB at most, also once it is unpacked.", most=most_megabytes
    )
    try:
        if any(size > most_megabytes * 2**20 for size in _sizes(content)):
            raise Unreadable(too_large)
        if content.startswith((_ZIP, _XLS)):
            return _read_workbook(content, sheet)
        return _read_text(content, encoding)
    except (Unreadable, MemoryError):
        raise
    except PasswordError:
        raise Unreadable(say("This workbook has a password. Save a copy without one.")) from None
    except Exception as error:  # a damaged file raises errors of many kinds
        raise Unreadable(_NOT_A_LIST) from error


def _sizes(content: bytes) -> Iterator[int]:
    yield len(content)  # first, since a file that is too large arrives cut short
    if content.startswith(_ZIP):  # one that lies about its parts meets the child's cap on memory
        yield sum(part.file_size for part in ZipFile(BytesIO(content)).infolist())


def _numbered(rows: Iterable[Sequence[object]]) -> list[Row]:
    kept = []
    for number, row in enumerate(rows, 1):
        if not any(row):  # a spreadsheet may save a million of these
            continue
        cells = [_tidied(_as_text(value)) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Unreadable(_TOO_WIDE)
        if not re.fullmatch(r"[-=_+:| ]*|```\w*", "".join(cells)):  # empty, or a rule or a fence
            kept.append(Row(number, cells))
        if len(kept) > MOST_ROWS + ROWS_ABOVE_THE_LIST:
            raise Unreadable(TOO_MANY_ROWS)
    return kept


def _as_text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _tidied(cell: str) -> str:
    cell = " ".join(re.sub(r"[\ufeff\u200b\xad]", "", cell).split())
    # The two ways in which exports keep a spreadsheet from reading a cell as a formula or a number.
    return re.sub(r"^=\"(.*)\"$|^'([\W\d_].*|true|false|vrai|faux)$", r"\1\2", cell, flags=re.I)


def _read_text(content: bytes, encoding: str) -> Reading:
    import chardet

    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=[*ENCODINGS, *_UNMISTAKABLE],
        compat_names=False,
    )
    if not (encoding := encoding or found["encoding"] or ""):
        raise Unreadable(_NOT_A_LIST)
    try:
        text = content.decode(encoding, "replace").strip("\ufeff\0\x1a")
    except (LookupError, ValueError):
        raise Unreadable(say("There is no encoding of that name.")) from None
    for beginning, fault in _OTHER_KINDS.items():
        if re.match(beginning, text.lstrip(), re.IGNORECASE):
            raise Unreadable(fault)
    is_sure = found["confidence"] >= SURE_FROM or content.isascii()
    return Reading(_rows(text), encodings={} if is_sure else _samples(content, encoding))


def _samples(content: bytes, chosen: str) -> dict[str, str]:
    """The same few words in each encoding, for a person to tell which is right."""
    words = dict.fromkeys(word for word in re.split(rb'[\s,;"]', content) if not word.isascii())
    sample = b", ".join(word[:30] for word in list(words)[:WORDS_IN_A_SAMPLE])
    samples = {encoding: sample.decode(encoding, "replace") for encoding in (chosen, *ENCODINGS)}
    # A UTF-8 file with one damaged byte looks like an older one, so UTF-8 is always offered.
    return {
        encoding: text
        for encoding, text in samples.items()
        if "\ufffd" not in text or encoding in (chosen, "utf-8")
    }


def _rows(text: str) -> list[Row]:
    lines = re.split(r"\r*\n|[\r\x85\u2028]", text)
    if stated := re.fullmatch(r'"?sep=([^"])"?[\s,;]*', lines[0], re.IGNORECASE):
        return _numbered(_split(["", *lines[1:]], stated[1]))
    if recipients := _as_recipients("\n".join(lines)):
        return _numbered(recipients)
    if separator := _separator_in(_typical_line(lines)):
        return _numbered(_split(lines, separator))
    return _numbered(_name_and_address(line.strip().strip('"')) for line in lines)


def _typical_line(lines: list[str]) -> str:
    """The headings, or else a member. A title, a total or a short row may lack the separator."""
    filled = [line[:5000] for line in lines if line.strip()][:200] or [""]
    roughly = [Row(at, re.split(rf"[{SEPARATORS}]|{_GAP}", line)) for at, line in enumerate(filled)]
    if header := columns.header_of(roughly):
        return filled[header.number]
    members = list(filter(has_address, filled)) or filled
    members.sort(key=lambda line: len(set(SEPARATORS) & set(line)))
    return members[len(members) // 2]


def _separator_in(line: str) -> str | None:
    bare = re.sub(r'"[^"]*"|\([^()]*\)', "x", line)
    gap = _GAP if _GAP in line.strip() else None
    return next((each for each in SEPARATORS if each in bare), gap)


def _as_recipients(text: str) -> list[tuple[str, str]]:
    """A mail's "To" line: `Lee, Ann <ann@example.org>; bob@example.org`. Empty for all else."""
    text = re.sub(r"(?im)^(?:to|b?cc|cci|à)\s?:", "", text).rstrip(" \t\n,;")
    recipients, at = [], 0
    while found := _RECIPIENT.match(text, at):
        name, bracketed, bare = found.groups("")
        recipients.append(
            (_BULLET.sub("", name).replace("\\", "").strip("\"', "), bracketed or bare)
        )
        at = found.end()
    return recipients if at == len(text) else []


def _name_and_address(line: str) -> list[str]:
    line = _BULLET.sub("", line)
    if not has_address(line):
        return [line]
    if re.fullmatch(rf"(mailto:)?<?{ADDRESS}>?", line):
        return ["", line]
    if found := _NAME_AND_ADDRESS.fullmatch(line):
        return [found[1], found[2]]
    found = _ADDRESS_AND_NAME.fullmatch(line)
    return [found[2], found[1]] if found else [line]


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


def _read_workbook(content: bytes, chosen: str) -> Reading:
    """Unless one is chosen, the sheet that is the most like a member list, or else the first."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(BytesIO(content))
    shown = (
        book.get_sheet_by_name(each.name, load_merged_cells=False)
        for each in book.sheets_metadata
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
    )
    sheets = {one.name: cells for one in shown if (cells := one.to_python(skip_empty_area=False))}
    if chosen and chosen not in sheets:
        raise Unreadable(say("This workbook has no sheet of that name, or it is empty or hidden."))
    if not sheets:
        return Reading([])

    def likeness(name: str) -> tuple[bool, int]:
        top = _numbered(row[:50] for row in islice(sheets[name], ROWS_ABOVE_THE_LIST))
        header = columns.header_of(top)
        has_addresses = any(has_address(cell) for row in top for cell in row.cells)
        return has_addresses, len(columns.headings_in(header)) if header else 0

    name = chosen or max(sheets, key=likeness)
    # Calamine reads rows that are hidden, by hand or by a filter, like any other.
    hidden = (_hidden_in_xls if content.startswith(_XLS) else _hidden_in_zip)(content, name)
    rows = list(enumerate(sheets[name], 1))
    others = [other for other in sheets if other != name]
    return Reading(
        _numbered(() if number in hidden else cells for number, cells in rows),
        hidden_rows=tuple(at for at, cells in rows if at in hidden and any(cells)),
        sheets=[name, *others] if others else (),
    )


def _hidden_in_xls(content: bytes, sheet: str) -> set[int]:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, formatting_info=True, on_demand=True)
    return {at + 1 for at, row in book.sheet_by_name(sheet).rowinfo_map.items() if row.hidden}


def _hidden_in_zip(content: bytes, sheet: str) -> set[int]:
    archive = ZipFile(BytesIO(content))
    if "content.xml" in archive.namelist():
        return _hidden_in_ods(archive, sheet)
    listed = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    attributes = next(each.attrib for each in listed if each.get("name") == sheet)
    link = next(value for name, value in attributes.items() if name.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    hidden, number = set(), 0
    for row in fromstring(archive.read(normpath(join("/xl", target))[1:])).iterfind("*/{*}row"):
        number = int(row.get("r", number + 1))
        if row.get("hidden") in ("1", "true"):
            hidden.add(number)
    return hidden


def _hidden_in_ods(archive: ZipFile, sheet: str) -> set[int]:
    tables = fromstring(archive.read("content.xml")).iter(f"{_ODS}table")
    table = next(each for each in tables if each.get(f"{_ODS}name") == sheet)
    hidden: set[int] = set()
    number = 1
    for row in table.iter(f"{_ODS}table-row"):
        after = number + int(row.get(f"{_ODS}number-rows-repeated", 1))
        if row.get(f"{_ODS}visibility", "visible") != "visible":
            hidden.update(range(number, after))
        number = after
    return hidden
