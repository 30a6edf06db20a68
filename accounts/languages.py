"""Keeps the browser's language cookie in step with the member's choice.

Some pages cannot ask who is reading: those after signing out, and those about an outage. They go
by Django's language cookie.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts.models import Member

# Says that the language cookie is a copy of a member's choice, and not a visitor's own.
COPIED_COOKIE = "language_is_copied"


def language_for(member: Member, request: HttpRequest) -> str:
    if member.language in dict(settings.LANGUAGES):
        return member.language
    if request.COOKIES.get(COPIED_COOKIE):  # of an earlier choice, or of another member's
        return browsers_own(request)
    return translation.get_language_from_request(request)


def browsers_own(request: HttpRequest) -> str:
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
        forget(response)


def forget(response: HttpResponse) -> None:
    for name in (settings.LANGUAGE_COOKIE_NAME, COPIED_COOKIE):
        response.delete_cookie(name, samesite="Lax")
