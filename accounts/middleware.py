"""A member's language and time zone, for each request.

Some pages cannot ask who is reading: those after signing out, and those about an outage. They go
by Django's language cookie, which is kept in step with the member's choice.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Member
from accounts.permissions import member_of
from accounts.time_zones import time_zones

# Reading the session would cost each picture two queries and its caching.
PICTURES = ("/avatars/", "/logo/")
# Says that the language cookie is a copy of a member's choice, and not a visitor's own.
COPIED_COOKIE = "language_is_copied"


class PreferencesMiddleware(MiddlewareMixin):
    """Speaks the member's language, and tells the time in their zone, on error pages too."""

    def process_request(self, request: HttpRequest) -> None:
        member = None if request.path.startswith(PICTURES) else member_of(request)
        vars(request)["member_at_first"] = member
        if member:
            request.LANGUAGE_CODE = language_for(member, request)
            translation.activate(request.LANGUAGE_CODE)
        zone = member.time_zone if member else ""
        timezone.activate(zone if zone in time_zones() else settings.TIME_ZONE)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # The request may have signed a member in, or out.
        is_page = not request.path.startswith((*PICTURES, "/api/"))
        if is_page and (member := member_of(request) or vars(request)["member_at_first"]):
            keep_in_step(member, request, response)
        return response


def language_for(member: Member, request: HttpRequest) -> str:
    if member.language in dict(settings.LANGUAGES):
        return member.language
    if request.COOKIES.get(COPIED_COOKIE):  # of an earlier choice, or of another member's
        return browsers_language(request)
    return translation.get_language_from_request(request)


def browsers_language(request: HttpRequest) -> str:
    without_cookies = HttpRequest()
    without_cookies.META = request.META
    return translation.get_language_from_request(without_cookies)


def keep_in_step(member: Member, request: HttpRequest, response: HttpResponse) -> None:
    if member.language in dict(settings.LANGUAGES):
        for name, value in ((settings.LANGUAGE_COOKIE_NAME, member.language), (COPIED_COOKIE, "1")):
            if request.COOKIES.get(name) != value:
                response.set_cookie(
                    name, value, settings.LANGUAGE_COOKIE_AGE, httponly=True, samesite="Lax"
                )
    elif request.COOKIES.get(COPIED_COOKIE) and not member.deleted_at:
        forget_language(response)


def forget_language(response: HttpResponse) -> None:
    for name in (settings.LANGUAGE_COOKIE_NAME, COPIED_COOKIE):
        response.delete_cookie(name, samesite="Lax")
