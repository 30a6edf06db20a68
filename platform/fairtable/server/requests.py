"""Daphne reads a whole body before Django sees any of it, so the limits have to hold here."""

import asyncio
from typing import Any

from daphne.http_protocol import WebRequest
from django.http import HttpResponse
from twisted.web.http import HTTPChannel

from fairtable.foundation import metrics
from fairtable.foundation.limits import concurrent_use
from fairtable.foundation.web import request_sizes
from fairtable.foundation.web.bad_requests import BAD_HEAD, Fault, too_large
from fairtable.foundation.web.error_pages import early_refusal

# Closing on a client that is still sending would reset the connection, and lose the refusal.
LINGER_SECONDS = 30
# Daphne would let a client choose the site's root path, and fails on either if it is not ASCII.
UNUSED_HEADERS = (b"daphne-root-path", b"sec-websocket-protocol")


class BoundedRequest(WebRequest):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)  # Django parses it, within limits
        self.room = 0
        self.drops_body = False
        self._begun_at = self.channel.factory.reactor.seconds()

    def handleContentChunk(self, data: bytes) -> None:
        if self.drops_body:
            return
        self.room -= len(data)
        if self.room < 0:
            self.refuse_body()
        else:
            super().handleContentChunk(data)

    def meet_large_body(self) -> None:
        """Its Content-Length is more than there is room for."""
        if b"text/html" in (self.getHeader(b"accept") or b""):
            # A browser reads no answer until it has sent everything. So its body is dropped as it
            # comes, and Django refuses the empty request by its Content-Length, on a whole page.
            self.drops_body = True
            metrics.limits_met.labels("body").inc()
        else:
            self.refuse_body()

    def refuse_body(self) -> None:
        self.channel.refuse_body()

    def refusal(self, fault: Fault, path: bytes) -> HttpResponse:
        headers = [(name, values[0]) for name, values in self.requestHeaders.getAllRawHeaders()]
        return early_refusal(path.decode("latin-1"), headers, fault.refusal)

    async def wait_for_the_client(self) -> None:
        await self.channel.has_caught_up.wait()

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
                self.give_up()

    def give_up(self) -> None:
        self.channel.transport.abortConnection()


class BoundedChannel(HTTPChannel):
    transport: Any
    requestFactory: Any
    _path: Any
    _refused = False

    def connectionMade(self) -> None:
        self.requestFactory = BoundedRequest
        self.has_caught_up = asyncio.Event()  # the client has taken what was written for it
        self.has_caught_up.set()
        super().connectionMade()  # type: ignore[no-untyped-call]
        if not concurrent_use.has_room_for(self.transport):
            self.transport.abortConnection()

    def pauseProducing(self) -> None:
        self.has_caught_up.clear()
        super().pauseProducing()  # type: ignore[no-untyped-call]

    def resumeProducing(self) -> None:
        self.has_caught_up.set()
        super().resumeProducing()  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:
        request = self.requests[-1]
        request.room = request_sizes.largest_for(self._path) if self.length != 0 else 0
        if (self.length or 0) > request.room:
            request.meet_large_body()
        if not self._refused:
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def lineReceived(self, line: bytes) -> None:
        if not self._refused:
            super().lineReceived(line)  # type: ignore[no-untyped-call]

    def lineLengthExceeded(self, line: bytes) -> None:
        """Twisted would hang up without a word."""
        self._refuse(BAD_HEAD)

    def _respondToBadRequestAndDisconnect(self) -> None:
        self._refuse(BAD_HEAD)

    def rawDataReceived(self, data: bytes) -> None:
        if not self._refused:
            super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        if not self._refused:
            super().allContentReceived()  # type: ignore[no-untyped-call]

    def refuse_body(self) -> None:
        if not self._refused:
            metrics.limits_met.labels("body").inc()
            self._refuse(too_large(self._path))

    def _refuse(self, fault: Fault) -> None:
        if self._refused:
            return
        self._refused = True
        path = getattr(self, "_path", b"")
        if self.requests:
            response = self.requests[-1].refusal(fault, path)
        else:
            response = early_refusal("", (), fault.refusal)
        response["Content-Length"] = len(response.content)
        response["Connection"] = "close"
        status = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
        self.transport.write(status.encode() + response.serialize())
        self.transport.loseWriteConnection()
        self.callLater(LINGER_SECONDS, self.transport.abortConnection)  # type: ignore[no-untyped-call]
