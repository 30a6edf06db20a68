"""Sends each connection to a static file, a socket or a page."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from fairtable import upkeep
from fairtable.play.consumers import TableSocket
from fairtable.presence.consumers import SiteSocket


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


SOCKETS = [
    path("ws/tables/<table_id>/", TableSocket.as_asgi()),
    path("ws/site/", SiteSocket.as_asgi()),
]

_pages = ServeStaticASGI(
    ASGIHandler(),
    root=settings.STATICFILES_DIRS[0] if settings.DEBUG else settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    autorefresh=settings.DEBUG,
    max_age=0,
    immutable_file_test=lambda path, url: not settings.DEBUG,
)
_router = ProtocolTypeRouter(
    {"http": _pages, "websocket": URLRouter([*SOCKETS, re_path("", _no_such_socket)])}  # type: ignore[arg-type]
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    upkeep.start()
    await _router(scope, receive, send)
