"""Tags that every template has. The first takes the place of Django's own."""

from django import template
from django.utils.html import format_html

from fairtable.foundation.sent_forms import middleware, stale_pages

register = template.Library()

_HIDDEN = '<input type="hidden" name="{}" value="{}">'


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django masks the token afresh for each page, so it also tells one page from another."""
    token = context.get("csrf_token")
    if not token or token == "NOTPROVIDED":
        return ""
    return format_html(_HIDDEN * 2, "csrfmiddlewaretoken", token, middleware.FIELD, token)


@register.simple_tag
def shown(value: object) -> str:
    return format_html(_HIDDEN, stale_pages.FIELD, stale_pages.fingerprint(value))
