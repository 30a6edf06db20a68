"""The backups that the site makes of itself, in its data folder."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from fairtable.hosting.backup import archive, making

EVERY = timedelta(days=1)
FIRST_AFTER = timedelta(hours=1)  # from when the first member joined
LATE_AFTER = timedelta(hours=12)
KEPT_FROM_UPGRADES = 3
_STAMP = "%Y-%m-%d-%H%M%S"


class Occasion(models.TextChoices):
    DAILY = "daily", _("Daily")
    UPGRADE = "upgrade", _("Before an upgrade")
    DOWNLOAD = "download", _("For a download")


_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(Occasion.values)})\.zip")


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime
    occasion: Occasion
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def backups(occasion: Occasion | None = None) -> list[Backup]:
    """Newest first. Files with other names are somebody's own, and are left alone."""
    found = []
    for path in sorted(folder().glob("*.zip"), reverse=True):
        if named := _NAME.fullmatch(path.name):
            with suppress(FileNotFoundError, ValueError):
                made_at = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, made_at, Occasion(named[2]), path.stat().st_size))
    return [each for each in found if occasion in (None, each.occasion)]


def make(occasion: Occasion) -> Backup:
    """The oldest go only once the new one is whole."""
    folder().mkdir(mode=0o700, exist_ok=True)
    for part in _left_by_a_crash():
        part.unlink(missing_ok=True)
    archive.require_room(folder(), next((latest.size for latest in backups()), 0))
    now = timezone.now()
    path = folder() / f"{now:{_STAMP}}-{occasion}.zip"
    making.make(path)
    kept = {Occasion.DAILY: settings.BACKUPS_KEPT, Occasion.UPGRADE: KEPT_FROM_UPGRADES}
    earlier = [each.path for each in backups(occasion) if each.path != path]
    for old in earlier[kept.get(occasion, 1) - 1 :]:
        old.unlink(missing_ok=True)
    return Backup(path, now, occasion, path.stat().st_size)


def is_due(grace: timedelta = timedelta()) -> bool:
    if not settings.BACKUPS_KEPT:
        return False
    now = timezone.now() - grace
    if made := [each.made_at for each in backups(Occasion.DAILY) if each.made_at <= timezone.now()]:
        return made[0] + EVERY <= now
    return Member.objects.filter(joined_at__lte=now - FIRST_AFTER).exists()


def is_late() -> bool:
    return is_due(grace=LATE_AFTER)


def _left_by_a_crash() -> list[Path]:
    too_old = (timezone.now() - EVERY).timestamp()
    return [part for part in folder().glob(".backup-*.part") if part.stat().st_mtime < too_old]
