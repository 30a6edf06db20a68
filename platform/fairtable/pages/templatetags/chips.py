"""A player's name, the same wherever it shows."""

from typing import Any

from django import template

from accounts.models import Member
from fairtable.presence.queries import presence_of

register = template.Library()


@register.inclusion_tag("components/chip.html")
def chip(member: Member, size: str = "", **figures: Any) -> dict[str, Any]:
    """Costs no query if the member was fetched with `select_related("presence")`."""
    return {**figures, "member": member, "presence": presence_of(member), "size": size}
