"""Daphne reads a whole body before Django sees any of it, so the limits have to hold here."""

from typing import Any

from daphne.http_protocol import WebRequest
from twisted.web.http import HTTPChannel

from fairtable.core import metrics
from fairtable.core.web import request_sizes

# Closing on a client that is still sending would reset the connection, and lose the refusal.
LINGER_SECONDS = 30
# Daphne would let a client choose the site's root path, and fails on either if it is not ASCII.
UNUSED_HEADERS = (b"daphne-root-path", b"sec-websocket-protocol")


class BoundedRequest(WebRequest):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)  # Django parses it, within limits
        self.room = 0
        self._begun_at = self.channel.factory.reactor.seconds()

    def handleContentChunk(self, data: bytes) -> None:
        self.room -= len(data)
        if self.room < 0:
            self.channel.refuse_body()
        else:
            super().handleContentChunk(data)

    def process(self) -> Any:
        for name in UNUSED_HEADERS:
            self.requestHeaders.removeHeader(name)
        return super().process()

    def check_timeouts(self) -> None:
        """Twisted's own timeout starts again with every byte that trickles in."""
        channel = getattr(self, "channel", None)
        if channel and not hasattr(self, "request_start"):
            waited = channel.factory.reactor.seconds() - self._begun_at
            if waited > request_sizes.LONGEST_REQUEST_SECONDS:
                channel.transport.abortConnection()


class BoundedChannel(HTTPChannel):
    transport: Any
    requestFactory: Any
    _path: Any
    _refused = False

    def connectionMade(self) -> None:
        self.requestFactory = BoundedRequest
        super().connectionMade()  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:
        request = self.requests[-1]
        request.room = request_sizes.largest_for(self._path) if self.length != 0 else 0
        if (self.length or 0) > request.room:
            self.refuse_body()
        else:
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        if not self._refused:
            super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        if not self._refused:
            super().allContentReceived()  # type: ignore[no-untyped-call]

    def refuse_body(self) -> None:
        if not self._refused:
            self._refused = True
            metrics.limits_met.labels("body").inc()
            languages = self.requests[-1].getHeader(b"accept-language") or b""
            response = request_sizes.too_large(self._path, languages.decode("latin-1"))
            self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
            self.callLater(LINGER_SECONDS, self.transport.abortConnection)  # type: ignore[no-untyped-call]
