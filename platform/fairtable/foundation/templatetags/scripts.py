"""Loading a browser module, with the chunks that its bundle imports."""

import json
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

register = template.Library()


@cache
def bundles() -> dict[str, list[str]]:
    """From each bundled script to the files that hold it. Debug mode serves the sources."""
    if settings.DEBUG:
        return {}
    manifest = Path(settings.BUNDLES_FOLDER, "manifest.json")
    return dict(json.loads(manifest.read_bytes()))


@register.simple_tag
@cache
def module(name: str) -> str:
    """A browser would find the chunks a round trip later. So the page names them."""
    addresses = ([static(each)] for each in bundles().get(name, [name]))
    return format_html_join("", '<script type="module" src="{}"></script>', addresses)


@register.simple_tag
def table_socket(table_id: str, ending: str = "") -> str:
    """It must come before any style sheet, for which a script would wait."""
    script = mark_safe(settings.SOCKET_SCRIPT)
    return format_html('<script data-path="/ws/tables/{}/{}">{}</script>', table_id, ending, script)
