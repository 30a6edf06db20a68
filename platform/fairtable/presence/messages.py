"""The messages that every socket has, and those of the socket that every page opens.

A request's fields are checked against its definition as it arrives. scripts/socket_reference.py
writes the browser's types and the docs from the definitions: run it after a change here.
"""

from typing import Annotated, Literal, NotRequired, TypedDict

from fairtable.presence.models import Status


class Ping(TypedDict):
    """Asks whether the connection still works."""

    type: Literal["ping"]


class Pong(TypedDict):
    """The answer to `ping`."""

    type: Literal["pong"]


class Refusal(TypedDict):
    """The request changed nothing. The socket stays open."""

    type: Literal["refused"]
    code: str
    message: str


class Watch(TypedDict):
    """Replaces the topics that the page hears of."""

    type: Literal["watch"]
    topics: list[str]
    age_ms: NotRequired[Annotated[int, "Also asks what changed in that time."]]


class Active(TypedDict):
    """The member has touched the page."""

    type: Literal["active"]


class Changed(TypedDict):
    """Fetch the regions of that topic again."""

    type: Literal["changed"]
    topic: str


class PresenceChange(TypedDict):
    """For the topic `presence:MEMBER`."""

    type: Literal["presence"]
    member: int
    presence: Status


class Drawn(TypedDict):
    """For a topic `drawn:…`: the HTML of each region that changed, as gzip in base64."""

    type: Literal["drawn"]
    topic: str
    regions: list[str]


SiteRequest = Watch | Active | Ping
SiteMessage = Changed | PresenceChange | Drawn | Refusal | Pong
