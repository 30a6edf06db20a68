"""Runs in a confined child, with no Django. A file's name is no guide: many an .xls is text."""

from fairtable.club.member_list import text_files, workbooks
from fairtable.club.member_list.cells import Reading


def read(content: bytes, most_bytes: int, encoding: str = "", sheet: str = "") -> Reading:
    """`most_bytes` is what a workbook may unpack to."""
    if content.startswith(workbooks.SIGNATURES):
        return workbooks.read(content, most_bytes, sheet)
    return text_files.read(content, encoding)
