"""Daphne, set up for this site."""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import Any

from django.core.management import CommandError

from fairtable.core.frames import LARGEST_FRAME

if sys.platform != "win32":
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.endpoints import build_endpoint_description_strings  # makes the event loop
from daphne.server import Server, twisted_loop

BACKLOG = 4096


class SiteServer(Server):
    failure: str | None = None

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()


def run(host: str, port: int, when_listening: Callable[[int], None]) -> None:
    from fairtable import routing, upkeep

    def ready() -> None:
        twisted_loop.call_soon(upkeep.start)
        when_listening(server.listening_addresses[0][1])
        gc.freeze()  # all that is loaded so far stays, so no collection need walk it again

    (endpoint,) = build_endpoint_description_strings(host=host, port=port)
    server = SiteServer(
        routing.application,
        endpoints=[f"{endpoint}:backlog={BACKLOG}"],
        websocket_timeout=-1,
        websocket_handshake_timeout=20,
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
        ready_callable=ready,
        server_name="",
    )
    server.run()
    if server.failure:
        raise CommandError(server.failure)
