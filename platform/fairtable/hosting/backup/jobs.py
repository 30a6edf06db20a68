from django.urls import reverse
from django.utils import timezone

from fairtable.foundation.background.jobs import Queue, TryLater, job
from fairtable.hosting.backup import BackupError, making, stored
from fairtable.hosting.backup.room import NoRoom
from fairtable.hosting.offsite.jobs import ask_to_send_backup
from fairtable.notifications.actions import notify_owner_once
from games.messages import say


def ask_for_daily_backup() -> None:
    if stored.is_due():
        daily_backup.enqueue(key="daily")


@job(making.WAKING_JOB)
def wake() -> None:
    """Asking for it has done all that was wanted."""


@job("daily backup", queue=Queue.ANALYSIS)
def daily_backup() -> None:
    try:
        if stored.is_due():
            stored.make(stored.Occasion.DAILY)
            ask_to_send_backup()
    except Exception as error:
        _tell_the_owner(error)
        if isinstance(error, BackupError | OSError):
            raise TryLater(str(error)) from None
        raise


def _tell_the_owner(error: Exception) -> None:
    """Once a day, however often it is tried: the words are the same until the date changes."""
    day = timezone.now().date().isoformat()
    if isinstance(error, NoRoom):
        news = say(
            "The site could not back itself up on %(day)s, because its disk is nearly full. "
            "Free some room there, and it will try again within the hour.",
            day=day,
        )
    else:
        news = say(
            "The site could not back itself up on %(day)s. Its Health page says why.", day=day
        )
    notify_owner_once(news, reverse("owner_health"))
