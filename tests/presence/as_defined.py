"""Holds what the server sends to the definitions from which the browser's types are made."""

import msgspec
import orjson

from fairtable.play.messages import TableMessage
from fairtable.presence.messages import SiteMessage, by_type

DEFINITIONS = by_type(TableMessage | SiteMessage)


def as_defined(message):
    message = orjson.loads(orjson.dumps(message))
    try:
        defined = msgspec.convert(message, DEFINITIONS[message["type"]])
    except msgspec.ValidationError as error:
        raise AssertionError(f"{error}, in {message}") from None
    assert defined == message, "a field has no definition in messages.py"
    return message
