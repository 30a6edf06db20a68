"""How large a request may be, and the answer to one that is larger."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.translation import gettext as _

from fairtable.core.refused import Refused

MEGABYTE = 2**20
# More than a picture may be, so that a slightly large one gets the form's error, not a bare 413.
LARGEST_WITH_PICTURE = 16 * MEGABYTE
PICTURE_ROUTES = ("settings_avatar", "owner_site")
LONGEST_REQUEST_SECONDS = 120

_PAGE = (
    '<!doctype html><html lang="{}"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="light dark"><title>{}</title><h1>{}</h1><p>{}</p></html>'
)


def largest_for(target: bytes) -> int:
    return LARGEST_WITH_PICTURE if _takes_picture(target) else settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def too_large(target: bytes, accept_language: str) -> HttpResponse:
    """It is made on the event loop, so it can use neither the database nor the site's pages."""
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    with translation.override(translation.get_language_from_request(request)):
        return _refusal(target)


def _refusal(target: bytes) -> HttpResponse:
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    if _takes_picture(target):
        message = _("That picture is too large. Go back and choose a smaller one.")
    else:
        message = _("A request may hold %(kilobytes)s KB at most.") % {
            "kilobytes": largest_for(target) // 1024
        }
    response: HttpResponse
    if target.startswith(b"/api/"):
        response = JsonResponse(Refused("too_large", message).as_json(), status=status)
    else:
        title = _("That could not be done")
        page = format_html(_PAGE, translation.get_language(), title, title, message)
        response = HttpResponse(page, status=status)
    response["Content-Length"] = len(response.content)
    response["Connection"] = "close"
    return response


def _takes_picture(target: bytes) -> bool:
    return target.partition(b"?")[0] in (reverse(name).encode() for name in PICTURE_ROUTES)
