from django import template

from accounts.models import Member
from fairtable.notifications.mail_and_push.queries import gets_turn_alerts

register = template.Library()


@register.inclusion_tag("alerts/no_alerts.html")
def no_alerts_notice(member: Member) -> dict[str, bool]:
    """For a page where a member takes on a turn-based game."""
    return {"gets_alerts": gets_turn_alerts(member)}
