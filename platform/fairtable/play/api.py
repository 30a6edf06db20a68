from typing import Any

from django.http import HttpRequest
from ninja import Router

from accounts.api_access import api_open_to
from accounts.permissions import Audience, member_of
from fairtable.matches import history
from fairtable.matches.log import whole_log
from fairtable.matches.queries import visible_table
from fairtable.play import queries

router = Router(auth=api_open_to(Audience.ANYONE), tags=["tables"])


@router.get("/tables/{table_id}")
def view(request: HttpRequest, table_id: str, moves: bool = False) -> dict[str, Any]:
    """The caller's view, as on the table's socket."""
    return queries.view_for(member_of(request), table_id, with_moves=moves)


@router.get("/tables/{table_id}/log")
def log(request: HttpRequest, table_id: str) -> list[dict[str, Any]]:
    """The whole log. A view carries only its latest lines."""
    return [entry.as_json() for entry in whole_log(visible_table(table_id, member_of(request)))]


@router.get("/tables/{table_id}/record")
def record(request: HttpRequest, table_id: str) -> dict[str, Any]:
    """The record of a game that is over, as `fairtable replay` reads it."""
    return history.record(visible_table(table_id, member_of(request)))
