"""Two steps of Daphne's stack, done more cheaply through private parts of its libraries.

docs/performance.md says what each saves. One that saves less than 5% is not worth keeping.
"""

from typing import Any

from autobahn.websocket import protocol


def skip_debug_formatting() -> None:
    """Autobahn pretty-prints its settings on each connection, for a log line that is off."""
    vars(protocol)["pformat"] = lambda _settings: ""


def write_at_once(transport: Any, data: bytes) -> bytes:
    """Write now, where Twisted would wait for the loop's next turn. Returns what is left."""
    if transport.dataBuffer or transport._tempDataLen or not transport.connected:
        return data
    written = transport.writeSomeData(data)
    return data[written:] if isinstance(written, int) else data
