"""A player's name, the same wherever it shows."""

from typing import Any

from django import template

from accounts.models import Member
from fairtable.presence.queries import presence_of

register = template.Library()


@register.inclusion_tag("components/chip.html")
def chip(member: Member, size: str = "", game: str = "") -> dict[str, Any]:
    """Costs no query if the member was fetched with `select_related("presence")`.

    With a game's key it adds Elo and reputation, which `matches.queries.with_seats` fetches.
    """
    return {"member": member, "presence": presence_of(member), "size": size, "game": game}
