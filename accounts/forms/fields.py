"""Fields that several forms share."""

import re
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _

from accounts import picture_decoding, pictures
from accounts.models import Member
from fairtable.foundation import email_addresses, texts
from fairtable.foundation.web import request_sizes
from fairtable.foundation.web.error_pages import refusal_as_invalid

# Limit: An email address | {MAX_EMAIL_LENGTH} characters
MAX_EMAIL_LENGTH = 254


def new_password(label: str) -> forms.CharField:
    advice = _("At least %(least)d characters. A few unrelated words work well.")
    return forms.CharField(
        label=label,
        strip=False,
        help_text=advice % {"least": settings.MIN_PASSWORD_LENGTH},
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


def current_password(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


def name_input() -> forms.TextInput:
    return forms.TextInput(
        {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
    )


def as_typed() -> forms.TextInput:
    """For a key or an address, which no browser should correct or remember."""
    return forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"})


class ServiceAddress(forms.CharField):
    """Of a service that the site is to call."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=300, widget=as_typed(), **options)

    def clean(self, value: Any) -> str:
        address: str = super().clean(value).rstrip("/")
        parts = re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(/[\w.~-]+)*", address, re.A)
        if not parts or not _has_usable_host(address):
            raise forms.ValidationError(_("Give a whole address, which starts with https://."))
        return address


def _has_usable_host(address: str) -> bool:
    try:
        parts = urlsplit(address)
        host = parts.hostname or ""
        if ":" in host or host.rstrip(".").rpartition(".")[2][:1].isdigit():
            ip_address(host)
        return parts.port != 0 and bool(host.encode("idna").decode("idna"))
    except ValueError:
        return False


class EmailAddress(forms.EmailField):
    widget = forms.EmailInput({"autocomplete": "email"})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_EMAIL_LENGTH, validators=[_require_reachable], **options)


def is_email_address(text: str) -> bool:
    try:
        return bool(EmailAddress().clean(text))
    except forms.ValidationError:
        return False


def _require_reachable(address: str) -> None:
    if not email_addresses.can_be_written_to(address):
        raise forms.ValidationError(_("No mail could be sent to this address. Check its spelling."))


def picture(label: str, *, required: bool) -> forms.FileField:
    limits = _("JPEG, PNG, HEIC, AVIF, WebP or GIF, up to %(most)d MB.")
    accepted = [f"image/{kind}" for kind in ("jpeg", "png", "avif", "webp", "gif")]
    if picture_decoding.CAN_READ_HEIC:
        # Windows knows a HEIC file by its ending only.
        accepted += ["image/heic", "image/heif", ".heic", ".heif"]
    else:
        limits = _("JPEG, PNG, AVIF, WebP or GIF, up to %(most)d MB.")
    attributes = {
        "accept": ",".join(accepted),
        "data-most-bytes": pictures.MAX_MEGABYTES * 2**20,
        "data-too-large": request_sizes.picture_too_large(),
    }
    return forms.FileField(
        label=label,
        required=required,
        help_text=limits % {"most": pictures.MAX_MEGABYTES},
        widget=forms.FileInput(attributes),
    )


def keep_games(guest: Member) -> forms.BooleanField:
    """It is asked, since the browser may have been lent to the guest."""
    label = _("Keep the games that I played as %(name)s") % {"name": guest.name}
    return forms.BooleanField(label=label, initial=True, required=False)


class Line(forms.CharField):
    """One line of text that can be shown."""

    def clean(self, value: Any) -> str:
        text: str = super().clean(" ".join((value or "").split()))
        with refusal_as_invalid():
            return text and texts.checked(text, len(text))
