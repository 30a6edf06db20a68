"""Many ids as one parameter of a query. Django prepares each item of a list by itself, slowly."""

from collections.abc import Iterable

import orjson
from django.db import connection
from django.db.models.expressions import RawSQL


def many_ids(ids: Iterable[int] | Iterable[str], kind: str = "bigint") -> RawSQL:
    """For the right side of `__in`. `kind` is their type in PostgreSQL."""
    if connection.vendor == "postgresql":
        rows = f"SELECT value::{kind} FROM json_array_elements_text(%s::json)"
    else:
        rows = "SELECT value FROM json_each(%s)"
    return RawSQL(rows, [orjson.dumps([*ids]).decode()])
