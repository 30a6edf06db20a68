"""Locking rows in the one order that keeps PostgreSQL from deadlocking.

A transaction takes what it needs of these from the top down, and never goes back up:

1. the heartbeat, which `uptime.now()` may write: read the time before a transaction begins;
2. members, and under each their cases and sanctions;
3. meetings, then tournaments, then their seasons;
4. tables, and under each its seats and invitations;
5. ratings, then a table's ballot, then reputations;
6. any other row, such as a holiday, a notification or a job;
7. renaming or deleting a member, which waits for every new row that refers to them.

An update or a delete locks its rows too, in no set order. So several rows of one kind are first
taken together, with `hold`. SQLite needs none of this: its transactions run one at a time.
"""

from collections.abc import Collection, Iterable
from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def hold(rows: QuerySet[Row]) -> list[Row]:
    """The rows as stored now, in the order of their keys, locked until the transaction ends.

    Other transactions can still store rows that refer to them.
    """
    return list(rows.select_for_update(no_key=True, of=["self"]).order_by("pk"))


def save_held(model: type[Row], rows: Iterable[Row], fields: Collection[str] = ()) -> None:
    """Saves those fields, or else all, in one statement. `bulk_update` is slow to write its own.

    It would put back a row that was deleted, so the rows or their table must be locked.
    """
    fields = fields or [each.name for each in model._meta.fields if not each.primary_key]
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["pk"], update_fields=fields
    )
