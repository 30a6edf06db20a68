from accounts.models import Member
from fairtable.notifications.models import OPTIONAL_KINDS, Kind, Notification

MOST_COUNTED = 10  # the bell then says “9+”


def latest_unread(member: Member) -> list[Notification]:
    return list(member.notifications.filter(is_read=False).order_by("-id")[:MOST_COUNTED])


def wanted_kinds(member: Member) -> list[Kind]:
    unwanted = set(member.opt_outs.values_list("kind", flat=True))
    return [kind for kind in OPTIONAL_KINDS if kind not in unwanted]
