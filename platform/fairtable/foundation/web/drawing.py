"""What every template has, to draw once what many pages have in common."""

from functools import lru_cache

from django import template
from django.db.models import Model
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language

MOST_REMEMBERED = 4096

register = template.Library()
register.simple_tag(lru_cache(MOST_REMEMBERED)(static), name="static")


@register.simple_tag
def url(route: str, *arguments: object, **named: object) -> str:
    """As Django's `reverse` and its tag, but each address is worked out once."""
    return reverse(route, kwargs=named) if named else _reversed(route, *map(str, arguments))


@lru_cache(MOST_REMEMBERED)
def _reversed(route: str, *arguments: str) -> str:
    return reverse(route, args=arguments)


@register.simple_tag
def drawn(template_name: str, **shown: object) -> str:
    """The template sees only `shown`, which is also its key, so it cannot leak or go stale.

    So `shown` holds texts, numbers and tuples of them. A row is equal to itself after a change.
    """
    return _drawn(template_name, get_language(), **shown)


@lru_cache(MOST_REMEMBERED, typed=True)
def _drawn(template_name: str, _language: str, **shown: object) -> str:
    assert not any(isinstance(value, Model) for value in shown.values())
    return render_to_string(template_name, shown)
