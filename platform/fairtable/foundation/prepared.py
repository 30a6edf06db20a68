"""Queries that are quick to turn into SQL, or are turned into it once.

Django takes some twenty times as long to write a short query as the database takes to answer it.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import wraps
from itertools import count
from typing import Any, TypeVar, TypeVarTuple

import orjson
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import QuerySet, Value
from django.db.models.expressions import ExpressionList, RawSQL

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")


def prepared(
    query: Callable[[*Arguments], "QuerySet[Any, Row]"],
) -> Callable[[*Arguments], list[Row]]:
    """Makes a function that builds a queryset return its rows, read afresh at each call.

    The function itself runs once, with a blank for each argument. So whatever can differ between
    calls must be an argument, the time too, and may only be handed on to the ORM. An argument is a
    number, a text, a moment, or a list or set of them for `__in`. None, True and False arrive as
    they are, and may steer the function.
    """
    statements: dict[tuple[object, ...], _Statement] = {}

    @wraps(query)
    def rows(*arguments: *Arguments) -> list[Row]:
        given = [_padded(each) if isinstance(each, list | set) else each for each in arguments]
        shape = tuple(map(_shape, given))
        if shape not in statements:
            places = count()
            try:
                statements[shape] = _Statement(query(*(_blank(each, places) for each in given)))  # type: ignore[arg-type]
            except EmptyResultSet:
                return []
        values = [each for one in given for each in (one if isinstance(one, list) else [one])]
        return statements[shape].rows([each for each in values if not _steers(each)])

    return rows


class _Blank(Value):
    """Stands among a statement's parameters for the value that each call gives in its place."""

    def __init__(self, example: object, place: int) -> None:
        super().__init__(example)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]

    def __str__(self) -> str:
        raise TypeError("A prepared query can only hand its argument on to the ORM.")


class _Statement:
    def __init__(self, queryset: "QuerySet[Any, Any]") -> None:
        self.compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        # Each call copies this, and needs only the shape of its rows.
        self.queryset = queryset.all()
        self.queryset.query.clear_where()
        self.queryset.query.combined_queries = ()

    def rows(self, values: list[object]) -> list[Any]:
        """Django reads the rows as it always does, from a compiler whose work is already done."""
        connection = connections[DEFAULT_DB_ALIAS]  # this thread's
        parameters = [
            each.output_field.get_db_prep_value(values[each.place], connection)
            if isinstance(each, _Blank)
            else each
            for each in self.parameters
        ]
        compiler, queryset = copy(self.compiler), self.queryset.all()
        vars(compiler).update(connection=connection, as_sql=lambda: (self.sql, parameters))
        vars(queryset.query).update(get_compiler=lambda using: compiler)
        return list(queryset)


def _steers(argument: object) -> bool:
    return argument is None or isinstance(argument, bool)


def _shape(argument: object) -> object:
    if isinstance(argument, list):
        return len(argument), *map(type, argument[:1])
    return argument if _steers(argument) else type(argument)


def _blank(argument: object, places: Iterator[int]) -> object:
    if isinstance(argument, list):
        # One expression, since Django would convert each item of a list to its column's type.
        return argument and ExpressionList(*(_Blank(each, next(places)) for each in argument))
    return argument if _steers(argument) else _Blank(argument, next(places))


def _padded(values: list[Any] | set[Any]) -> list[Any]:
    """To a power of two, so that lists of all lengths share a few statements."""
    known = [each for each in values if each is not None]
    length = 1 << (len(known) - 1).bit_length()
    return known + known[-1:] * (length - len(known))


def many_ids(ids: Iterable[int] | Iterable[str], kind: str = "bigint") -> RawSQL:
    """One parameter for the right side of `__in`, where Django would prepare each id, slowly.

    `kind` is their type in PostgreSQL.
    """
    if connection.vendor == "postgresql":
        rows = f"SELECT value::{kind} FROM json_array_elements_text(%s::json)"
    else:
        rows = "SELECT value FROM json_each(%s)"
    return RawSQL(rows, [orjson.dumps([*ids]).decode()])
