"""What the blacklist and the detectors work from."""

from django.db import models
from django.utils import timezone

from accounts.models import Member
from fairtable.moderation import address_keys


class Sighting(models.Model):
    """A member was seen at an address, or in a browser."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="sightings", db_index=False)
    mark = models.CharField(max_length=address_keys.LENGTH)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_sighting", fields=["member", "mark"])]
        indexes = [models.Index(name="sighting_mark", fields=["mark", "-seen_at"])]


class Venue(models.Model):
    """An address that many honest members share, such as the club's own rooms."""

    LONGEST_NAME = 80

    network = models.CharField(max_length=43, unique=True)
    name = models.CharField(max_length=LONGEST_NAME)


class WordChange(models.Model):
    """The owner's difference from the word list, so that a release can still improve the rest."""

    LONGEST = 60

    words = models.CharField(max_length=LONGEST)
    needs_aim = models.BooleanField()
    is_added = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_change", fields=["words", "needs_aim"])]
