"""Daphne, set up for this site. Importing this takes over the process's event loop."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from django.core.management import CommandError

from fairtable.foundation.concurrency.loops import in_slices, repeat
from fairtable.foundation.limits.socket_frames import LARGEST_FRAME
from fairtable.hosting import ports

if sys.platform != "win32":
    import resource

    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.server import twisted_loop  # makes the event loop
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError

from fairtable.server import shortcuts
from fairtable.server.reaping import ReapingServer
from fairtable.server.requests import BoundedChannel
from fairtable.server.sockets import BoundedSocket

if TYPE_CHECKING:
    from fairtable.hosting.certificates.keeper import Keeper

BACKLOG = 4096
OPEN_FILES = 2**20
TIMEOUT_CHECK_SECONDS = 2
REST_BETWEEN_SLICES = 0.01
FINISHING_SECONDS = 10
FLUSHING_SECONDS = 0.2
# A smaller answer is buffered whole, so that a slow client holds no thread or database connection.
LARGEST_BUFFERED = 16 * 2**20
# A move needs Python's lock a dozen times, and each time may wait this long for a busy thread.
THREAD_SWITCH_SECONDS = 0.001
# A collection stops every table, for as long as it takes to walk what is new since the last one.
SHORT_COLLECTIONS = (2000, 0, 100)


class SiteServer(ReapingServer):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, endpoints=["none"], **kwargs)
        self.endpoints: list[str] = []  # Daphne insists on one, but `listen` opens the ports
        self._ports: list[Any] = []

    def use_bounded_protocols(self) -> None:
        self.http_factory.protocol = BoundedChannel
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(failByDrop=False)  # say why, with a close code

    def listen(self, host: str, port: int, factory: Any, flag: str = "--port") -> int:
        """Returns the port, which the system picks if given 0."""
        try:
            self._ports.append(cast(Any, reactor).listenTCP(port, factory, BACKLOG, host))
        except CannotListenError as error:
            reason = ports.why_not(port, error.socketError)
            raise CommandError(f"Cannot listen on --host {host} {flag} {port}: {reason}") from None
        return int(self._ports[-1].getHost().port)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Daphne would take a whole backup into memory, however slowly the browser reads it."""
        await super().handle_reply(protocol, message)
        if message.get("more_body") and protocol.channel and protocol.sentLength > LARGEST_BUFFERED:
            await protocol.wait_for_the_client()

    def timeout_checker(self) -> None:
        """Daphne calls this once. Its own version walks and pings every connection in one go."""
        twisted_loop.call_soon(repeat, TIMEOUT_CHECK_SECONDS, self._check_timeouts)

    async def _check_timeouts(self) -> None:
        async for protocols in in_slices(self.connections, rest=REST_BETWEEN_SLICES):
            for protocol in protocols:
                if protocol in self.connections:
                    protocol.check_timeouts()

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM. Its own version cancels whatever is under way."""
        return Deferred.fromFuture(twisted_loop.create_task(self._finish_work()))

    async def _finish_work(self) -> None:
        for port in self._ports:
            port.stopListening()
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISHING_SECONDS):
                while self._wind_down():
                    await asyncio.sleep(0.05)
        for socket in self._sockets():
            socket.close_for_restart()
        await asyncio.sleep(FLUSHING_SECONDS)  # the last answers, and the last news for Redis

    def _wind_down(self) -> bool:
        """Whether any request or socket is still at work."""
        for socket in self._sockets():
            socket.take_no_more()
        tasks = (details.get("application_instance") for details in self.connections.values())
        return any(task and not task.done() for task in tasks)

    def _sockets(self) -> list[BoundedSocket]:
        return [protocol for protocol in self.connections if isinstance(protocol, BoundedSocket)]


def run(
    host: str,
    port: int,
    when_listening: Callable[[int], None],
    keeper: "Keeper | None" = None,
    http_port: int = 80,
) -> None:
    """With a keeper of certificates, `port` speaks HTTPS, and `http_port` leads to it."""
    from fairtable.wiring import routing, upkeep

    def ready() -> None:
        server.use_bounded_protocols()
        factory = server.http_factory
        if keeper:
            from fairtable.server import plain_port, tls

            server.listen(host, http_port, plain_port.Factory(keeper), "--http-port")
            factory = tls.Factory(keeper, factory)
        listening_on = server.listen(host, port, factory)
        twisted_loop.call_soon(upkeep.start)
        when_listening(listening_on)
        gc.freeze()  # all that is loaded so far stays, so no collection need walk it again
        gc.set_threshold(*SHORT_COLLECTIONS)

    _allow_many_open_files()
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    # Twisted's timers would follow the wall clock through its steps.
    reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]
    shortcuts.skip_debug_formatting()
    server = SiteServer(
        routing.application,
        request_buffer_size=2**16,
        websocket_timeout=-1,
        websocket_handshake_timeout=20,
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        ready_callable=ready,
        server_name="",
    )
    server.run()


def _allow_many_open_files() -> None:
    """Each socket is a file, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, OPEN_FILES, 10_240):  # macOS refuses its own hard limit
            if wanted > soft:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return
