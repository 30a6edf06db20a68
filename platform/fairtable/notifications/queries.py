from django.db.models import QuerySet

from accounts.models import Member
from fairtable.notifications.models import OPTIONAL_KINDS, Kind, Notification

MOST_COUNTED = 10  # the bell then says “9+”


def inbox(member: Member) -> QuerySet[Notification]:
    return member.notifications.filter(is_silent=False).order_by("-id")


def for_the_bell(member: Member) -> dict[str, list[Notification]]:
    """The bell shows no silent one, but opening its page must still call off its alerts."""
    unread = member.notifications.filter(is_read=False)
    wanted = unread.exclude(is_silent=True, mail_due_at=None, push_due_at=None)
    latest = wanted.order_by("is_silent", "-id")[:MOST_COUNTED]
    return {
        "unread": [each for each in latest if not each.is_silent],
        "silent": [each for each in latest if each.is_silent],
    }


def wanted_kinds(member: Member) -> list[Kind]:
    unwanted = set(member.opt_outs.values_list("kind", flat=True))
    return [kind for kind in OPTIONAL_KINDS if kind not in unwanted]
