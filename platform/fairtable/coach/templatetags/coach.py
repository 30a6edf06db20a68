from typing import Any

from django import template

from accounts.models import Member
from fairtable.coach.assessing import assess_new_reviews, progress_of

register = template.Library()


@register.inclusion_tag("coach/progress.html")
def own_progress(player: Member, viewer: object) -> dict[str, Any]:
    """Nothing, unless the profile is the viewer's own."""
    if player != viewer or player.is_suspended:
        return {}
    assess_new_reviews(player)
    return {"is_own": True, "games": progress_of(player)}
