"""Takes the place of Django's `{% csrf_token %}` in every template."""

from django import template
from django.utils.html import format_html

from fairtable.core.sent_forms.sending import FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django masks the token afresh for each page, so it also tells one page from another."""
    token = context.get("csrf_token")
    if not token or token == "NOTPROVIDED":
        return ""
    hidden = '<input type="hidden" name="{}" value="{}">'
    return format_html(hidden * 2, "csrfmiddlewaretoken", token, FIELD, token)
