from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

OFFLINE_AFTER = timedelta(seconds=30)
INACTIVE_AFTER = timedelta(minutes=2)


class Status(models.TextChoices):
    ACTIVE = "active", _("Active")
    INACTIVE = "inactive", _("Inactive")
    OFFLINE = "offline", _("Offline")


class Presence(models.Model):
    """A lease that open sockets keep renewing, since a closing socket is not always noticed."""

    member = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="presence"
    )
    seen_at = models.DateTimeField()
    left_at = models.DateTimeField(null=True)  # when their last socket closed, until one opens
    acted_at = models.DateTimeField(null=True)
    announced = models.CharField(max_length=10, choices=Status, default=Status.OFFLINE)
    announced_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(name="presence_lease", fields=["announced", "seen_at"]),
            models.Index(name="presence_activity", fields=["announced", "acted_at"]),
        ]

    def status_at(self, now: datetime) -> Status:
        if now - self.seen_at >= OFFLINE_AFTER:
            return Status.OFFLINE
        if self.acted_at and now - self.acted_at < INACTIVE_AFTER:
            return Status.ACTIVE
        return Status.INACTIVE
