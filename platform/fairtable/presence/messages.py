"""The messages that every socket has, and those of the socket that every page opens.

A request's fields are checked against its definition as it arrives. scripts/socket_reference.py
writes the browser's types and the docs from the definitions: run it after a change here.
"""

from collections.abc import Mapping
from functools import cache
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    NotRequired,
    TypedDict,
    get_args,
    get_origin,
    get_type_hints,
)

from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused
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


class Field(NamedTuple):
    name: str
    kind: type
    is_required: bool


def by_type(union: Any) -> dict[str, Any]:
    """Each definition under the `type`, or the types, that it stands for."""
    return {
        name: each for each in get_args(union) for name in get_args(get_type_hints(each)["type"])
    }


@cache
def _fields_of(definition: Any) -> list[Field]:
    return [
        Field(name, get_origin(hint) or hint, name in definition.__required_keys__)
        for name, hint in get_type_hints(definition).items()
        if name != "type"
    ]


def checked_fields(message: Mapping[str, Any], definition: Any) -> dict[str, Any]:
    """The defined fields that a request has. What is inside a list or an object is not checked."""
    fields = {}
    for name, kind, is_required in _fields_of(definition):
        value = message.get(name)
        if type(value) is kind:  # not isinstance: true is no seat number
            fields[name] = value
        elif is_required or value is not None:
            raise Refused(
                "bad_message",
                _("The field “%(name)s” is missing or has the wrong type.") % {"name": name},
            )
    return fields
