from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema
from pydantic import StrictInt

from accounts.api_access import api_open_to
from accounts.permissions import Audience, MemberRequest, member_of
from fairtable.foundation.refused import Refused
from fairtable.play import actions, queries
from fairtable.play.computers import moves
from fairtable.play.departure_costs import LeavingCost, cost_in_words, cost_of_leaving
from fairtable.play.turn_based import holidays, own_games
from fairtable.tables import history
from fairtable.tables.log import voice
from fairtable.tables.queries import visible_table

router = Router(auth=api_open_to(Audience.ANYONE_OR_GUEST), tags=["tables"])


@router.get("/tables/{table_id}")
def view(request: HttpRequest, table_id: str, moves: bool = False) -> dict[str, Any]:
    """The caller's view, as on the table's socket."""
    return queries.view_for(member_of(request), table_id, with_moves=moves)


class NewMove(Schema):
    version: StrictInt
    move: dict[str, Any]


@router.post("/tables/{table_id}/moves", auth=api_open_to(Audience.MEMBER_OR_GUEST))
def move(request: MemberRequest, table_id: str, body: NewMove) -> dict[str, Any]:
    """Make a move, as on the socket. The answer is the caller's next view, with `moves`."""
    after = actions.move(request.user, table_id, body.version, body.move)
    return queries.view_after_own_change(request.user, after)


@router.put("/tables/{table_id}/draft", auth=api_open_to(Audience.MEMBER_OR_GUEST))
def leave_draft(request: MemberRequest, table_id: str, body: NewMove) -> dict[str, Any]:
    """The move to make for the caller if the timed phase runs out. The answer is their view."""
    after = actions.leave_draft(request.user, table_id, body.version, body.move)
    return queries.view_after_own_change(request.user, after)


class Hint(Schema):
    version: int
    move: dict[str, Any]
    text: str


@router.post("/tables/{table_id}/hint", auth=api_open_to(Audience.MEMBER), response=Hint)
def hint(request: MemberRequest, table_id: str) -> dict[str, Any]:
    """What the strong player would do, in a game that began with no other person."""
    return moves.hint(request.user, table_id)


class OwnDeparture(Schema):
    departure: str
    cost: str


@router.get(
    "/tables/{table_id}/departure",
    auth=api_open_to(Audience.SIGNED_IN_OR_GUEST),
    response=OwnDeparture,
)
def departure(request: MemberRequest, table_id: str) -> OwnDeparture:
    """How the caller went from this game, and a sentence that says what it cost them."""
    seats = visible_table(table_id, request.user).seats
    seat = seats.filter(member=request.user).exclude(departure="").first()
    if seat is None:
        raise Refused("not_departed", _("You have not gone from this game."))
    return OwnDeparture(departure=seat.departure, cost=voice().speak(cost_in_words(seat)))


@router.post("/tables/{table_id}/return", auth=api_open_to(Audience.MEMBER_OR_GUEST))
def take_seat_back(request: MemberRequest, table_id: str) -> dict[str, Any]:
    """Take the seat back from its stand-in, after an expulsion. The answer is the caller's view."""
    after = actions.take_seat_back(request.user, table_id)
    return queries.view_after_own_change(request.user, after)


@router.get("/tables/{table_id}/leaving-cost", auth=api_open_to(Audience.MEMBER_OR_GUEST))
def leaving_cost(request: MemberRequest, table_id: str) -> LeavingCost:
    """What leaving this game would take from the caller at this moment."""
    return cost_of_leaving(request.user, table_id)


class OwnTable(Schema):
    id: str
    game: str
    your_move: bool
    due_at: datetime | None


@router.get("/me/tables", auth=api_open_to(Audience.MEMBER), response=list[OwnTable])
def own_tables(request: MemberRequest) -> list[OwnTable]:
    """The caller's games in progress, soonest due first. At `due_at` they can be expelled."""
    return [
        OwnTable(id=own.table.id, game=own.table.game, your_move=own.your_move, due_at=own.due_at)
        for own in own_games.games_of(request.user)
    ]


class NewHoliday(Schema):
    days: StrictInt


class HolidayState(Schema):
    until: datetime | None
    days_left: int


@router.get("/me/holiday", auth=api_open_to(Audience.MEMBER), response=HolidayState)
def holiday(request: MemberRequest) -> HolidayState:
    current = holidays.current_holiday(request.user)
    until = current.until if current else None
    return HolidayState(until=until, days_left=holidays.days_left(request.user))


@router.post("/me/holiday", auth=api_open_to(Audience.MEMBER), response=HolidayState)
def set_holiday(request: MemberRequest, body: NewHoliday) -> HolidayState:
    """Start a holiday now. 0 days ends it."""
    if body.days:
        holidays.start_holiday(request.user, body.days)
    else:
        holidays.end_holiday(request.user)
    return holiday(request)


@router.get("/tables/{table_id}/log")
def log(request: HttpRequest, table_id: str, spectator: bool = False) -> list[dict[str, Any]]:
    """The whole log. A view has only its latest lines. `spectator` leaves out the caller's own."""
    return queries.log_for(member_of(request), table_id, as_spectator=spectator)


@router.get("/tables/{table_id}/record")
def record(request: HttpRequest, table_id: str) -> dict[str, Any]:
    """The record of a game that is over, as `fairtable replay` reads it."""
    return history.record(visible_table(table_id, member_of(request)))
