"""What the owner does with the backup key, downloads and the bucket."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.hosting.backup import encryption, stored
from fairtable.hosting.backup.archive import BackupError
from fairtable.hosting.offsite import bucket as storage
from fairtable.hosting.offsite.jobs import ask_to_send_backup
from fairtable.hosting.offsite.models import BackupKey, Bucket
from fairtable.moderation.actions import audit
from fairtable.moderation.models import Deed
from fairtable.play.backups import note_backup_download
from games.messages import Message, say


def make_key(owner: Member) -> str:
    """In the place of any earlier one. Only the caller ever has it."""
    key = encryption.new_key()
    with transaction.atomic():
        BackupKey.objects.all().delete()
        BackupKey.objects.create(recipient=encryption.recipient_of(key))
        has_bucket = Bucket.objects.update(changed_at=timezone.now(), sent_up_to=None)
    if has_bucket:
        _send_a_new_backup(owner)
    return key


def confirm_key(key: str) -> None:
    """A site that has no key yet adopts this one, which may be from earlier downloads."""
    recipient = encryption.recipient_of(key)
    BackupKey.objects.get_or_create(pk=BackupKey.ONLY_ID, defaults={"recipient": recipient})
    if not BackupKey.objects.filter(recipient=recipient).update(is_confirmed=True):
        message = _("This is not the site's backup key. If that one is lost, make a new key.")
        raise Refused("wrong_key", message)


def download(owner: Member, name: str) -> stored.Backup:
    """With no name, one that is made now."""
    named = (each for each in stored.backups() if each.path.name == name)
    if not (backup := next(named, None) if name else _made_now()):
        raise Refused("no_backup", _("That backup is no longer kept. Choose another."))
    moment = f"{backup.made_at:%Y-%m-%d %H:%M} UTC"
    _tell_of_download(owner, say("It was made on %(moment)s.", moment=moment))
    return backup


def _made_now() -> stored.Backup:
    try:
        return stored.make(stored.Occasion.DOWNLOAD)
    except (BackupError, OSError) as error:
        message = _("The backup could not be made: %(cause)s") % {"cause": error}
        raise Refused("no_backup", message) from None


def save_bucket(owner: Member, bucket: Bucket) -> None:
    """Only one that works is saved."""
    if not BackupKey.objects.exists():
        raise Refused("no_key", _("Make a backup key first."))
    storage.try_out(bucket)
    with transaction.atomic():
        if earlier := Bucket.objects.first():
            bucket.series = earlier.series
            earlier.delete()
        bucket.save()
    _send_a_new_backup(owner)


def try_saved_bucket() -> None:
    """If it works, a backup that is overdue goes at once."""
    if not (bucket := Bucket.objects.first()):
        raise Refused("no_bucket", _("The site has no bucket."))
    storage.try_out(bucket)
    Bucket.objects.update(fault="")
    ask_to_send_backup()


def forget_bucket() -> None:
    """Its files stay."""
    Bucket.objects.all().delete()


def _send_a_new_backup(owner: Member) -> None:
    """The owner can fetch it from the bucket, so it is noted as a download is."""
    _tell_of_download(owner, say("It goes to a bucket, as will one each day."))
    ask_to_send_backup()


def _tell_of_download(owner: Member, details: Message) -> None:
    """Others are entitled to know that the owner has a backup."""
    audit.record(Deed.BACKUP, owner, details=[details])
    note_backup_download(owner)
