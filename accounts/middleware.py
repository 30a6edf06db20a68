from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts.permissions import member_of
from accounts.time_zones import time_zones
from accounts.views import pictures


class PreferencesMiddleware(MiddlewareMixin):
    """Speaks the member's language, and tells the time in their zone."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: object) -> None:
        if view.__module__ == pictures.__name__:
            return  # reading the session would cost each avatar two queries and its caching
        member = member_of(request)
        if member and member.language in dict(settings.LANGUAGES):
            translation.activate(member.language)
            request.LANGUAGE_CODE = member.language
        zone = member.time_zone if member else ""
        timezone.activate(zone if zone in time_zones() else settings.TIME_ZONE)
