"""What holds for every request, whichever app answers it."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from fairtable.foundation import metrics
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.client_address import client_address

request_log = logging.getLogger("fairtable.requests")

SHOW_SECRETS = ("/accounts/", "/settings/", "/owner/")
MOST_SPARE_CONNECTIONS = 3  # each holds a few megabytes

_spare: list[BaseDatabaseWrapper] = []


class OutermostMiddleware:
    """The outermost middleware: it lends a connection, compresses, and logs each request."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.gzip = GZipMiddleware(get_response)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        with _spare_connection():
            response = self.get_response(request)
        if request.path.startswith("/api/") and response.status_code >= 400:
            _make_json(response)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        if _is_safe_to_compress(request, response):
            response = self.gzip.process_response(request, response)
        _record(request, response, time.perf_counter() - began)
        return response


def _make_json(response: HttpResponseBase) -> None:
    """Django's own refusals, such as of a wrong method, take the shape of the API's."""
    if isinstance(response, HttpResponse) and "json" not in response.get("Content-Type", ""):
        status = HTTPStatus(response.status_code)
        refusal = Refused(status.name.lower(), f"{status.description or status.phrase}.")
        response.content = JsonResponse(refusal.as_json()).content
        response["Content-Type"] = "application/json"
        response["Content-Length"] = len(response.content)


def _is_safe_to_compress(request: HttpRequest, response: HttpResponseBase) -> bool:
    """A compressed page's length can betray a secret in it to a site that asks for it (BREACH)."""
    return (
        request.method == "GET"
        and request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        and not request.path.startswith(SHOW_SECRETS)
        and not response.get("Content-Type", "").startswith("image/")
    )


def _record(request: HttpRequest, response: HttpResponseBase, seconds: float) -> None:
    metrics.request_seconds.labels(f"{response.status_code // 100}xx").observe(seconds)
    if request_log.isEnabledFor(logging.INFO):
        fields = {
            "method": request.method,
            # The route's pattern, since a path may be a one-use link or a private table's.
            "route": request.resolver_match and f"/{request.resolver_match.route}",
            "status": response.status_code,
            "ms": round(seconds * 1000),
            "address": client_address(request),
            "member": _member_if_known(request),
        }
        request_log.info("request", extra={"fields": fields})


def _member_if_known(request: HttpRequest) -> int | None:
    """Asking the lazy `request.user` could cost a query."""
    user = vars(request).get("user")
    if hasattr(type(user), "_wrapped"):
        user = getattr(request, "_cached_user", None)
    return getattr(user, "pk", None)


@contextmanager
def _spare_connection() -> Iterator[None]:
    """Lends a SQLite connection that is already open. PostgreSQL has Django's own pool.

    Each request has a new thread, and a new connection must first read the whole schema.
    """
    own = connections[DEFAULT_DB_ALIAS]
    if own.vendor != "sqlite" or own.connection:
        yield
        return
    try:
        lent = _spare.pop()
    except IndexError:
        lent = connections.create_connection(DEFAULT_DB_ALIAS)
        lent.inc_thread_sharing()
    connections[DEFAULT_DB_ALIAS] = lent
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = own
        if lent.errors_occurred or len(_spare) >= MOST_SPARE_CONNECTIONS:
            lent.close()
        else:
            _spare.append(lent)
