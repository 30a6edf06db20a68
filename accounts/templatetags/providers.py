from django import template

from accounts import providers

register = template.Library()
register.simple_tag(providers.turned_on, name="providers_turned_on")
register.simple_tag(providers.ways_in, name="ways_in")


@register.simple_tag
def has_had_providers() -> bool:
    """A link to one that is turned off can still be seen, and undone."""
    return providers.all_saved().exists()
