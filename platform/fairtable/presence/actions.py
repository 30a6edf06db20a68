from collections.abc import Collection
from contextlib import nullcontext
from datetime import datetime

from django.db import connection, transaction
from django.db.models import Case, QuerySet, Value, When
from django.utils import timezone

from fairtable.foundation.prepared import many_ids
from fairtable.presence.models import INACTIVE_AFTER, OFFLINE_AFTER, Presence, Status


@transaction.atomic
def record(
    *, seen: Collection[int] = (), acted: Collection[int] = (), left: Collection[int] = ()
) -> None:
    """Store who is connected now, and who has just acted. Acting also counts as being connected."""
    now = timezone.now()
    everyone = {*seen, *acted}
    rows = Presence.objects.filter(member__in=many_ids(everyone))
    # Locked in one order, so that processes cannot deadlock over them.
    announced = dict(rows.select_for_update().order_by("pk").values_list("pk", "announced"))
    if newcomers := sorted(everyone - announced.keys()):
        new_rows = [Presence(member_id=member_id, seen_at=now) for member_id in newcomers]
        Presence.objects.bulk_create(new_rows, ignore_conflicts=True)
    left_at = Case(When(member__in=many_ids(left), then=Value(now))) if left else None
    rows.update(seen_at=now, left_at=left_at)
    Presence.objects.filter(member__in=acted).update(acted_at=now)
    back = [m for m in everyone if announced.get(m, Status.OFFLINE) == Status.OFFLINE]
    awake = [m for m in acted if announced.get(m) != Status.ACTIVE]
    is_active = When(acted_at__gt=now - INACTIVE_AFTER, then=Value(Status.ACTIVE))
    if back or awake:
        Presence.objects.filter(member__in=many_ids({*back, *awake})).update(
            announced=Case(is_active, default=Value(Status.INACTIVE)), announced_at=now
        )


def renew(connected: Collection[int]) -> None:
    """As `record(seen=…)`, in one statement when all of them are already shown as online."""
    if not _update_all(connected, [Status.ACTIVE, Status.INACTIVE], seen_at=timezone.now()):
        record(seen=connected)


def note_acting(acted: Collection[int]) -> None:
    """As `record(acted=…)`, in one statement when all of them are already shown as active."""
    now = timezone.now()
    if not _update_all(acted, [Status.ACTIVE], seen_at=now, acted_at=now):
        record(acted=acted)


def _update_all(member_ids: Collection[int], shown_as: list[Status], **times: datetime) -> bool:
    rows = Presence.objects.filter(member__in=many_ids(member_ids), announced__in=shown_as)
    # A row that another process has locked is left to `record`, which cannot deadlock.
    return _update_unlocked(rows, left_at=None, **times) == len(member_ids)


def _update_unlocked(rows: QuerySet[Presence], **values: object) -> int:
    unlocked = Presence.objects.filter(pk__in=rows.select_for_update(skip_locked=True).values("pk"))
    # SQLite needs no transaction for this, and would hold its one write lock for longer in one.
    with transaction.atomic() if connection.features.has_select_for_update else nullcontext():
        return unlocked.update(**values)


def expire() -> None:
    now = timezone.now()
    gone = Presence.objects.filter(
        announced__in=[Status.ACTIVE, Status.INACTIVE], seen_at__lte=now - OFFLINE_AFTER
    )
    idle = Presence.objects.filter(announced=Status.ACTIVE, acted_at__lte=now - INACTIVE_AFTER)
    for lapsed, status in ((gone, Status.OFFLINE), (idle, Status.INACTIVE)):
        if lapsed.exists():  # even an update of no rows would take SQLite's write lock
            _update_unlocked(lapsed, announced=status, announced_at=now)
