"""Rows as a file to download. Whatever is text stays text, and is never taken for a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import date
from io import BytesIO, StringIO
from typing import Literal, TypeAlias

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from fairtable.foundation.concurrency.confined import run_confined

Cell: TypeAlias = str | float | date | None
Kind: TypeAlias = Literal["csv", "xlsx"]

CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WIDEST_COLUMN = 50
MOST_ROWS_WRITTEN_HERE = 1000  # a longer workbook takes seconds, so a child process writes it


def download(name: str, kind: Kind, rows: Sequence[Sequence[Cell]]) -> HttpResponse:
    """The first row has the headings."""
    if kind == "csv":
        content, content_type = _as_csv(rows), CSV
    elif len(rows) <= MOST_ROWS_WRITTEN_HERE:
        content, content_type = _as_xlsx(rows), XLSX
    else:
        content, content_type = run_confined(_as_xlsx, rows, megabytes=2048, cpu_seconds=120), XLSX
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.{kind}")}
    return HttpResponse(content, content_type, headers=headers)


def _as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    file = StringIO()
    csv.writer(file).writerows(map(_in_csv, row) for row in rows)
    text = file.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def _in_csv(cell: Cell) -> Cell:
    """A spreadsheet would take -2, 007 or TRUE for a formula or a value."""
    if isinstance(cell, float):
        return f"{cell:.10g}"
    if not cell or not isinstance(cell, str):
        return cell
    is_safe = cell[0].isalpha() and cell.casefold() not in ("true", "false", "vrai", "faux")
    return cell if is_safe else f"'{cell}"


def _as_xlsx(rows: Sequence[Sequence[Cell]]) -> bytes:
    # Slow to load, and most processes never need it.
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append([_escaped(cell) or None if isinstance(cell, str) else cell for cell in row])
    for column in sheet.columns:
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
        column[0].font = Font(bold=True)
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(WIDEST_COLUMN, widest + 3)
    sheet.freeze_panes = "A2"
    book.save(file := BytesIO())
    return file.getvalue()


def _escaped(text: str) -> str:
    """In a workbook, _x0041_ stands for A. That is also how to write what XML cannot hold."""
    special = r"_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f\ufffe\uffff]"
    return re.sub(special, lambda found: f"_x{ord(found[0]):04X}_", text)
