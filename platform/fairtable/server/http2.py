"""HTTP/2, under the limits of `requests.py`. Browsers open their sockets over HTTP/1.1."""

import asyncio
import re
from typing import Any

from daphne.utils import HEADER_NAME_RE
from twisted.web._http2 import H2Connection

from fairtable.foundation import metrics
from fairtable.foundation.limits import concurrent_use
from fairtable.foundation.web import request_sizes
from fairtable.foundation.web.bad_requests import BAD_HEAD, Fault, too_large
from fairtable.server.requests import BoundedChannel, BoundedRequest

MOST_QUEUED_CHUNKS = 64
LOOK_AGAIN_SECONDS = 0.02
_VISIBLE = re.compile(rb"[!-~]+")


class StreamRequest(BoundedRequest):
    is_refused = False

    def __init__(self, stream: Any, queued: bool) -> None:
        super().__init__(stream)

    async def wait_for_the_client(self) -> None:
        """Twisted tells of a shut window, but not of a client that opens it and reads nothing."""
        while (stream := self.channel) and stream._conn.queued_for(stream) > MOST_QUEUED_CHUNKS:
            await asyncio.sleep(LOOK_AGAIN_SECONDS)

    def refuse_body(self) -> None:
        metrics.limits_met.labels("body").inc()
        self.refuse(too_large(self.channel.path), self.channel.path)

    def refuse(self, fault: Fault, path: bytes) -> None:
        """Only this stream ends. What the client still sends on it is dropped."""
        self.is_refused = self.drops_body = True
        response = self.refusal(fault, path)
        self.clientproto = b"HTTP/2"
        self.setResponseCode(response.status_code)
        for name, value in response.items():
            self.setHeader(name, value)
        self.write(response.content)
        self.finish()

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self.is_refused:
            super().requestReceived(command, path, version)

    def give_up(self) -> None:
        self.channel._conn.transport.abortConnection()


class BoundedConnection(H2Connection):
    transport: Any
    timeOut: Any
    factory: Any
    requestFactory = StreamRequest

    def __init__(self, factory: Any) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.factory, self.timeOut = factory, factory.timeOut

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        self.transport.registerProducer(self, True)
        if not concurrent_use.has_room_for(self.transport):
            self.transport.abortConnection()

    def queued_for(self, stream: Any) -> int:
        return len(self._outboundStreamQueues.get(stream.streamID, ()))

    def _requestReceived(self, event: Any) -> None:
        head = dict(event.headers)
        path, length = head.get(b":path", b""), int(head.get(b"content-length", 0))
        is_sound = _is_sound(event.headers)
        if not is_sound:  # Twisted would fail on it half way, and never forget the request
            event.headers = [(b":method", b"GET")]
        super()._requestReceived(event)  # type: ignore[no-untyped-call]
        request = self.streams[event.stream_id]._request
        if not is_sound:
            request.refuse(BAD_HEAD, path)
        elif not event.stream_ended:
            request.room = request_sizes.largest_for(path)
            if length > request.room:
                request.meet_large_body()

    # A refused stream is forgotten while its client may still be sending, or may reset it.
    def _requestDataReceived(self, event: Any) -> None:
        if event.stream_id in self.streams:
            super()._requestDataReceived(event)  # type: ignore[no-untyped-call]
        else:
            self.openStreamWindow(event.stream_id, event.flow_controlled_length)  # type: ignore[no-untyped-call]

    def _requestEnded(self, event: Any) -> None:
        if event.stream_id in self.streams:
            super()._requestEnded(event)  # type: ignore[no-untyped-call]

    def _requestAborted(self, event: Any) -> None:
        if event.stream_id in self.streams:
            super()._requestAborted(event)  # type: ignore[no-untyped-call]

    def _sendPrioritisedData(self, *args: Any) -> None:
        """Twisted would spin, at full speed and for ever, on a stream whose window is shut."""
        for stream_id, waiting in self._outboundStreamQueues.items():
            has_data = waiting and isinstance(waiting[0], bytes)
            if has_data and self.conn.local_flow_control_window(stream_id) <= 0:
                self.priority.block(stream_id)
        super()._sendPrioritisedData(*args)  # type: ignore[no-untyped-call]

    def dataReceived(self, data: bytes) -> None:
        """A window may have opened, through an update or through new settings."""
        super().dataReceived(data)  # type: ignore[no-untyped-call]
        for stream_id, waiting in self._outboundStreamQueues.items():
            if waiting:
                self.priority.unblock(stream_id)
        asleep, self._sendingDeferred = self._sendingDeferred, None
        if asleep is not None:
            asleep.callback(None)

    def timeoutConnection(self) -> None:
        """As over HTTP/1.1, the time that a page takes is not the client's silence."""
        requests = [stream._request for stream in self.streams.values()]
        if any(hasattr(each, "request_start") and not each.startedWriting for each in requests):
            self.setTimeout(self.timeOut)  # type: ignore[no-untyped-call]
        else:
            super().timeoutConnection()  # type: ignore[no-untyped-call]


def _is_sound(headers: list[tuple[bytes, bytes]]) -> bool:
    head = dict(headers)
    return (
        len(headers) <= BoundedChannel.maxHeaders
        and sum(len(name) + len(value) for name, value in headers)
        <= BoundedChannel.totalHeadersSize
        and all(HEADER_NAME_RE.fullmatch(name.removeprefix(b":")) for name in head)
        and bool(HEADER_NAME_RE.fullmatch(head.get(b":method", b"")))
        and bool(_VISIBLE.fullmatch(head.get(b":path", b"")))
    )
