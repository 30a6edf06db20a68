"""Sends each connection to a static file, a socket or a page."""

from pathlib import Path
from typing import Any, cast

from asgiref.sync import sync_to_async
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from fairtable.foundation.limits import concurrent_use
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.bad_requests import UNREADABLE
from fairtable.foundation.web.error_pages import early_refusal
from fairtable.moderation.address_filter import address_filter
from fairtable.play.sockets.consumers import ScreenSocket, TableSocket
from fairtable.presence.consumers import SiteSocket
from fairtable.wiring import upkeep

SOCKETS = [
    path("ws/tables/<table_id>/", TableSocket.as_asgi()),
    path("ws/tables/<table_id>/screen/", ScreenSocket.as_asgi()),
    path("ws/site/", SiteSocket.as_asgi()),
]
# Monitors call a process by whatever name it has on their network.
ASKED_OF_EACH_PROCESS = ("/healthz", "/metrics")


class Pages(ASGIHandler):
    """Django, with one trip to a thread for a request instead of two for each middleware."""

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    def create_request(self, scope: Any, body_file: Any) -> Any:
        try:
            return self.request_class(scope, body_file), None
        except (ValueError, TypeError):  # Django parses Content-Type here, outside its own guard
            return None, early_refusal(scope["path"], scope["headers"], UNREADABLE.refusal)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if settings.SECURE_SSL_REDIRECT:
            # A proxy ends TLS. One that does not name the scheme must not cause endless redirects.
            scope = {**scope, "scheme": "https"}
        if scope["path"] in ASKED_OF_EACH_PROCESS:
            others = [header for header in scope["headers"] if header[0] != b"host"]
            scope = {**scope, "headers": [*others, (b"host", b"localhost")]}
        try:
            async with concurrent_use.turn_to_be_served(scope):
                await super().__call__(scope, receive, send)
        except Refused:
            worded = concurrent_use.ADDRESS_REQUESTS.refused
            await self.send_response(early_refusal(scope["path"], scope["headers"], worded), send)


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_socket_router = URLRouter([*SOCKETS, re_path("", _no_such_socket)])  # type: ignore[arg-type]


async def _sockets(scope: Any, receive: Any, send: Any) -> None:
    try:
        with concurrent_use.ADDRESS_SOCKETS.place_for(concurrent_use.limited_address(scope)):
            await _socket_router(scope, receive, send)
    except Refused as refusal:
        await send(
            {"type": "websocket.close", "code": 4000 + refusal.status, "reason": str(refusal)}
        )


_pages = ServeStaticASGI(
    Pages(),
    root=settings.STATICFILES_DIRS[0] if settings.DEBUG else settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    autorefresh=settings.DEBUG,
    max_age=0,
    immutable_file_test=lambda path, url: not settings.DEBUG,
)
if settings.DEBUG:
    for _prefix, _folder in cast(list[tuple[str, Path]], settings.STATICFILES_DIRS[1:]):
        _pages.add_files(_folder, prefix=settings.STATIC_URL + _prefix)
_router = address_filter.around(ProtocolTypeRouter({"http": _pages, "websocket": _sockets}))


async def application(scope: Any, receive: Any, send: Any) -> None:
    upkeep.start()
    await upkeep.catch_up()
    await _router(scope, receive, send)
