from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import queries


def site_settings(request: HttpRequest) -> dict[str, object]:
    """Lazy, so that a fragment which never names the site costs no query."""
    return {"site_settings": SimpleLazyObject(lambda: queries.site_settings_for(request))}
