from django.db import models


class Heartbeat(models.Model):
    """One row: the last moment at which a web process reached the database."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    beat_at = models.DateTimeField()
