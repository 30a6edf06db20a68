"""The same local hour each week, whatever the clocks do."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

WEEK = timedelta(weeks=1)


def next_after(moment: datetime, first: datetime, zone: str) -> datetime:
    """Counted from the first, so that an hour which one spring night lacks moves no later week."""
    local = first.astimezone(ZoneInfo(zone))  # adding to a local time keeps its hour
    weeks = max(0, (moment - first) // WEEK)
    while (following := (local + weeks * WEEK).astimezone(UTC)) <= moment:
        weeks += 1
    return following
