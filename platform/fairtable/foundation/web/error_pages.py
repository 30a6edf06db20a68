"""How pages and forms show what an action refused."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.contrib import messages
from django.forms import BaseForm, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse, parse_cookie
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from fairtable.foundation.logs import is_outage
from fairtable.foundation.refused import Refused, Unavailable
from fairtable.foundation.web.navigation import came_from


@contextmanager
def refusal_shown_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Puts an action's refusal on the form, which keeps what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(field, refusal.message)


@contextmanager
def refusal_as_invalid() -> Iterator[None]:
    """For a form's `clean`, which asks an action's own rule."""
    try:
        yield
    except Refused as refusal:
        raise ValidationError(refusal.message) from None


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that a page let through. A form with typed text catches its own."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        # A page shows the refusal of an htmx request itself, at once.
        is_plain_form = request.method == "POST" and "HX-Request" not in request.headers
        if is_plain_form and (page := came_from(request)):
            messages.error(request, error.message)
            return redirect(page)
        return refusal_page(request, error)


def refusal_page(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return render(request, "refused.html", {"refusal": refusal}, status=refusal.status)


def plain_refusal(path: str, refusal: Refused) -> HttpResponse:
    """Needs no database: the page is drawn as for a visitor."""
    if path.startswith("/api/"):
        return JsonResponse(refusal.as_json(), status=refusal.status)
    page = render_to_string("refused.html", {"refusal": refusal})
    return HttpResponse(page, status=refusal.status)


def early_refusal(
    path: str, headers: Iterable[tuple[bytes, bytes]], refusal: Callable[[], Refused]
) -> HttpResponse:
    """For a request that Django never sees. It is worded in the language of those headers."""
    found = {name.lower(): value.decode("latin-1") for name, value in headers}
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = found.get(b"accept-language", "")
    request.COOKIES = parse_cookie(found.get(b"cookie", ""))
    with translation.override(translation.get_language_from_request(request)):
        return plain_refusal(path, refusal())


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's handler400. It is drawn as for a visitor, since the middleware may not have run."""
    return HttpResponse(render_to_string("400.html"), status=HTTPStatus.BAD_REQUEST)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500, which also sees what a middleware raised."""
    if not is_outage(sys.exception()):
        return defaults.server_error(request)
    return plain_refusal(request.path, Unavailable())
