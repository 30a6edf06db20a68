from datetime import datetime, timedelta
from math import ceil

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from fairtable.tables.models import ID_LENGTH, Table

# Limit: Notes on a table | {LONGEST_NOTE} characters
LONGEST_NOTE = 5000


class Heartbeat(models.Model):
    """One row: the last moment at which a web process reached the database."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    beat_at = models.DateTimeField()
    downtime_ms = models.PositiveBigIntegerField(default=0)  # of all outages: see downtime.py


class Holidays(models.QuerySet["Holiday"]):
    def current(self, member_id: int, now: datetime) -> "Holidays":
        return self.filter(member=member_id, until__gt=now)


class Holiday(models.Model):
    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    started_at = models.DateTimeField()
    until = models.DateTimeField()  # brought forward when it ends early

    objects = Holidays.as_manager()

    @property
    def days(self) -> int:
        """What it is charged: each day that has begun."""
        return max(1, ceil((self.until - self.started_at) / timedelta(days=1)))


class Confirming(models.TextChoices):
    TURN_BASED = "turn_based", _("In turn-based games")
    ALWAYS = "always", _("In every game")
    NEVER = "never", _("Never")


class MovePreferences(models.Model):
    member = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    confirming = models.CharField(max_length=10, choices=Confirming, default=Confirming.TURN_BASED)
    lets_site_move = models.BooleanField(default=False)  # when a turn-based move is forced


class Note(models.Model):
    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes", db_index=False
    )
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_note", fields=["member", "table"])]


class Gallery(models.Model):
    """The spectators of one table on one web process, for as long as that process renews it."""

    # No foreign key, which would wait for the table's row.
    table_id = models.CharField(max_length=ID_LENGTH)
    process = models.CharField(max_length=300)
    names = models.JSONField()  # of the members
    visitors = models.PositiveIntegerField()
    renewed_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_gallery", fields=["table_id", "process"])]
