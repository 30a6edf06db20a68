from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# Limit: An announcement or a page | A title of {LONGEST_TITLE} characters, and a text of
#   {LONGEST_TEXT}
LONGEST_TITLE = 80
LONGEST_TEXT = 10_000


class UploadedList(models.Model):
    """A member list between its upload and its import."""

    rows = models.JSONField()  # see member_list.columns.Row
    content = models.BinaryField(default=b"")  # kept only where the owner may choose an encoding
    uploaded_at = models.DateTimeField(default=timezone.now)


class ImportedRow(models.Model):
    """Recognises the row in a later import, even if its member has changed or left since."""

    digest = models.CharField(max_length=64, primary_key=True)
    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")


class Invitation(models.Model):
    """When a member who has not joined yet was last given a link."""

    member = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="club_invitation"
    )
    mailed_at = models.DateTimeField(null=True)
    has_failed = models.BooleanField(default=False)  # the mail server did not take it
    printed_at = models.DateTimeField(null=True)

    @property
    def last_at(self) -> datetime:
        return max(filter(None, (self.mailed_at, self.printed_at)))


class Announcement(models.Model):
    title = models.CharField(max_length=LONGEST_TITLE)
    text = models.TextField()  # Markdown
    is_pinned = models.BooleanField(default=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def get_absolute_url(self) -> str:
        return reverse("announcement", args=[self.pk])

    @classmethod
    def pinned(cls) -> "models.QuerySet[Announcement]":
        return cls.objects.filter(is_pinned=True)


class Page(models.Model):
    """One of the club's own pages, such as its rules or where it meets."""

    title = models.CharField(max_length=LONGEST_TITLE)
    text = models.TextField()  # Markdown

    class Meta:
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return reverse("club_page", args=[self.pk])


class News(models.TextChoices):
    ANNOUNCEMENTS = "announcements", _("Announcements")
    TOURNAMENTS = "tournaments", _("New tournaments and club nights")
    RESULTS = "results", _("Results of tournaments and of public games")
    TABLES = "tables", _("Public tables that seek players")


class GroupChat(models.Model):
    """A chat on another service, to which the site posts news."""

    LONGEST_ADDRESS = 500

    address = models.CharField(max_length=LONGEST_ADDRESS, unique=True)  # it holds a secret
    service = models.CharField(max_length=20)
    news = models.JSONField(default=list)  # the kinds of News that it gets
    language = models.CharField(max_length=10)

    class Meta:
        ordering = ["id"]


class Posted(models.Model):
    """Keeps the same piece of news from being posted twice."""

    key = models.CharField(max_length=80, primary_key=True)
    posted_at = models.DateTimeField(default=timezone.now)
