"""Daphne queues without end in both directions. This keeps a socket's memory flat."""

import asyncio
import socket
import time
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne.ws_protocol import WebSocketProtocol
from twisted.protocols.policies import ProtocolWrapper

from fairtable.foundation import metrics
from fairtable.foundation.limits.socket_frames import MOST_UNANSWERED, MOST_UNREAD_BYTES
from fairtable.server import shortcuts

SERVICE_RESTART = 1012
KERNEL_BUFFER_BYTES = 64 * 1024  # left alone, it grows to megabytes for a client that never reads
LOOK_AGAIN_SECONDS = 0.02


class BoundedSocket(WebSocketProtocol):
    muted: bool
    _unread: int | None = None  # bytes queued since the client fell behind
    _reading = True
    _is_plain = False  # under TLS, nothing may be written straight to the socket

    def onOpen(self) -> None:
        self.transport.unregisterProducer()  # the HTTP connection that this once was
        self.transport.registerProducer(self, True)
        self._is_plain = not isinstance(self.transport, ProtocolWrapper)
        tcp = self.transport if self._is_plain else self.transport.transport
        tcp.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)

    # Twisted calls these three: when its buffer is full, when it is empty again, and at the end.
    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    def stopProducing(self) -> None:
        pass

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if self._is_plain and self.state == self.STATE_OPEN:
            data = shortcuts.write_at_once(self.transport, data)
            if not data:
                return
        if self._unread is not None:
            if self._unread > MOST_UNREAD_BYTES:
                return
            self._unread += len(data)
            if self._unread > MOST_UNREAD_BYTES:
                metrics.limits_met.labels("unread").inc()
                self.transport.abortConnection()
        super().sendData(data, sync, chopsize)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self._reading and self.application_queue.qsize() > MOST_UNANSWERED:
            self._reading = False
            self.transport.pauseProducing()
            self._read_once_answered()

    def _read_once_answered(self) -> None:
        if self.application_queue.empty() or self.state != self.STATE_OPEN:
            self._reading = True
            self.transport.resumeProducing()
        else:
            asyncio.get_running_loop().call_later(LOOK_AGAIN_SECONDS, self._read_once_answered)

    def check_timeouts(self) -> None:
        if hasattr(self, "last_ping"):  # or no ping would leave until a stepped clock caught up
            self.last_ping: float = min(self.last_ping, time.time())
        super().check_timeouts()

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_OPEN and "text" in message:
            self.sendData(shortcuts.text_frame(message["text"]))
        elif self.state == self.STATE_OPEN:
            super().handle_reply(message)
        elif self.state == self.STATE_CONNECTING and hasattr(self, "handshake_deferred"):
            if message["type"] == "websocket.close" and message.get("code") == 4429:
                self._deny(429, message.get("reason", ""))
            else:
                super().handle_reply(message)

    def _deny(self, status: int, reason: str) -> None:
        """Daphne answers 403 to every refusal, which tells a client nothing."""
        handshake = self.handshake_deferred
        del self.handshake_deferred
        handshake.errback(ConnectionDeny(status, reason))  # type: ignore[no-untyped-call]
        self.server.protocol_disconnected(self)

    def take_no_more(self) -> None:
        """What has been read is still answered."""
        if not self.muted and hasattr(self, "application_queue"):
            self.muted = True
            self.application_queue.put_nowait(
                {"type": "websocket.disconnect", "code": SERVICE_RESTART}
            )

    def close_for_restart(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=SERVICE_RESTART)
