from django.db.models import QuerySet

from accounts.models import Member
from fairtable.foundation.prepared import prepared
from fairtable.notifications.models import OPTIONAL_KINDS, Kind, Notification

MOST_COUNTED = 10  # the bell then says “9+”


def inbox(member_id: int) -> QuerySet[Notification]:
    return Notification.objects.filter(member=member_id, is_silent=False).order_by("-id")


@prepared
def inbox_ids(member_id: int) -> QuerySet[Notification, int]:
    return inbox(member_id).values_list("pk", flat=True)


@prepared
def among(ids: list[int]) -> QuerySet[Notification]:
    return Notification.objects.filter(pk__in=ids).order_by("-id")


def wanted_by_the_bell(member_id: int) -> QuerySet[Notification]:
    """The bell shows no silent one, but opening its page must still call off its alerts."""
    unread = Notification.objects.filter(member=member_id, is_read=False)
    return unread.exclude(is_silent=True, mail_due_at=None, push_due_at=None)


@prepared
def for_the_bell(member_id: int) -> QuerySet[Notification]:
    return wanted_by_the_bell(member_id).order_by("is_silent", "-id")[:MOST_COUNTED]


def wanted_kinds(member: Member) -> list[Kind]:
    unwanted = set(member.opt_outs.values_list("kind", flat=True))
    return [kind for kind in OPTIONAL_KINDS if kind not in unwanted]
