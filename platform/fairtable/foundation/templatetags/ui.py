"""The small pieces of the design system that need a little Python. See docs/design.md."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

from django import template
from django.core.paginator import Page
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from fairtable.foundation.durations import in_words, rounded_down
from fairtable.foundation.milliseconds import SECOND
from fairtable.foundation.texts import shortened
from fairtable.foundation.web.drawing import url

register = template.Library()


@register.simple_tag
def icon(name: str, label: str = "") -> str:
    """An icon of the sprite. Without a label it is decoration, hidden from screen readers."""
    return _icon(name, str(label))


@lru_cache(1024)
def _icon(name: str, label: str) -> str:
    meaning = (
        format_html('role="img" aria-label="{}"', label)
        if label
        else format_html('aria-hidden="{}"', "true")
    )
    sprite = static("img/icons.svg")
    return format_html('<svg class="icon" {}><use href="{}#{}"></use></svg>', meaning, sprite, name)


@register.simple_tag
def when(moment: datetime, style: str = "datetime") -> str:
    """A moment in UTC, which the browser rewrites in the viewer's zone."""
    utc = moment.astimezone(UTC)
    return format_html(
        '<time datetime="{}" data-style="{}">{} UTC</time>',
        utc.isoformat(timespec="seconds"),
        style,
        f"{utc:%Y-%m-%d %H:%M}",
    )


@register.filter
def money(amount: int) -> str:
    dollars = _("$%(amount)s") % {"amount": number_format(abs(amount), force_grouping=True)}
    return f"\N{MINUS SIGN}{dollars}" if amount < 0 else dollars


@register.filter
def duration(seconds: int) -> str:
    """A length of time as a clock's settings give it: 75 sec, 3 min, 2 min 30 sec, 3 days."""
    minutes, rest = divmod(int(seconds), 60)
    parts = [60 * minutes, rest] if minutes > 1 and rest else [int(seconds)]
    return " ".join(in_words(part * SECOND, "short") for part in parts)


@register.filter
def roughly(span: timedelta) -> str:
    return in_words(rounded_down(span), "short")


register.filter(in_words)
register.filter(shortened)


@register.simple_tag(takes_context=True)
def nav_link(
    context: template.Context, url_name: str, label: str, icon_name: str = "", section: bool = False
) -> str:
    """A link of a menu or a row of tabs, marked on its own page, or anywhere in its section."""
    request, menus = context.get("request"), context.get("menus")
    target, here = url(url_name), request.path if request else menus.here if menus else ""
    state = "page" if here == target else "true" if section and here.startswith(target) else ""
    return _link(target, state, str(label), icon_name)


@lru_cache(1024)
def _link(target: str, state: str, label: str, icon_name: str) -> str:
    current = format_html(' aria-current="{}"', state) if state else ""
    picture = icon(icon_name) if icon_name else ""
    return format_html('<a href="{}"{}>{}{}</a>', target, current, picture, label)


@register.inclusion_tag("components/pager.html", takes_context=True)
def pager(context: template.Context, page: Page[Any]) -> dict[str, Any]:
    return {"page": page, "request": context["request"]}
