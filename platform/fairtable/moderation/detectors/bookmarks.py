"""A bookmark only saves work. What stops a second report is the exhibit's unique fingerprint."""

from datetime import timedelta

from fairtable.moderation.models import Bookmark, Detector

# A row can commit after a later one, so a bookmark stays this far behind what has been read.
SETTLES_IN = timedelta(seconds=30)


def position(detector: Detector) -> int:
    return (
        Bookmark.objects.filter(detector=detector).values_list("position", flat=True).first() or 0
    )


def advance(detector: Detector, to: int) -> None:
    Bookmark.objects.bulk_create([Bookmark(detector=detector, position=to)], ignore_conflicts=True)
    Bookmark.objects.filter(detector=detector, position__lt=to).update(position=to)
