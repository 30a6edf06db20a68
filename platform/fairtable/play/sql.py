"""The only SQL written by hand: storing changes to games, which every move does."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from typing import Any

import orjson
from django.db import connection, transaction

from fairtable.core import milliseconds
from fairtable.play.draft import Draft, MadeMove
from fairtable.play.referee.deadlines import next_deadline

_INTO_MOVES = "INSERT INTO matches_move (table_id, made_at, version, seat, move, lines, took_ms)"

_POSTGRESQL = f"""
    WITH won AS (
        UPDATE matches_table AS t
        SET revision = c.revision, version = c.version, state = c.state, progress = c.progress,
            timing = c.timing, log_length = c.log_length, latest_lines = c.latest_lines,
            deadline = c.deadline
        FROM jsonb_to_recordset(%s::jsonb) AS c (
            id text, revision int, version int, state text, progress int, timing jsonb,
            log_length int, latest_lines jsonb, deadline timestamptz, made_at timestamptz,
            moves jsonb
        )
        WHERE t.id = ANY(%s) AND t.id = c.id AND t.revision = c.revision - 1
        RETURNING t.id, c.made_at, c.moves
    ), stored AS (
        {_INTO_MOVES}
        SELECT won.id, won.made_at, m.*
        FROM won, jsonb_to_recordset(won.moves)
            AS m (version int, seat int, move jsonb, lines jsonb, took_ms bigint)
    )
    SELECT id FROM won
"""

# Each statement, and each row read, hands Python's lock to another thread and waits to get it
# back. So SQLite also takes a whole batch in a few statements.
_SQLITE_BATCH = 100
_SQLITE_REVISIONS = "SELECT group_concat(id || ':' || revision) FROM matches_table WHERE id IN {}"
_SQLITE_UPDATE = """
    UPDATE matches_table
    SET (revision, version, state, progress, timing, log_length, latest_lines, deadline) = (
        SELECT column2, column3, column4, column5, column6, column7, column8, column9
        FROM (VALUES {}) WHERE column1 = matches_table.id
    )
    WHERE id IN {}
"""


def write(drafts: Sequence[Draft]) -> set[str]:
    """Store sealed drafts of different tables, each with its moves, in one commit.

    Returns the tables whose draft was stored. At the others, another change came first.
    """
    rows = sorted(map(_row, drafts), key=lambda row: row["id"])
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_POSTGRESQL, [_json(rows), [row["id"] for row in rows]])
            return {table_id for (table_id,) in cursor.fetchall()}
        with transaction.atomic(savepoint=False):
            return {table_id for some in _batches(rows) for table_id in _to_sqlite(cursor, some)}


def _row(draft: Draft) -> dict[str, Any]:
    snapshot, deadline = draft.snapshot, next_deadline(draft.snapshot)
    return {
        "id": snapshot.terms.table_id,
        "revision": snapshot.revision,
        "version": snapshot.version,
        "state": snapshot.state,
        "progress": snapshot.terms.rules.progress(snapshot.position),
        "timing": snapshot.timing,
        "log_length": snapshot.log_length,
        "latest_lines": snapshot.latest_lines,
        "deadline": None if deadline is None else milliseconds.as_datetime(deadline),
        "made_at": milliseconds.as_datetime(draft.now),
        "moves": draft.moves,
    }


def _to_sqlite(cursor: Any, rows: Sequence[dict[str, Any]]) -> list[str]:
    """The transaction holds SQLite's one write lock, so the revisions stay as they are read."""
    cursor.execute(_SQLITE_REVISIONS.format(_places(rows)), [row["id"] for row in rows])
    stored = (cursor.fetchone()[0] or "").split(",")
    won = [row for row in rows if f"{row['id']}:{row['revision'] - 1}" in stored]
    ids = [row["id"] for row in won]
    if tables := [_table_values(row) for row in won]:
        places = ",".join(map(_places, tables))
        cursor.execute(_SQLITE_UPDATE.format(places, _places(ids)), [*chain(*tables), *ids])
    for moves in _batches([_move_values(row, made) for row in won for made in row["moves"]]):
        cursor.execute(f"{_INTO_MOVES} VALUES {','.join(map(_places, moves))}", [*chain(*moves)])
    return ids


def _table_values(row: dict[str, Any]) -> list[Any]:
    return [
        *(row["id"], row["revision"], row["version"], row["state"], row["progress"]),
        *(_json(row["timing"]), row["log_length"], _json(row["latest_lines"])),
        _naive(row["deadline"]),
    ]


def _move_values(row: dict[str, Any], made: MadeMove) -> list[Any]:
    return [
        *(row["id"], _naive(row["made_at"]), made.version, made.seat),
        *(_json(made.move), _json(made.lines), made.took_ms),
    ]


def _batches(items: Sequence[Any]) -> list[Sequence[Any]]:
    return [items[first : first + _SQLITE_BATCH] for first in range(0, len(items), _SQLITE_BATCH)]


def _places(values: Sequence[Any]) -> str:
    return f"({','.join(['%s'] * len(values))})"


def _json(value: Any) -> str:
    return orjson.dumps(value).decode()


def _naive(when: datetime | None) -> str | None:
    """As Django writes a datetime to SQLite: in UTC, with no zone."""
    return None if when is None else str(when.replace(tzinfo=None))
