"""The routes for what a player has at a table that nobody else sees."""

from typing import Any

from ninja import Router, Schema
from pydantic import StrictBool, StrictInt, StrictStr

from accounts.api_access import api_open_to
from accounts.permissions import Audience, MemberRequest
from fairtable.play.turn_based import private
from fairtable.tables.queries import visible_table

router = Router(auth=api_open_to(Audience.MEMBER_OR_GUEST), tags=["tables"])


@router.get("/tables/{table_id}/missed")
def missed(request: MemberRequest, table_id: str) -> list[dict[str, Any]]:
    """In a turn-based game: the caller's `game` after their last move, and after each since."""
    return private.views_since_own_move(request.user, table_id)


class Notes(Schema):
    text: str


class NewNotes(Notes):
    replacing: str | None = None


@router.get("/tables/{table_id}/notes", response=Notes)
def table_notes(request: MemberRequest, table_id: str) -> Notes:
    return Notes(text=private.note_of(request.user, visible_table(table_id, request.user)))


@router.post("/tables/{table_id}/notes", response=Notes)
def save_table_notes(request: MemberRequest, table_id: str, body: NewNotes) -> Notes:
    """With `replacing`, it is refused if the stored notes are no longer that text."""
    table = visible_table(table_id, request.user)
    return Notes(text=private.save_note(request.user, table, body.text, replacing=body.replacing))


class NewOrder(Schema):
    key: str
    value: StrictStr | StrictInt | StrictBool


@router.get("/tables/{table_id}/orders")
def orders(request: MemberRequest, table_id: str) -> list[dict[str, Any]]:
    """The standing orders that the caller may leave now."""
    return private.orders_of(request.user, table_id)


@router.post("/tables/{table_id}/orders")
def leave_order(request: MemberRequest, table_id: str, body: NewOrder) -> list[dict[str, Any]]:
    """An order's first choice takes it back."""
    private.leave_order(request.user, table_id, body.key, body.value)
    return private.orders_of(request.user, table_id)
