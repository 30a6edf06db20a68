from http import HTTPStatus
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status

from accounts.api_access import api_open_to
from accounts.permissions import Audience, member_of
from fairtable.foundation.refused import Refused
from fairtable.reviews import actions, queries
from fairtable.tables.queries import visible_table

router = Router(auth=api_open_to(Audience.ANYONE), tags=["tables"])


class Moment(Schema):
    version: int
    seat: int
    played: dict[str, Any]
    better: dict[str, Any]
    loss: float


class Account(Schema):
    average: float
    luck: float
    lost: float
    score: float


class InPoints(Schema):
    expected: list[list[float]]
    accounts: list[Account]
    moments: list[Moment]


class ReadyReview(Schema):
    chances: list[list[float]]
    moments: list[Moment]
    points: InPoints | None = None


class ReviewUnderWay(Schema):
    progress: int


@router.get("/tables/{table_id}/review", response={200: ReadyReview, 202: ReviewUnderWay})
def review(request: HttpRequest, table_id: str) -> Status[Any]:
    """The review of a game that is over. A member's first request has it made, and answers 202."""
    member = member_of(request)
    table = visible_table(table_id, member)
    may_ask = member is not None and not member.is_suspended
    found = actions.ask_for_review(member, table) if may_ask else queries.review_of(table)
    if found is None:
        message = _("Nobody has asked for this game's review yet. Sign in to ask for it.")
        raise Refused("sign_in", message, HTTPStatus.UNAUTHORIZED)
    if not found.is_ready:
        return Status(HTTPStatus.ACCEPTED, {"progress": found.progress})
    findings, seats = queries.findings(found), range(len(table.seats.all()))
    moments = [moment for seat in seats for moment in queries.moments(findings, seat)]
    ready = {"chances": findings.chances, "moments": moments, "points": queries.in_points(found)}
    return Status(HTTPStatus.OK, ready)
