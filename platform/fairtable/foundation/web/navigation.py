"""Which page a request came from, and which page of a long list it asks for."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme


def came_from(request: HttpRequest) -> str | None:
    """The page that sent the request, if it is this site's."""
    page = request.headers.get("Referer", "")
    # With no slash, `redirect` would take it for the name of a route.
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host()) and "/" in page
    return page if is_ours else None


def back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """To the page whose button was pressed, for a button that several pages show."""
    return redirect(came_from(request) or otherwise)


def page_of(request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], size: int = 25) -> Page[Any]:
    """The page that the address asks for, or else the nearest that exists."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
