"""Members, their tokens and links, and the owner's settings."""

from datetime import datetime
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any, TypeAlias
from urllib.parse import quote

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import accent as colours
from accounts import names, pictures, time_zones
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
        only = kwargs.get("update_fields")
        if only is None or "name" in only:
            self.skeleton = names.skeleton(self.name)
            self.folded_skeleton = names.folded_skeleton(self.name)
            kwargs["update_fields"] = only and [*only, "skeleton", "folded_skeleton"]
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


def digest_of(secret: str) -> str:
    """All that is stored of a secret that is shown once. It is random, so a fast hash will do."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    """Lets a program act as a member."""

    MAX_LABEL_LENGTH = 60

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=MAX_LABEL_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class OneUseLink(models.Model):
    """Using a link deletes its row, so only one of two racing requests can."""

    class Purpose(models.TextChoices):
        OWNER = "owner"
        PASSWORD = "password"
        INVITATION = "invitation"
        WELCOME = "welcome"  # to an account that the owner has made ready

    purpose = models.CharField(max_length=10, choices=Purpose)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="links")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(db_index=True)
    mailed_to = models.EmailField(blank=True)  # following the link shows that they read it


class ClubLink(models.Model):
    """Lets any number of people sign up. The owner can look it up again, so it is stored whole."""

    ONLY_ID = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ID)
    secret = models.CharField(max_length=40)


SignUpLink: TypeAlias = OneUseLink | ClubLink


class RetiredName(models.Model):
    """Keeps a deleted member's name taken, without recording whose it was."""

    digest = models.CharField(max_length=64, primary_key=True)

    @staticmethod
    def digests_of(name: str) -> list[str]:
        return [
            digest_of(f"written {names.skeleton(name)}"),
            digest_of(f"folded {names.folded_skeleton(name)}"),
        ]


# Limit: The owner's texts | Name {Site.name.field.max_length}, contact
#   {Site.contact.field.max_length}, welcome {Site.welcome.field.max_length} and donation link
#   {Site.donation_url.field.max_length} characters
class Site(models.Model):
    """The owner's settings. Until they are first saved there is no row, and the defaults hold."""

    ONLY_ID = 1
    MAX_URL_LENGTH = 500

    class SignUp(models.TextChoices):
        OPEN = "open", _("Open to anyone")
        INVITATION = "invitation", _("By invitation")
        CLOSED = "closed", _("Closed")

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ID)
    name = models.CharField(_("name of the site"), max_length=40, default="Fairtable")
    logo = models.FileField(upload_to="site", blank=True)
    icon = models.FileField(upload_to="site", blank=True)  # for tabs and home screens
    accent = models.CharField(max_length=7, blank=True)  # such as #8a1c3b
    welcome = models.TextField(_("welcome text"), max_length=2000, blank=True)
    contact = models.CharField(_("contact"), max_length=200, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC", db_default="UTC")
    sign_up = models.CharField(
        _("sign-up"), max_length=10, choices=SignUp, default=SignUp.INVITATION
    )
    members_only = models.BooleanField(_("members only"), default=True)
    donation_url = models.URLField(_("donation link"), max_length=MAX_URL_LENGTH, blank=True)
    moderators_need_two_factor = models.BooleanField(
        _("moderators must use two-factor sign-in"), default=False
    )
    has_stand_ins = models.BooleanField(_("stand-ins by default"), default=False)
    rates_stayers = models.BooleanField(_("rate those who stayed"), default=False)
    hides_reputation = models.BooleanField(_("hide reputation and thumbs"), default=False)
    allows_guests = models.BooleanField(_("members may invite guests"), default=True)
    is_checklist_hidden = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def sign_up_once(self, *, members_only: bool, sign_up: str) -> str:
        """Closing the site ends open sign-up, or any stranger could join and see everything."""
        is_closing = members_only and not self.members_only
        return self.SignUp.INVITATION if is_closing and sign_up == self.SignUp.OPEN else sign_up

    @property
    def logo_url(self) -> str:
        return _picture_url("logo", self.logo.name)

    @property
    def has_wide_logo(self) -> bool:
        """Such a logo has the club's name in it, so the header need not repeat that."""
        return bool(self.logo.name and pictures.is_wide(self.logo.name))

    @property
    def logo_tone(self) -> str:
        return pictures.tone_of(self.logo.name) if self.logo.name else ""

    @property
    def accent_style(self) -> str:
        return colours.style(self.accent) if self.accent else ""

    @property
    def theme_colour(self) -> str:
        """For a phone's bar above the page."""
        return (colours.palette(self.accent) if self.accent else colours.GREENS)["--felt"][0]

    @property
    def icon_url(self) -> str:
        return _picture_url("site_icon", self.icon.name)

    @property
    def zone_name(self) -> str:
        return time_zones.zone_name(self.time_zone)

    @property
    def is_among_friends(self) -> bool:
        """Everyone was let in. Reputation and the desk then keep out of sight until they matter."""
        return self.members_only and self.sign_up != self.SignUp.OPEN

    @property
    def has_supporters(self) -> bool:
        return bool(self.donation_url)


def _picture_url(route: str, stored_name: str | None) -> str:
    return reverse(route, args=[PurePosixPath(stored_name).name]) if stored_name else ""
