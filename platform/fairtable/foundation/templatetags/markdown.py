import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from fairtable.foundation.markdown import as_html, as_plain_text

register = template.Library()
register.filter("markdown", as_html)
register.filter("plain_text", as_plain_text)


@register.filter
def with_code(text: str) -> SafeString:
    """For a sentence that a shell prints too: its `commands` become code, and the rest is text."""
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))
