from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import StrictBool, StrictInt

from accounts.actions import create_token
from accounts.api_access import api_open_to
from accounts.permissions import Audience, MemberRequest
from fairtable.foundation.web.site_address import for_sharing
from fairtable.lobby import actions
from fairtable.lobby.actions import companions
from fairtable.lobby.actions.seating import own_seat
from fairtable.lobby.models import VoiceCall
from fairtable.tables.models import TableState
from fairtable.tables.queries import find
from fairtable.tables.speeds import Speed, TimeControl, TurnLimits
from games.levels import Level

router = Router(auth=api_open_to(Audience.MEMBER), tags=["lobby"])
guests_too = api_open_to(Audience.MEMBER_OR_GUEST)


class ClockFigures(Schema):
    start: StrictInt
    increment: StrictInt
    move: StrictInt
    overdraft: StrictInt


class PaceFigures(Schema):
    turn: StrictInt
    reserve: StrictInt


class TableTerms(Schema):
    """What a table and a tournament have in common."""

    game: str
    rated: StrictBool = True
    speed: str | None = None
    clock: ClockFigures | None = None
    pace: PaceFigures | None = None
    options: dict[str, Any] | None = None

    def as_request(self, seats: int) -> actions.TableRequest:
        return actions.TableRequest(
            **self.model_dump(include=TableTerms.model_fields.keys() - {"clock", "pace", "speed"}),
            seats=seats,
            speed=Speed.NORMAL if self.speed is None else self.speed,
            clock=TimeControl(**self.clock.model_dump()) if self.clock else None,
            pace=TurnLimits(**self.pace.model_dump()) if self.pace else None,
        )


class NewTable(TableTerms):
    seats: StrictInt
    private: StrictBool = False
    stand_in: StrictBool | None = None
    take_backs: StrictBool = False
    min_reputation: StrictInt | None = None
    min_elo: StrictInt | None = None
    max_elo: StrictInt | None = None
    language: str | None = None


class TableId(Schema):
    id: str


@router.post("/tables", response=TableId)
def open_table(request: MemberRequest, body: NewTable) -> TableId:
    """Open a table. Its creator is seated, and is its administrator."""
    own_fields = body.model_dump(exclude=set(TableTerms.model_fields))
    asked = replace(body.as_request(body.seats), **own_fields)
    return TableId(id=actions.open_table(request.user, asked, by_program=True).id)


class Joining(Schema):
    side: StrictInt | None = None


@router.post("/tables/{table_id}/join", auth=guests_too, response=TableId)
def join(request: MemberRequest, table_id: str, body: Joining | None = None) -> TableId:
    """Take a seat. In a game with partners, `side` chooses or changes the caller's side."""
    actions.join(request.user, table_id, by_program=True, side=body.side if body else None)
    return TableId(id=table_id)


@router.post("/tables/{table_id}/leave", auth=guests_too, response=TableId)
def leave(request: MemberRequest, table_id: str) -> TableId:
    """Give up a seat. In a game in progress, the seat becomes a zombie."""
    actions.leave(request.user, table_id)
    return TableId(id=table_id)


class NewComputer(Schema):
    level: Level = Level.NORMAL


@router.post("/tables/{table_id}/bots", response=TableId)
def add_computer(request: MemberRequest, table_id: str, body: NewComputer | None = None) -> TableId:
    """Seat one computer player. A game that has only one level plays at that."""
    actions.add_computer(request.user, table_id, body.level if body else Level.NORMAL)
    return TableId(id=table_id)


class NewCompanion(Joining):
    name: str


@router.post("/tables/{table_id}/companions")
def add_companion(request: MemberRequest, table_id: str, body: NewCompanion) -> dict[str, str]:
    """Seat someone who shares the caller's device. The caller then moves for both seats."""
    return {"name": companions.add_companion(request.user, table_id, body.name, body.side).name}


@router.post("/tables/{table_id}/start", response={200: TableId, 202: TableId})
def start(request: MemberRequest, table_id: str) -> Status[TableId]:
    """Start the game. 202 means that it will start once the members called back have confirmed."""
    started = actions.start(request.user, table_id).state == TableState.PLAYING
    return Status(HTTPStatus.OK if started else HTTPStatus.ACCEPTED, TableId(id=table_id))


@router.post("/tables/{table_id}/agree", response=TableId)
def agree_to_play(request: MemberRequest, table_id: str) -> TableId:
    """Agree to play those now at the table whom the caller has blocked."""
    actions.agree_to_play(request.user, table_id)
    return TableId(id=table_id)


class Link(Schema):
    link: str


@router.post("/tables/{table_id}/guest-link", response=Link)
def guest_link(request: MemberRequest, table_id: str) -> Link:
    """The link that seats the caller's guests at this open table."""
    link = actions.guest_link(request.user, table_id)
    return Link(link=for_sharing(request, link.get_absolute_url()))


class NewGuest(Link):
    name: str


class SeatedGuest(Schema):
    name: str
    token: str
    table: str


@router.post("/guests", auth=api_open_to(Audience.SECRET_HOLDER), response=SeatedGuest)
def seat_guest(request: HttpRequest, body: NewGuest) -> SeatedGuest:
    """Seat a guest, which makes the table unrated. The token works for that table alone."""
    secret = body.link.strip().rstrip("/").rpartition("/")[2]
    visit = actions.seat_guest(secret, body.name, by_program=True)
    token = create_token(visit.guest, "guest")
    return SeatedGuest(name=visit.guest.name, token=token, table=visit.table_id)


@router.post("/tables/{table_id}/guests/{member_id}/send-away", response=TableId)
def send_away(request: MemberRequest, table_id: str, member_id: int) -> TableId:
    """For whoever invited the guest, and the administrator. `member_id` is the seat's `member`."""
    actions.send_away(request.user, table_id, member_id)
    return TableId(id=table_id)


@router.get("/tables/{table_id}/voice-call", auth=guests_too, response=Link)
def voice_call(request: MemberRequest, table_id: str) -> Link:
    """For those seated. The link is empty if the table has none."""
    table = own_seat(request.user, find(table_id)).table
    call = VoiceCall.objects.filter(table=table).first()
    return Link(link=call.link if call else "")


@router.put("/tables/{table_id}/voice-call", response=Link)
def set_voice_call(request: MemberRequest, table_id: str, body: Link) -> Link:
    """For the administrator of an open table. An empty link takes it away."""
    call = actions.set_voice_call(request.user, table_id, body.link)
    return Link(link=call.link if call else "")
