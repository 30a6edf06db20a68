"""The only SQL written by hand: storing changes to games, which every move does."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import orjson
from django.db import connection, transaction

from fairtable.core import moments
from fairtable.play.draft import Draft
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

_SQLITE_UPDATE = """
    UPDATE matches_table
    SET revision = %s, version = %s, state = %s, progress = %s, timing = %s, log_length = %s,
        latest_lines = %s, deadline = %s
    WHERE id = %s AND revision = %s
"""
_SQLITE_INSERT = f"{_INTO_MOVES} VALUES (%s, %s, %s, %s, %s, %s, %s)"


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
            return {row["id"] for row in rows if _write_to_sqlite(cursor, row)}


def _row(draft: Draft) -> dict[str, Any]:
    round, deadline = draft.round, next_deadline(draft.round)
    return {
        "id": round.setting.table_id,
        "revision": round.revision,
        "version": round.version,
        "state": round.state,
        "progress": round.setting.rules.progress(round.position),
        "timing": round.timing,
        "log_length": round.log_length,
        "latest_lines": round.latest_lines,
        "deadline": None if deadline is None else moments.as_datetime(deadline),
        "made_at": moments.as_datetime(draft.now),
        "moves": draft.moves,
    }


def _write_to_sqlite(cursor: Any, row: dict[str, Any]) -> bool:
    cursor.execute(
        _SQLITE_UPDATE,
        [
            *(row["revision"], row["version"], row["state"], row["progress"]),
            *(_json(row["timing"]), row["log_length"], _json(row["latest_lines"])),
            *(_naive(row["deadline"]), row["id"], row["revision"] - 1),
        ],
    )
    if not cursor.rowcount:
        return False
    for made in row["moves"]:
        values = [made.version, made.seat, _json(made.move), _json(made.lines), made.took_ms]
        cursor.execute(_SQLITE_INSERT, [row["id"], _naive(row["made_at"]), *values])
    return True


def _json(value: Any) -> str:
    return orjson.dumps(value).decode()


def _naive(when: datetime | None) -> str | None:
    """As Django writes a datetime to SQLite: in UTC, with no zone."""
    return None if when is None else str(when.replace(tzinfo=None))
