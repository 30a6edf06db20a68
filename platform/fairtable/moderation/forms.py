from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from fairtable.foundation.texts import Paragraphs
from fairtable.moderation.actions.deciding import Decision
from fairtable.moderation.actions.sanctioning import MOST_DAYS
from fairtable.moderation.evidence import LARGEST_ID, Pointer
from fairtable.moderation.models import LONGEST_TEXT, Kind, Venue
from reputation import conduct, rules

DISMISS = "dismiss"
LONGEST_ADDRESS = 60


def _number(
    label: Any, most: int, initial: int | None = None, **options: Any
) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=1, max_value=most, initial=initial, required=False, **options
    )


class PointerForm(forms.Form):
    table = forms.CharField(required=False)
    move = _number("", LARGEST_ID)
    line = _number("", LARGEST_ID)
    post = _number("", LARGEST_ID)
    message = _number("", LARGEST_ID)

    def pointer(self) -> Pointer:
        return Pointer(**self.cleaned_data | {"table": self.cleaned_data["table"] or None})


class ReportForm(forms.Form):
    text = Paragraphs(_("What happened? (optional)"), LONGEST_TEXT, rows=2, required=False)
    reason = forms.CharField(error_messages={"required": _("Choose a reason to send the report.")})
    about = forms.RegexField(r"^(table:[a-z0-9]{1,20}|line:[0-9]{1,18})\Z", required=False)

    def pointer(self) -> Pointer:
        """At the game or the line that was chosen on the page."""
        kind, _colon, name = self.cleaned_data["about"].partition(":")
        return Pointer(line=int(name)) if kind == "line" else Pointer(table=name or None)


class AppealForm(forms.Form):
    text = Paragraphs(_("Why is this sanction wrong?"), LONGEST_TEXT)


class HearingForm(forms.Form):
    answer = Paragraphs(_("Your answer"), LONGEST_TEXT, required=False)


class QueueFilters(forms.Form):
    state = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[
            ("", _("Open cases")),
            ("unclaimed", _("Unclaimed")),
            ("mine", _("Claimed by you")),
            ("decided", _("Decided")),
        ],
    )
    reason = forms.ChoiceField(
        label=_("Rule"), required=False, choices=[("", _("Any rule")), *conduct.CHOICES]
    )
    source = forms.ChoiceField(
        label=_("Reported by"),
        required=False,
        choices=[("", _("Anyone")), ("members", _("Members")), ("detectors", _("Detectors"))],
    )
    player = forms.CharField(label=_("Member"), required=False)

    def filters(self) -> dict[str, str]:
        """One that is not valid is left out, and the page shows its error."""
        self.is_valid()
        return self.cleaned_data


class DecisionForm(forms.Form):
    chosen = forms.MultipleChoiceField(choices=[(DISMISS, ""), *Kind.choices], required=False)
    rule = forms.ChoiceField(
        label=_("Rule broken"),
        choices=conduct.CHOICES,
        widget=forms.Select({"aria-keyshortcuts": "r"}),
    )
    statement = Paragraphs(_("Statement of reasons"), LONGEST_TEXT, required=False)
    points = _number(_("Points"), rules.HIGHEST, 5)
    mute_days = _number(_("Days of the mute"), MOST_DAYS, 3)
    suspend_days = _number(_("Days of the suspension"), MOST_DAYS, 7)
    address = forms.CharField(label=_("Address"), max_length=LONGEST_ADDRESS, required=False)
    address_days = _number(_("Days on the blacklist"), MOST_DAYS, 30)
    games = forms.Field(label=_("Games to void"), widget=forms.SelectMultiple, required=False)
    words = forms.Field(label=_("Lines to hide"), widget=forms.SelectMultiple, required=False)
    chooses_words = forms.BooleanField(required=False)  # without it, every reported line is hidden
    read = forms.IntegerField(min_value=0, max_value=LARGEST_ID, widget=forms.HiddenInput)

    NEEDS = {
        Kind.PENALTY: "points",
        Kind.MUTE: "mute_days",
        Kind.SUSPEND: "suspend_days",
        Kind.BLACKLIST: "address",
        Kind.VOID: "games",
    }

    def clean(self) -> None:
        chosen = self.cleaned_data.get("chosen", [])
        if DISMISS in chosen and len(chosen) > 1:
            self.add_error(None, gettext("A case that is dismissed brings no measure."))
        for kind, name in self.NEEDS.items():
            if kind in chosen and name not in self.errors and not self.cleaned_data[name]:
                self.add_error(name, gettext("The measure that you chose needs this."))

    @property
    def dismisses(self) -> bool:
        return DISMISS in self.cleaned_data["chosen"]

    def decision(self) -> Decision:
        data = self.cleaned_data
        chosen = data["chosen"]
        return Decision(
            rule=data["rule"],
            statement=data["statement"],
            warn=Kind.WARN in chosen,
            hide_words=Kind.HIDE in chosen,
            words=data["words"] if data["chooses_words"] else None,
            remove_avatar=Kind.AVATAR in chosen,
            remove_account=Kind.REMOVE in chosen,
            address_days=data["address_days"],
            **{name: data[name] for kind, name in self.NEEDS.items() if kind in chosen},
        )


class BlacklistForm(forms.Form):
    address = forms.CharField(
        label=_("Address or range"),
        max_length=LONGEST_ADDRESS,
        help_text=_("Such as 203.0.113.7, 203.0.113.0/24 or 2001:db8::/48."),
    )
    days = _number(_("Days"), MOST_DAYS, help_text=_("Leave it empty for no end."))
    rule = forms.ChoiceField(label=_("Rule broken"), choices=conduct.CHOICES, initial="other")
    statement = Paragraphs(
        _("Statement of reasons"),
        LONGEST_TEXT,
        rows=3,
        initial=_("The site was abused from this address, and can no longer be reached from it."),
        help_text=_("Anyone at the address can read it, so name nobody."),
    )


class VenueForm(forms.Form):
    name = forms.CharField(label=_("Name of the venue"), max_length=Venue.LONGEST_NAME)
    address = forms.CharField(label=_("Address or range"), max_length=LONGEST_ADDRESS)


class WordsForm(forms.Form):
    always = Paragraphs(
        _("Always an insult"),
        None,
        rows=8,
        required=False,
        help_text=_("Reported wherever they stand, unless said of oneself or of the luck."),
    )
    aimed = Paragraphs(
        _("An insult when aimed at someone"),
        None,
        rows=8,
        required=False,
        help_text=_("Reported after “you are”, “espèce de”, a player's name, and the like."),
    )
