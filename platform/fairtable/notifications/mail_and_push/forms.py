from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time
from typing import Any

from django import forms
from django.utils.formats import time_format
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.time_zones import time_zones
from fairtable.notifications.mail_and_push import queries
from fairtable.notifications.mail_and_push.models import Channel, Preferences
from fairtable.notifications.models import OPTIONAL_KINDS, Kind
from fairtable.notifications.queries import wanted_kinds

BELL = "kinds"  # the field's name from when the bell was the only channel


@dataclass(frozen=True)
class Box:
    name: str
    is_checked: bool
    is_fixed: bool


def _hour_field(label: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=lambda: [(hour, time_format(time(hour), "H:i")) for hour in range(24)],
        coerce=int,
        required=False,
    )


class ChoicesForm(forms.Form):
    """A box for each kind of notification on each channel, and when alerts may come."""

    mailing = forms.ChoiceField(
        label=_("Send me mail"),
        choices=Preferences.Mailing.choices,
        required=False,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    digest_hour = _hour_field(_("Hour of the daily mail"))
    has_quiet_hours = forms.BooleanField(label=_("Hold alerts during quiet hours"), required=False)
    quiet_from = _hour_field(_("Quiet from"))
    quiet_until = _hour_field(_("Quiet until"))
    device_time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, member: Member, channels: Sequence[Channel]) -> None:
        super().__init__(*args)
        self.kinds = [kind for kind in Kind if kind != Kind.DESK or member.can_moderate]
        self.channels = channels
        preferences = queries.preferences_of(member)
        self.initial = {name: getattr(preferences, name) for name in self.fields}
        self._add_column(BELL, wanted_kinds(member))
        for channel in channels:
            self._add_column(channel, [k for k in self.kinds if preferences.has_chosen(k, channel)])

    def _add_column(self, name: str, chosen: list[Kind]) -> None:
        self.fields[name] = forms.MultipleChoiceField(choices=Kind.choices, required=False)
        self.initial[name] = chosen

    def rows(self) -> list[tuple[Kind, list[Box]]]:
        return [
            (kind, [self._box(kind, name) for name in (BELL, *self.channels)])
            for kind in self.kinds
        ]

    def _box(self, kind: Kind, name: str) -> Box:
        is_fixed = name == BELL and kind not in OPTIONAL_KINDS
        return Box(name, is_fixed or kind in self[name].value(), is_fixed)

    def clean_device_time_zone(self) -> str:
        """The member did not type it, so a zone that the site does not know is no error."""
        zone: str = self.cleaned_data["device_time_zone"]
        return zone if zone in time_zones() else ""

    def clean(self) -> None:
        timing = {**self.initial, **self.timing()}
        if timing["has_quiet_hours"] and timing["quiet_from"] == timing["quiet_until"]:
            self.add_error(
                "quiet_until", _("Quiet hours must end at another hour than they begin.")
            )

    def timing(self) -> dict[str, Any]:
        """The fields of `Preferences` that were sent."""
        sent = {name: self.cleaned_data.get(name, "") for name in self.base_fields}
        return {name: value for name, value in sent.items() if value != ""}

    def kinds_by_channel(self) -> dict[Channel, dict[str, bool]]:
        return {
            channel: {kind.value: kind in self.cleaned_data[channel] for kind in self.kinds}
            for channel in self.channels
        }


# In this order, because Edge also says "Chrome", Chrome says "Safari" and Android says "Linux".
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}


def label_for(user_agent: str) -> str:
    """For telling devices apart, such as "Firefox · Android". Empty when neither is known."""
    names = (
        next((name for sign, name in known.items() if sign in user_agent), None)
        for known in (BROWSERS, SYSTEMS)
    )
    return " · ".join(filter(None, names))
