"""Steps of Daphne's stack, done more cheaply.

docs/performance.md says what the private ones save. Drop one that saves less than 5%.
"""

import struct
from typing import Any

from autobahn.websocket import protocol

FINAL_TEXT = 0x81


def skip_debug_formatting() -> None:
    """Autobahn pretty-prints its settings on each connection, for a log line that is off."""
    vars(protocol)["pformat"] = lambda _settings: ""


def text_frame(text: str) -> bytes:
    """As RFC 6455 has it. Autobahn would also hold the site to the limit on what clients send."""
    payload = text.encode()
    if len(payload) < 126:
        return struct.pack("!BB", FINAL_TEXT, len(payload)) + payload
    if len(payload) < 2**16:
        return struct.pack("!BBH", FINAL_TEXT, 126, len(payload)) + payload
    return struct.pack("!BBQ", FINAL_TEXT, 127, len(payload)) + payload


def write_at_once(transport: Any, data: bytes) -> bytes:
    """Write now, where Twisted would wait for the loop's next turn. Returns what is left."""
    if transport.dataBuffer or transport._tempDataLen or not transport.connected:
        return data
    written = transport.writeSomeData(data)
    return data[written:] if isinstance(written, int) else data
