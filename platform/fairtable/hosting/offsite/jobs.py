"""Making each day's backup, sending it to the bucket, and reminding the owner of the key."""

import tempfile
from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from fairtable.foundation.background.jobs import Queue, TryLater, job
from fairtable.foundation.mail import gate
from fairtable.hosting.backup import encryption, stored
from fairtable.hosting.backup.archive import BackupError, NoRoom, require_room
from fairtable.hosting.offsite import bucket as storage
from fairtable.hosting.offsite.models import BackupKey, Bucket
from fairtable.notifications.actions import notify_owner_once
from games.messages import say

FIRST_REMINDER_AFTER = timedelta(days=1)
REMIND_EVERY = timedelta(weeks=1)
SERVERS_OWN_FAULT = "server"  # beside the causes of a `BucketError`


def ask_for_daily_backup() -> None:
    if stored.is_due():
        daily_backup.enqueue(key="daily")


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


def ask_to_send_backup() -> None:
    """Each hour too, which is how a sending that failed is tried again."""
    if (bucket := Bucket.objects.first()) and (_is_new(bucket) or _unsent(bucket)):
        send_backup.enqueue(key="bucket")


# A trial of a restored site has the real site's bucket, and must neither fill nor prune it.
@gate.sending_job("send backup", queue=Queue.OUTGOING)
def send_backup() -> None:
    if not (bucket := Bucket.objects.first()):
        return
    unchanged = Bucket.objects.filter(changed_at=bucket.changed_at)
    try:
        # An earlier backup lacks the bucket, so a site restored from it would send no more.
        if backup := stored.make(stored.Occasion.DOWNLOAD) if _is_new(bucket) else _unsent(bucket):
            _send(backup, bucket)
            unchanged.update(sent_up_to=backup.made_at, fault="")
            storage.prune(bucket)
    except (storage.BucketError, BackupError, OSError) as error:
        if unchanged.update(fault=getattr(error, "cause", SERVERS_OWN_FAULT)):
            news = say(
                "The site had trouble with its bucket of backups on %(day)s. "
                "The Backups page says why.",
                day=timezone.now().date().isoformat(),
            )
            notify_owner_once(news, reverse("owner_backups"))


def remind_of_the_key() -> None:
    if key := BackupKey.objects.filter(is_confirmed=False).first():
        first = key.made_at + FIRST_REMINDER_AFTER
        if (earlier_reminders := (timezone.now() - first) // REMIND_EVERY) >= 0:
            news = say(
                "As of %(day)s, you have not confirmed that you have the backup key. "
                "Without it, nobody can open the backups that are kept away from the server.",
                day=(first + earlier_reminders * REMIND_EVERY).date().isoformat(),
            )
            notify_owner_once(news, reverse("owner_backups"))


def _is_new(bucket: Bucket) -> bool:
    """Nothing was sent since its details or the key changed."""
    return bucket.sent_up_to is None


def _unsent(bucket: Bucket) -> stored.Backup | None:
    made = (
        each for each in stored.backups(stored.Occasion.DAILY) if each.made_at <= timezone.now()
    )
    latest = next(made, None)
    sent = bucket.sent_up_to
    # One that seems to be from the future was sent while the clock was wrong.
    return latest if latest and not (sent and latest.made_at <= sent <= timezone.now()) else None


def _send(backup: stored.Backup, bucket: Bucket) -> None:
    if not encryption.is_available():
        raise BackupError("This machine cannot encrypt a backup.")
    require_room(settings.DATA_DIR, backup.size)
    with backup.path.open("rb") as plain, tempfile.TemporaryFile(dir=settings.DATA_DIR) as locked:
        encryption.encrypt(plain, locked, BackupKey.objects.get().recipient)
        locked.seek(0)
        storage.put(bucket, locked, backup.made_at)
