from typing import Annotated

from ninja import Field, Router, Schema
from pydantic import StrictInt

from accounts.api_access import api_open_to
from accounts.permissions import Audience, MemberRequest
from accounts.queries import existing_player
from fairtable.moderation.actions import reporting
from fairtable.moderation.evidence import LARGEST_ID, Pointer

router = Router(auth=api_open_to(Audience.MEMBER), tags=["moderation"])

Number = Annotated[StrictInt, Field(ge=1, le=LARGEST_ID)]


class NewReport(Schema):
    player: str
    reason: str
    text: str = ""
    table: str | None = None
    move: Number | None = None
    line: Number | None = None
    post: Number | None = None
    message: Number | None = None


class ReportId(Schema):
    id: int


@router.post("/reports", response=ReportId)
def report(request: MemberRequest, body: NewReport) -> ReportId:
    """Report a member. A repeat of an open report joins it, and answers with the same id."""
    pointer = Pointer(body.table, body.move, body.line, body.post, body.message)
    filed = reporting.report(
        request.user, existing_player(body.player), body.reason, body.text, pointer
    )
    return ReportId(id=filed.pk)


@router.post("/reports/{report_id}/withdraw", response=ReportId)
def withdraw(request: MemberRequest, report_id: int) -> ReportId:
    """Delete one of the caller's reports, until a moderator has decided on it."""
    reporting.withdraw(request.user, report_id)
    return ReportId(id=report_id)
