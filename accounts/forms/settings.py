from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.forms import fields
from accounts.forms.proof import ProofForm
from accounts.models import Member, Token
from accounts.time_zones import zone_choices


def _languages() -> list[tuple[str, Any]]:
    return [("", _("Same as my browser")), *settings.LANGUAGES]


class PreferencesForm(forms.Form):
    theme = forms.ChoiceField(
        label=_("Theme"),
        choices=Member.Theme.choices,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    language = forms.ChoiceField(label=_("Language"), choices=_languages, required=False)
    time_zone = forms.ChoiceField(label=_("Time zone"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zones = zone_choices(self.initial.get("time_zone"), self.data.get("time_zone"))
        self.fields["time_zone"].choices = [("", _("Same as my device")), *zones]  # type: ignore[attr-defined]


class AvatarForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["picture"] = fields.picture(str(_("New picture")), required=True)


class EmailForm(ProofForm):
    """Asks for the password, since whoever sets the address can reset the password."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["email"] = self.member.email
        self.fields["email"] = fields.email(
            str(_("Email")), help_text=str(_("Leave it empty to have no address on record."))
        )
        self.order_fields(["email"])


class TokenForm(forms.Form):
    label = forms.CharField(
        label=_("Label"),
        max_length=Token.MAX_LABEL_LENGTH,
        help_text=_("A reminder of which program uses it."),
    )
