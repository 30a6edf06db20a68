from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts import languages
from accounts.permissions import member_of
from accounts.time_zones import time_zones

# Reading the session would cost each picture two queries and its caching.
PICTURES = ("/avatars/", "/logo/")


class PreferencesMiddleware(MiddlewareMixin):
    """Speaks the member's language, and tells the time in their zone, on error pages too."""

    def process_request(self, request: HttpRequest) -> None:
        member = None if request.path.startswith(PICTURES) else member_of(request)
        vars(request)["member_at_first"] = member
        if member:
            request.LANGUAGE_CODE = languages.language_for(member, request)
            translation.activate(request.LANGUAGE_CODE)
        zone = member.time_zone if member else ""
        timezone.activate(zone if zone in time_zones() else settings.TIME_ZONE)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # The request may have signed a member in, or out.
        is_page = not request.path.startswith((*PICTURES, "/api/"))
        if is_page and (member := member_of(request) or vars(request)["member_at_first"]):
            languages.keep_in_step(member, request, response)
        return response
