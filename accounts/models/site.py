from pathlib import PurePosixPath

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import accent as colours
from accounts import pictures, time_zones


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
