"""A member's name, the same wherever it shows."""

from typing import Any

from django import template

from accounts.models import Member

register = template.Library()


@register.inclusion_tag("components/chip.html")
def chip(member: Member, size: str = "", **figures: Any) -> dict[str, Any]:
    """Costs no query if the member was fetched with `select_related("presence")`."""
    return {**figures, "member": member, "size": size}
