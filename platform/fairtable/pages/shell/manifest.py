from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control

from accounts.permissions import Audience, open_to
from accounts.queries import site_settings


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
