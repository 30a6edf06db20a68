from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from fairtable.core.refused import Refused


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that a page let through. A form with typed text catches its own."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        came_from = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(
            came_from, request.get_host()
        ):
            messages.error(request, error.message)
            return redirect(came_from)
        return render(request, "refused.html", {"refusal": error}, status=error.status)
