"""What every page links to: the header's counts, the language switch and the app's manifest."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts.actions import set_preferences
from accounts.middleware import COPIED_COOKIE
from accounts.permissions import Audience, member_of, open_to
from accounts.queries import site_settings
from fairtable.foundation.refused import Refused
from fairtable.pages.templatetags.shell import shell_for


@open_to(Audience.SIGNED_IN)
def bell(request: HttpRequest) -> HttpResponse:
    return render(
        request, "components/bell.html", {"shell": shell_for(request), "is_refresh": True}
    )


@open_to(Audience.FRONT_DOOR)
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """This browser remembers the choice, and so does a member's account."""
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise Refused("no_such_language", _("This site does not speak that language."))
    if member := member_of(request):
        set_preferences(member, language=language, time_zone=member.time_zone, theme=member.theme)
    response = set_language(request)
    if not member:
        response.delete_cookie(COPIED_COOKIE, samesite="Lax")
    return response


@open_to(Audience.FRONT_DOOR)
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> JsonResponse:
    """What a phone needs to put the site on its home screen."""
    site = site_settings()
    icon = {
        "src": site.icon_url or static("img/app-icon.png"),
        "sizes": "512x512",
        "type": "image/png",
        "purpose": "any" if site.icon else "any maskable",  # a mask would cut a logo's corners
    }
    description = {
        "name": site.name,
        "id": reverse("home"),
        "scope": reverse("home"),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#f6efe2",
        "theme_color": site.theme_colour,
        "icons": [icon],
    }
    return JsonResponse(description, content_type="application/manifest+json")
