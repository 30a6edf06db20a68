"""The only SQL written by hand: storing a change, which every move does."""

from collections.abc import Sequence
from typing import Any

import orjson
from django.db import connection, transaction

from fairtable.core import moments
from fairtable.play.draft import Draft

_UPDATE = """
    UPDATE matches_table
    SET revision = %s, version = %s, state = %s, progress = %s, timing = %s,
        log_length = %s, latest_lines = %s, deadline = %s
    WHERE id = %s AND revision = %s
"""
_INTO_MOVES = "INSERT INTO matches_move (table_id, version, seat, move, lines, made_at, took_ms)"
_INSERT = f"{_INTO_MOVES} VALUES (%s, %s, %s, %s, %s, %s, %s)"
_UPDATE_AND_INSERT = f"""
    WITH won AS ({_UPDATE} RETURNING id)
    {_INTO_MOVES} SELECT %s, %s, %s, %s::jsonb, %s::jsonb, %s, %s FROM won
"""


def write(draft: Draft, deadline: int | None) -> bool:
    """Store the table's row and the new moves together. False if another change came first."""
    round, table_id = draft.round, draft.round.setting.table_id
    row: list[Any] = [
        *(round.revision, round.version, round.state),
        round.setting.rules.progress(round.position),
        *(_json(round.timing), round.log_length, _json(round.latest_lines), _datetime(deadline)),
        *(table_id, draft.before.revision),
    ]
    made_at = _datetime(draft.now)
    moves: Sequence[list[Any]] = [
        [table_id, m.version, m.seat, _json(m.move), _json(m.lines), made_at, m.took_ms]
        for m in draft.moves
    ]
    with connection.cursor() as cursor:
        if len(moves) == 1 and connection.vendor == "postgresql":
            cursor.execute(_UPDATE_AND_INSERT, row + moves[0])  # one round trip, and atomic
            return bool(cursor.rowcount)
        with transaction.atomic(savepoint=False):
            cursor.execute(_UPDATE, row)
            if not cursor.rowcount:
                return False
            for move in moves:
                cursor.execute(_INSERT, move)
    return True


def _json(value: Any) -> str:
    return orjson.dumps(value).decode()


def _datetime(moment: int | None) -> Any:
    when = None if moment is None else moments.as_datetime(moment)
    return connection.ops.adapt_datetimefield_value(when)
