from datetime import datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.time_zones import zone_choices
from fairtable.foundation.texts import Paragraphs
from fairtable.meetings.actions.announcing import MeetingRequest
from fairtable.meetings.limits import MOST_DATES
from fairtable.meetings.models import Meeting, Reply

USUAL_TIME = time(19, 30)


class MeetingForm(forms.Form):
    name = forms.CharField(label=_("Name of the meeting"))
    place = forms.CharField(
        label=_("Where"),
        required=False,
        help_text=_("Only members see it. If empty, you meet online."),
    )
    time_zone = forms.ChoiceField(label=_("Time zone"))
    weekly = forms.BooleanField(label=_("Every week"), required=False)
    moves_later_weeks = forms.BooleanField(
        label=_("Move all later weeks too"),
        help_text=_("Otherwise a new day or time is for this week alone."),
        required=False,
    )
    description = Paragraphs(_("What players should know"), None, rows=3, required=False)
    most_people = forms.IntegerField(
        label=_("Places"),
        required=False,
        help_text=_("Visitors count. Later answers go on a waiting list."),
    )
    season = forms.CharField(
        label=_("Season"),
        required=False,
        help_text=_("If you seat tables, their points count towards it."),
        widget=forms.TextInput({"list": "seasons"}),
    )

    def __init__(self, data: Any, zone: str, existing: Meeting | None) -> None:
        initial: dict[str, Any] = {"time_zone": zone or "UTC", "time_0": USUAL_TIME}
        if existing:
            initial = vars(existing) | {"weekly": existing.is_weekly}
            for at, moment in enumerate(existing.dates.values()):
                local = moment.astimezone(ZoneInfo(existing.time_zone))
                initial |= {f"day_{at}": local.date(), f"time_{at}": local.time()}
        super().__init__(data, initial=initial)
        zones = zone_choices(initial["time_zone"], self.data.get("time_zone"))
        self.fields["time_zone"].choices = zones  # type: ignore[attr-defined]
        for at in range(MOST_DATES):
            self.fields[f"day_{at}"] = forms.DateField(
                label=_("Day"),
                required=at == 0,
                widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
            )
            self.fields[f"time_{at}"] = forms.TimeField(
                label=_("Time"), required=at == 0, widget=forms.TimeInput({"type": "time"}, "%H:%M")
            )
        if not (existing and existing.weekly_from):
            del self.fields["moves_later_weeks"]

    @property
    def dates(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"day_{at}"], self[f"time_{at}"]) for at in range(MOST_DATES)]

    @property
    def is_a_vote(self) -> bool:
        return any(day.value() or hour.errors for day, hour in self.dates[1:])

    def as_request(self) -> MeetingRequest:
        """A later date with no time has the first one's."""
        chosen = dict(self.cleaned_data)
        typed = [(chosen.pop(day.name), chosen.pop(hour.name)) for day, hour in self.dates]
        zone, usual = ZoneInfo(chosen["time_zone"]), typed[0][1]
        dates = [datetime.combine(day, hour or usual, zone) for day, hour in typed if day]
        return MeetingRequest(dates=dates, **chosen)


class Names(forms.CharField):
    """One on each line, since a game's name may hold a comma."""

    def __init__(self, label: Any) -> None:
        widget = forms.Textarea({"rows": 2})
        super().__init__(
            label=label, required=False, widget=widget, help_text=_("One on each line.")
        )


class BringForm(forms.Form):
    visitors = Names(_("People whom you bring"))
    games = Names(_("Games that you bring"))

    def __init__(self, data: Any, reply: Reply | None) -> None:
        own = {name: "\n".join(getattr(reply, name, ())) for name in self.base_fields}
        super().__init__(data, initial=own)
