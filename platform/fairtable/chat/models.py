from django.conf import settings
from django.db import models
from django.utils import timezone

from fairtable.matches.models import Table

LONGEST_LINE = 500


class Line(models.Model):
    table = models.ForeignKey(  # none for the lobby
        Table, models.CASCADE, null=True, related_name="chat_lines", db_index=False
    )
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_lines")
    text = models.CharField(max_length=LONGEST_LINE)
    said_at = models.DateTimeField(default=timezone.now)
    is_hidden = models.BooleanField(default=False)  # by a moderator

    class Meta:
        indexes = [models.Index(name="line_history", fields=["table", "-id"])]


class Mute(models.Model):
    """One member's choice not to read another. A moderator's mute is a sanction, not this."""

    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="mutes", db_index=False
    )
    muted = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_mute", fields=["member", "muted"])]
