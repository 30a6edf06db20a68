from datetime import UTC, datetime

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from fairtable.meetings.limits import LONGEST_PLACE, OVER_AFTER
from fairtable.tables.models import ID_LENGTH, new_table_id
from fairtable.tournaments.limits import LONGEST_NAME
from fairtable.tournaments.models import Tournament

MEMBER = settings.AUTH_USER_MODEL


class Answer(models.TextChoices):
    YES = "yes", _("Yes")
    MAYBE = "maybe", _("Maybe")
    NO = "no", _("No")


def key_of(moment: datetime) -> str:
    """A date is known by its moment, so an answer from an old page or mail fits no other."""
    return str(int(moment.timestamp()))


def topic(meeting_id: str) -> str:
    return f"meeting:{meeting_id}"


class Plan(models.Model):
    """What an organiser chooses, but for the dates. A weekly meeting hands it on."""

    name = models.CharField(max_length=LONGEST_NAME)
    description = models.TextField(blank=True)
    place = models.CharField(max_length=LONGEST_PLACE, blank=True)  # empty: online
    organiser = models.ForeignKey(MEMBER, models.PROTECT, related_name="+")
    most_people = models.PositiveSmallIntegerField(null=True)  # with the visitors they bring
    season = models.CharField(max_length=LONGEST_NAME, blank=True)  # of its rounds
    time_zone = models.CharField(max_length=64)
    is_weekly = models.BooleanField(default=False)
    weekly_from = models.DateTimeField(null=True)  # whose hour the weeks keep

    class Meta:
        abstract = True


class Meeting(Plan):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_table_id)
    date_keys = models.JSONField(default=list)  # earliest first. With only one, it is fixed.
    last_at = models.DateTimeField(db_index=True)  # the latest of them
    week_at = models.DateTimeField(null=True)  # its usual time, even if this week was moved
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="following")
    night = models.OneToOneField(Tournament, models.SET_NULL, null=True, related_name="meeting")

    is_reminded = models.BooleanField(default=False)
    is_cancelled = models.BooleanField(default=False)
    edition = models.PositiveIntegerField(default=0)  # tells calendars that it changed

    def get_absolute_url(self) -> str:
        return f"/meetings/{self.id}/"

    @property
    def dates(self) -> dict[str, datetime]:
        return {key: datetime.fromtimestamp(int(key), UTC) for key in self.date_keys}

    @property
    def starts_at(self) -> datetime | None:
        """None while members vote."""
        return self.last_at if len(self.date_keys) == 1 else None

    @property
    def is_over(self) -> bool:
        return self.is_cancelled or self.last_at + OVER_AFTER <= timezone.now()


class Reply(models.Model):
    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="replies", db_index=False)
    member = models.ForeignKey(MEMBER, models.CASCADE, related_name="meeting_replies")
    answers = models.JSONField(default=dict)  # by a date's key
    visitors = models.JSONField(default=list)  # the names of those whom they bring
    games = models.JSONField(default=list)
    queued_at = models.DateTimeField(default=timezone.now)
    has_place = models.BooleanField(default=False)  # once the date is fixed

    class Meta:
        ordering = ["queued_at", "id"]
        constraints = [models.UniqueConstraint(name="one_reply", fields=["meeting", "member"])]

    @property
    def people(self) -> int:
        return 1 + len(self.visitors)

    def answer_to(self, meeting: Meeting) -> str | None:
        """For its fixed date."""
        answer: str | None = self.answers.get(meeting.date_keys[0]) if meeting.starts_at else None
        return answer
