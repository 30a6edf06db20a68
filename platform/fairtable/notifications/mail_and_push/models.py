from datetime import UTC, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.time_zones import time_zones
from fairtable.notifications.models import Kind, Notification

# Every other kind goes out on both channels, so a new kind needs no line here. A live game is
# well under way before a mail is read, and a turn-based one mails its first turn.
NOT_MAILED_BY_DEFAULT = {Kind.GAME_STARTED}
# An invitation to a live table is of no use five minutes later.
LONGEST_PUSH_DELAY_BUT_FOR_A_TURN = timedelta(seconds=15)
# Of the time that a member has to act, such as 6 seconds of 2 minutes.
LONGEST_SHARE_OF_A_DEADLINE = 1 / 20
# The member could miss a round, or the site stay broken, until the next digest.
NOT_KEPT_FOR_THE_DIGEST = {Kind.TOURNAMENT_ROUND, Kind.SITE_FAULT}


def usual_delay() -> timedelta:
    return timedelta(seconds=settings.ALERT_DELAY_SECONDS)


class Channel(StrEnum):
    MAIL = "mail"
    PUSH = "push"

    @property
    def column(self) -> str:
        """The field of a notification that says when to look at it for this channel."""
        return f"{self}_due_at"

    def carries_by_default(self, kind: str) -> bool:
        return self is Channel.PUSH or kind not in NOT_MAILED_BY_DEFAULT


class Preferences(models.Model):
    """A member who has chosen nothing has no row, and the defaults hold."""

    class Mailing(models.TextChoices):
        SOON = "soon", _("As things happen")
        DIGEST = "digest", _("Once a day")
        NEVER = "never", _("Never")

    member = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="alert_preferences"
    )
    # Only what differs from the defaults, such as {"mail": {"result": false}}.
    kinds = models.JSONField(default=dict)
    mailing = models.CharField(max_length=6, choices=Mailing, default=Mailing.SOON)
    digest_hour = models.PositiveSmallIntegerField(default=8)
    has_quiet_hours = models.BooleanField(default=False)
    quiet_from = models.PositiveSmallIntegerField(default=22)
    quiet_until = models.PositiveSmallIntegerField(default=8)
    # For a member whose time zone is "same as my device": that device's, when they last saved.
    device_time_zone = models.CharField(max_length=64, blank=True)

    def has_chosen(self, kind: str, channel: Channel) -> bool:
        return bool(self.kinds.get(channel, {}).get(kind, channel.carries_by_default(kind)))

    def wants(self, kind: str, channel: Channel) -> bool:
        has_unsubscribed = channel is Channel.MAIL and self.mailing == self.Mailing.NEVER
        return not has_unsubscribed and self.has_chosen(kind, channel)

    def leaves_at(self, notification: Notification, channel: Channel, now: datetime) -> datetime:
        """After a delay, then outside quiet hours or with the digest. Not after `now`, if due."""
        delay = usual_delay()
        if channel is Channel.PUSH and notification.kind != Kind.YOUR_TURN:
            delay = min(delay, LONGEST_PUSH_DELAY_BUT_FOR_A_TURN)
        if notification.act_within is not None:
            delay = min(delay, notification.act_within * LONGEST_SHARE_OF_A_DEADLINE)
        unseen_long_enough = notification.created_at + delay
        can_wait = (
            notification.act_within is None and notification.kind not in NOT_KEPT_FOR_THE_DIGEST
        )
        if can_wait and channel is Channel.MAIL and self.mailing == self.Mailing.DIGEST:
            return self._next_time(self.digest_hour, unseen_long_enough)  # even in a quiet hour
        return self.after_quiet_hours(max(unseen_long_enough, now))

    def after_quiet_hours(self, moment: datetime) -> datetime:
        """The moment itself, or the end of the quiet hours that it falls in."""
        begin, end = self.quiet_from, self.quiet_until
        is_quiet = (moment.astimezone(self.zone).hour - begin) % 24 < (end - begin) % 24
        return self._next_time(end, moment) if self.has_quiet_hours and is_quiet else moment

    @property
    def zone(self) -> ZoneInfo:
        name = self.member.time_zone or self.device_time_zone
        return ZoneInfo(name if name in time_zones() else settings.TIME_ZONE)

    def _next_time(self, hour: int, earliest: datetime) -> datetime:
        """On the day that a clock change skips this hour, the next hour stands in for it."""
        today = earliest.astimezone(self.zone).date()
        days = (today + timedelta(days=ahead) for ahead in range(3))
        moments = (datetime.combine(day, time(hour), self.zone).astimezone(UTC) for day in days)
        return next(moment for moment in moments if moment >= earliest)


class DeviceQuerySet(models.QuerySet["Device"]):
    def signed_in(self) -> "DeviceQuerySet":
        """However a session ends, whoever uses that browser next must not get its alerts."""
        running = Session.objects.filter(
            session_key__startswith=models.OuterRef("session"), expire_date__gt=timezone.now()
        )
        return self.filter(models.Q(session="") | models.Exists(running))


class Device(models.Model):
    """A browser's push subscription."""

    LONGEST_ENDPOINT = 2000
    KEPT_OF_A_SESSION_KEY = 12  # of 32 characters: too few to sign in with, if a backup leaks

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    label = models.CharField(max_length=40)
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    added_at = models.DateTimeField(default=timezone.now)
    paused_until = models.DateTimeField(null=True)  # because its push service answered 429
    # How the key of its browser's session begins. Empty until the browser has said which it is.
    session = models.CharField(max_length=KEPT_OF_A_SESSION_KEY, blank=True, db_default="")

    objects = DeviceQuerySet.as_manager()


class PushKey(models.Model):
    """The site's signing key. Subscriptions are tied to it, so it is backed up with them."""

    ONLY_ID = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ID)
    pem = models.TextField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_push_key")]
