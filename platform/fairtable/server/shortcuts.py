"""The parts of Daphne's stack that showed in a profile, done more cheaply."""

import struct
from typing import Any

from autobahn.websocket import protocol

WHOLE_TEXT_FRAME = 0x81


def skip_debug_formatting() -> None:
    """Autobahn pretty-prints its settings on each connection, for a log line that is off."""
    vars(protocol)["pformat"] = lambda _settings: ""


def text_frame(text: str) -> bytes:
    payload = text.encode()
    if len(payload) < 126:
        return struct.pack("!BB", WHOLE_TEXT_FRAME, len(payload)) + payload
    if len(payload) < 2**16:
        return struct.pack("!BBH", WHOLE_TEXT_FRAME, 126, len(payload)) + payload
    return struct.pack("!BBQ", WHOLE_TEXT_FRAME, 127, len(payload)) + payload


def write_at_once(transport: Any, data: bytes) -> bytes:
    """Twisted would first wait to hear that there is room. Returns what is left to send."""
    if transport.dataBuffer or transport._tempDataLen or not transport.connected:
        return data
    written = transport.writeSomeData(data)
    return data[written:] if isinstance(written, int) else data
