from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from fairtable.tables.models import Table


class Interest(models.Model):
    """A member has sat at a table of this game. It saves reading their history to count them."""

    member = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="interests", db_index=False
    )
    game = models.CharField(max_length=30)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_interest", fields=["member", "game"])]


class Withdrawal(models.Model):
    """The owner has taken this game out of the catalogue."""

    game = models.CharField(primary_key=True, max_length=30)
    withdrawn_at = models.DateTimeField(default=timezone.now)


class ClubOptions(models.Model):
    """The options that the owner has chosen for new tables of a game."""

    game = models.CharField(primary_key=True, max_length=30)
    options = models.JSONField()


class ClubEntries(models.Model):
    """What the owner has added to one of a game's lists, in one language."""

    game = models.CharField(max_length=30)
    key = models.CharField(max_length=30)
    language = models.CharField(max_length=10)
    entries = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_list", fields=["game", "key", "language"])]


class Invitation(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations", db_index=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    guest = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    is_declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_invitation", fields=["table", "guest"])]


class Rematch(models.Model):
    """Everyone who asks for a rematch of one game is led to the same new table."""

    previous = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    table = models.OneToOneField(Table, models.CASCADE, related_name="+")


class GuestLink(models.Model):
    """Seats guests at a table. Its member can look it up again, so it is stored whole."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="guest_links", db_index=False)
    inviter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    secret = models.CharField(max_length=32, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_guest_link", fields=["table", "inviter"])]

    def get_absolute_url(self) -> str:
        return reverse("guest_link", args=[self.secret])


class Visit(models.Model):
    """Who brought a guest to a table. It outlasts the seat, since that member answers for them."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="visits", db_index=False)
    guest = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="visits")
    inviter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="visits_hosted"
    )
    came_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_visit", fields=["table", "guest"])]


# Limit: A voice call's link | {VoiceCall.LONGEST_LINK} characters
class VoiceCall(models.Model):
    """Where a table's players talk. The site only shows the link, and only to them."""

    LONGEST_LINK = 1000

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="voice_calls")
    link = models.CharField(max_length=LONGEST_LINK)

    @property
    def host(self) -> str:
        """In ASCII, where no letter can pass for another."""
        return (urlsplit(self.link).hostname or "").encode("idna").decode()
