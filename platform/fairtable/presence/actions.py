from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from fairtable.presence.models import INACTIVE_AFTER, OFFLINE_AFTER, Presence, Status


@transaction.atomic
def record(*, seen: Collection[int] = (), acted: Collection[int] = ()) -> None:
    """These members are connected now, and those did something, which shows that they are too."""
    now = timezone.now()
    everyone = sorted({*seen, *acted})
    # One statement, in one order, takes every row's lock: processes cannot deadlock over them.
    Presence.objects.bulk_create(
        [Presence(member_id=member_id, seen_at=now) for member_id in everyone],
        update_conflicts=True,
        unique_fields=["member"],
        update_fields=["seen_at"],
    )
    Presence.objects.filter(member__in=acted).update(acted_at=now)
    rows = Presence.objects.filter(member__in=everyone)
    rows.filter(acted_at__gt=now - INACTIVE_AFTER).exclude(announced=Status.ACTIVE).update(
        announced=Status.ACTIVE, announced_at=now
    )
    rows.filter(announced=Status.OFFLINE).update(announced=Status.INACTIVE, announced_at=now)


def expire() -> None:
    now = timezone.now()
    gone = Presence.objects.filter(
        announced__in=[Status.ACTIVE, Status.INACTIVE], seen_at__lte=now - OFFLINE_AFTER
    )
    idle = Presence.objects.filter(announced=Status.ACTIVE, acted_at__lte=now - INACTIVE_AFTER)
    for lapsed, status in ((gone, Status.OFFLINE), (idle, Status.INACTIVE)):
        if lapsed.exists():  # even an update of no rows would take SQLite's write lock
            lapsed.update(announced=status, announced_at=now)
