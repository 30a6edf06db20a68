"""Which column holds what, and where the members begin."""

from collections import Counter
from dataclasses import dataclass

from fairtable.club.member_list.cells import ROWS_ABOVE_THE_LIST, Row, is_address
from fairtable.club.member_list.headings import Column, column_headed

CHOICES = [column for column in Column if column is not Column.SOME_NAME]


@dataclass(frozen=True)
class Layout:
    columns: dict[Column, int]  # counted from 0
    first_row: int
    is_sure: bool = True


def guess(rows: list[Row]) -> Layout:
    header = header_of(rows)
    body = [row for row in rows if header is None or row.number > header.number]
    width = max(len(row.cells) for row in rows)
    values = [_filled(body, index) for index in range(width)]
    with_addresses = [index for index in range(width) if _are_addresses(values[index])]
    with_words = [
        index
        for index in range(width)
        if index not in with_addresses and any(map(_has_letters, values[index]))
    ]
    headed: dict[Column, list[int]] = {}
    for index, heading in enumerate(header.cells if header else ()):
        if (column := column_headed(heading)) and (values[index] or not body):
            headed.setdefault(column, []).append(index)
    headed.setdefault(Column.EMAIL, with_addresses)
    headed[Column.SOME_NAME] = [i for i in headed.get(Column.SOME_NAME, []) if i in with_words]
    headed = {column: found for column, found in headed.items() if found}
    is_sure = all(len(found) == 1 for found in headed.values())
    columns = {column: found[0] for column, found in headed.items()}
    if columns.keys() <= {Column.EMAIL} and with_words:
        columns[Column.SOME_NAME] = with_words[0]
        # A first row with no address, above rows that have one, may be headings of some other kind.
        starts_with_a_member = not with_addresses or any(map(is_address, body[0].cells))
        is_sure &= header is None and len(with_words) == 1 and starts_with_a_member
    if Column.SOME_NAME in columns:
        index = columns.pop(Column.SOME_NAME)
        columns.setdefault(_kind_of_name(columns, values[index]), index)
    first_row = header.number + 1 if header else rows[0].number
    if header is None and not is_sure:
        first_row = next((row.number for row in rows if any(map(is_address, row.cells))), first_row)
    return Layout(columns, first_row, is_sure and (bool(columns) or not body))


def header_of(rows: list[Row]) -> Row | None:
    """The row with the most known headings, above the first member's address."""
    best, most = None, 1
    for row in rows[:ROWS_ABOVE_THE_LIST]:
        if len(row.cells) > 1 and best and any(map(is_address, row.cells)):
            break
        known = len({*map(column_headed, row.cells)} - {None})
        is_wider = best is None or len(row.cells) > len(best.cells)
        if (known > most or (known == most and is_wider)) and not any(map(is_address, row.cells)):
            best, most = row, known
    return best


def _kind_of_name(others: dict[Column, int], values: list[str]) -> Column:
    """Of a column headed only "Name"."""
    has_first, has_last = Column.FIRST_NAME in others, Column.LAST_NAME in others
    if has_first != has_last:
        return Column.LAST_NAME if has_first else Column.FIRST_NAME
    if Column.NAME in others:
        return Column.REAL_NAME
    if Column.REAL_NAME in others:
        return Column.NAME
    has_a_space = Counter(" " in value for value in values)
    return Column.REAL_NAME if has_a_space[True] >= has_a_space[False] else Column.NAME


def _filled(rows: list[Row], index: int) -> list[str]:
    return [row.cells[index] for row in rows if index < len(row.cells) and row.cells[index]]


def _are_addresses(values: list[str]) -> bool:
    return bool(values) and sum(map(is_address, values)) >= len(values) / 2


def _has_letters(value: str) -> bool:
    return any(map(str.isalpha, value))
