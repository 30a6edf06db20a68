from datetime import datetime
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import names
from fairtable.foundation.web.drawing import url


class MembersOnly(BaseUserManager["Member"]):
    def get_queryset(self) -> models.QuerySet["Member"]:
        return super().get_queryset().filter(is_guest=False)


# Limit: A real name | {Member.LONGEST_REAL_NAME} characters
class Member(AbstractBaseUser):
    """A removed member can still sign in to the pages, to read why and to appeal.

    A guest has a row too, for their seats and their words. `objects` leaves guests out, so that
    no list of the club has to.
    """

    LONGEST_REAL_NAME = 100

    class Theme(models.TextChoices):
        AUTO = "auto", _("Automatic")
        LIGHT = "light", pgettext_lazy("theme", "Light")
        DARK = "dark", pgettext_lazy("theme", "Dark")

    name = models.CharField(_("name"), max_length=names.LONGEST_STORED, unique=True)
    skeleton = models.TextField(unique=True, editable=False)
    folded_skeleton = models.TextField(unique=True, editable=False)
    real_name = models.CharField(max_length=LONGEST_REAL_NAME, blank=True)  # see sees_real_names
    email = models.EmailField(_("email"), blank=True, db_index=True)
    is_email_confirmed = models.BooleanField(default=False, db_default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    # False while an account that was made for someone waits for them. Only the owner sees it.
    has_joined = models.BooleanField(default=True, db_default=True)
    # By the owner's list, link, command or word, and not through open sign-up.
    was_let_in = models.BooleanField(default=False, db_default=False)

    is_guest = models.BooleanField(default=False, db_default=False)
    is_owner = models.BooleanField(default=False)
    is_moderator = models.BooleanField(default=False, db_index=True)
    supporter_until = models.DateTimeField(null=True, blank=True)

    muted_until = models.DateTimeField(null=True, blank=True)
    suspended_until = models.DateTimeField(null=True, blank=True)
    removed_at = models.DateTimeField(null=True, blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)  # by the member's own wish
    # Open sockets watch this, and check their credential again when it moves.
    access_changed_at = models.DateTimeField(null=True, blank=True, db_index=True)

    # An empty language or time zone means the browser's own.
    language = models.CharField(max_length=10, blank=True)
    # What their browser spoke when they last signed in, for mail to one who chose no language.
    browser_language = models.CharField(max_length=10, blank=True, default="", db_default="")
    time_zone = models.CharField(max_length=64, blank=True)
    theme = models.CharField(max_length=5, choices=Theme, default=Theme.AUTO)
    avatar = models.FileField(upload_to="avatars", blank=True)
    # What a moderator took down, kept so that an appeal can bring it back.
    removed_avatar = models.FileField(upload_to="avatars", blank=True)

    objects = MembersOnly()
    with_guests = models.Manager()

    USERNAME_FIELD = "name"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_owner"], condition=models.Q(is_owner=True), name="one_owner"
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if kwargs.get("update_fields") is None:
            self.skeleton = names.skeleton(self.name)
            self.folded_skeleton = names.folded_skeleton(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return f"/players/{quote(self.name)}/"

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        """Django's word for "may sign in"."""
        return self.deleted_at is None

    @property
    def is_member(self) -> bool:
        """For templates, where a visitor has no such attribute, and so is none either."""
        return not self.is_guest

    @property
    def can_moderate(self) -> bool:
        return self.is_owner or self.is_moderator

    @property
    def is_muted(self) -> bool:
        return _still_ahead(self.muted_until)

    @property
    def is_suspended(self) -> bool:
        return self.removed_at is not None or _still_ahead(self.suspended_until)

    @property
    def is_supporter(self) -> bool:
        return _still_ahead(self.supporter_until)

    @property
    def avatar_url(self) -> str:
        if self.avatar.name:
            return url("uploaded_avatar", self.pk, PurePosixPath(self.avatar.name).name)
        return url("generated_avatar", self.pk)


def _still_ahead(moment: datetime | None) -> bool:
    return moment is not None and moment > timezone.now()
