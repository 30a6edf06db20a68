"""The statements that every move, or every second, pays for. So they are written by hand."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import chain
from typing import Any

from django.db import connection, transaction
from msgspec.json import encode
from msgspec.structs import asdict

from fairtable.foundation import milliseconds
from fairtable.play.referee.deadlines import next_deadline
from fairtable.play.state.draft import Change

# Each column that a change writes, with its type in PostgreSQL.
_TABLE_COLUMNS = {
    "revision": "int",
    "version": "int",
    "state": "text",
    "progress": "int",
    "timing": "jsonb",
    "log_length": "int",
    "latest_lines": "jsonb",
    "deadline": "timestamptz",
}
_NAMED_ALIKE = _TABLE_COLUMNS.keys() - {"timing", "deadline"}  # in a snapshot
_MOVE_COLUMNS = {
    "table_id": "text",
    "made_at": "timestamptz",
    "version": "int",
    "seat": "int",
    "move": "jsonb",
    "lines": "jsonb",
    "took_ms": "bigint",
}


def _declared(columns: dict[str, str]) -> str:
    return ", ".join(f"{name} {kind}" for name, kind in columns.items())


_SET = f"SET ({', '.join(_TABLE_COLUMNS)})"
_INTO_MOVES = f"INSERT INTO matches_move ({', '.join(_MOVE_COLUMNS)})"
_LOCKED_IN_ORDER = "SELECT id FROM matches_table WHERE id = ANY(%s) ORDER BY id FOR NO KEY UPDATE"

_POSTGRESQL = f"""
    WITH won AS (
        UPDATE matches_table AS t {_SET} = ({", ".join(f"c.{name}" for name in _TABLE_COLUMNS)})
        FROM jsonb_to_recordset(%s::jsonb) AS c (id text, moves jsonb, {_declared(_TABLE_COLUMNS)})
        WHERE t.id = ANY(ARRAY({_LOCKED_IN_ORDER})) AND t.id = c.id AND t.revision = c.revision - 1
        RETURNING t.id, c.moves
    ), stored AS (
        {_INTO_MOVES}
        SELECT m.* FROM won, jsonb_to_recordset(won.moves) AS m ({_declared(_MOVE_COLUMNS)})
    )
    SELECT id FROM won
"""

# Each statement, and each row read, hands Python's lock to another thread and waits to get it
# back. So SQLite also takes a whole batch in a few statements.
_SQLITE_BATCH = 100
_SQLITE_REVISIONS = "SELECT group_concat(id || ':' || revision) FROM matches_table WHERE id IN {}"
_SQLITE_UPDATE = f"""
    WITH c (id, {", ".join(_TABLE_COLUMNS)}) AS (VALUES {{}})
    UPDATE matches_table
    {_SET} = (SELECT {", ".join(_TABLE_COLUMNS)} FROM c WHERE c.id = matches_table.id)
    WHERE id IN {{}}
"""

_NEWER = {
    "postgresql": """
        SELECT t.id, t.revision FROM json_each_text(%s::json) AS known, matches_table AS t
        WHERE t.id = known.key AND t.revision > known.value::int
    """,
    # CROSS JOIN makes SQLite start from the list, and not from every table that was ever played.
    "sqlite": """
        SELECT t.id, t.revision FROM json_each(%s) AS known CROSS JOIN matches_table AS t
        WHERE t.id = known.key AND t.revision > known.value
    """,
}


def newer_than(revisions: Mapping[str, int]) -> list[tuple[str, int]]:
    """The tables that are past those revisions. The database compares, and returns no others."""
    with connection.cursor() as cursor:
        cursor.execute(_NEWER[connection.vendor], [encode(revisions).decode()])
        return list(cursor.fetchall())


def write(changes: Sequence[Change]) -> set[str]:
    """Store changes of different tables, each with its moves, in one commit.

    Returns the tables whose change was stored. At the others, another change came first.
    """
    rows = [_row(change) for change in changes]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_POSTGRESQL, [encode(rows).decode(), [row["id"] for row in rows]])
            return {table_id for (table_id,) in cursor.fetchall()}
        with transaction.atomic(savepoint=False):
            return {table_id for some in _batches(rows) for table_id in _to_sqlite(cursor, some)}


def _row(change: Change) -> dict[str, Any]:
    after, deadline = change.after, next_deadline(change.after)
    made = {"table_id": change.table_id, "made_at": change.made_at}
    return {name: getattr(after, name) for name in _NAMED_ALIKE} | {
        "id": change.table_id,
        "timing": after.proceedings,
        "deadline": None if deadline is None else milliseconds.as_datetime(deadline),
        "moves": [made | asdict(move) for move in change.moves],
    }


def _to_sqlite(cursor: Any, rows: Sequence[dict[str, Any]]) -> list[str]:
    """The transaction holds SQLite's one write lock, so the revisions stay as they are read."""
    cursor.execute(_SQLITE_REVISIONS.format(_places(rows)), [row["id"] for row in rows])
    stored = (cursor.fetchone()[0] or "").split(",")
    won = [row for row in rows if f"{row['id']}:{row['revision'] - 1}" in stored]
    ids = [row["id"] for row in won]
    if tables := [[row["id"], *_values(row, _TABLE_COLUMNS)] for row in won]:
        places = ",".join(map(_places, tables))
        cursor.execute(_SQLITE_UPDATE.format(places, _places(ids)), [*chain(*tables), *ids])
    for moves in _batches([_values(move, _MOVE_COLUMNS) for row in won for move in row["moves"]]):
        cursor.execute(f"{_INTO_MOVES} VALUES {','.join(map(_places, moves))}", [*chain(*moves)])
    return ids


def _values(row: dict[str, Any], columns: dict[str, str]) -> list[Any]:
    return [_for_sqlite(row[name], kind) for name, kind in columns.items()]


def _for_sqlite(value: Any, kind: str) -> Any:
    if kind == "jsonb":
        return encode(value).decode()
    # As Django writes a datetime to SQLite: in UTC, with no zone.
    return str(value.replace(tzinfo=None)) if isinstance(value, datetime) else value


def _batches(items: Sequence[Any]) -> list[Sequence[Any]]:
    return [items[first : first + _SQLITE_BATCH] for first in range(0, len(items), _SQLITE_BATCH)]


def _places(values: Sequence[Any]) -> str:
    return f"({','.join(['%s'] * len(values))})"
