"""The owner's forms: the site's settings, supporters, and providers."""

from typing import Any

from allauth.socialaccount.models import SocialApp
from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from accounts import accent, providers, queries
from accounts.forms import fields
from accounts.forms.passwords import ProofForm
from accounts.models import Member, Site
from accounts.time_zones import zone_choices


class SiteForm(forms.ModelForm):  # type: ignore[type-arg]
    donation_url = forms.URLField(
        label=_("Donation link"),
        help_text=_("With a link, you can thank those who give by making them supporters."),
        required=False,
        max_length=Site.MAX_URL_LENGTH,
        assume_scheme="https",
        validators=[URLValidator(schemes=["https", "http"])],
    )
    time_zone = forms.ChoiceField(
        label=_("The club's time zone"),
        help_text=_("The day's challenge changes at midnight there."),
        required=False,
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    remove_icon = forms.BooleanField(label=_("Remove the icon"), required=False)
    accent = forms.RegexField(
        r"^#[0-9a-fA-F]{6}\Z",
        label=_("The club's colour"),
        help_text=_("The site makes it lighter or darker as needed, so that text stays readable."),
        required=False,
        widget=forms.ColorInput,
    )
    remove_accent = forms.BooleanField(label=_("Go back to the standard green"), required=False)

    class Meta:
        model = Site
        fields = [
            "name",
            "accent",
            "welcome",
            "contact",
            "time_zone",
            "members_only",
            "sign_up",
            "allows_guests",
            "donation_url",
            "has_stand_ins",
            "rates_stayers",
            "hides_reputation",
            "moderators_need_two_factor",
        ]
        widgets = {"welcome": forms.Textarea({"rows": 4})}
        help_texts = {
            "welcome": _("Visitors read this on the home page. You can use Markdown."),
            "members_only": _(
                "Visitors see only the sign-in page, with your welcome text. "
                "Turning this on also changes open sign-up to “By invitation”."
            ),
            "allows_guests": _(
                "A guest plays at one table with no account, and sees nothing else of the club. "
                "If you turn this off, those who have a seat can still finish their game."
            ),
            "has_stand_ins": _(
                "A computer player carries on for whoever leaves a game. "
                "Whoever opens a table can still choose otherwise."
            ),
            "rates_stayers": _(
                "When someone is expelled from a rated game, the others are still rated by their "
                "final ranks, as when someone leaves. It applies to tables opened from now on."
            ),
            "hides_reputation": _(
                "For a club of friends. Members can still report and block each other."
            ),
            "contact": _("How to reach you, for example about a lost password. Anyone can see it."),
        }

    def __init__(self, data: Any, files: Any, *, owner: Member) -> None:
        super().__init__(data, files, instance=queries.site_settings())
        self.owner = owner
        self.fields["time_zone"].choices = zone_choices(self.instance.time_zone)  # type: ignore[attr-defined]
        self.fields["new_logo"] = fields.picture(str(_("Logo")), required=False)
        self.fields["new_icon"] = fields.picture(
            str(_("Icon for tabs and home screens")), required=False
        )
        self.initial["accent"] = self.instance.accent or accent.STANDARD
        look = ["new_logo", "remove_logo", "new_icon", "remove_icon", "accent", "remove_accent"]
        self.order_fields(["name", *look])
        for part in ("logo", "icon", "accent"):
            if not getattr(self.instance, part):
                del self.fields[f"remove_{part}"]

    def clean_accent(self) -> str:
        colour: str = self.cleaned_data["accent"].lower()
        return "" if colour == accent.STANDARD or self.data.get("remove_accent") else colour

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.instance.time_zone)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return " ".join(name.split())

    def clean_sign_up(self) -> str:
        site: Site = self.instance
        chosen = self.cleaned_data
        return site.sign_up_once(members_only=chosen["members_only"], sign_up=chosen["sign_up"])

    def clean_moderators_need_two_factor(self) -> bool:
        required: bool = self.cleaned_data["moderators_need_two_factor"]
        if required and not queries.has_two_factor(self.owner):
            raise forms.ValidationError(
                _("You moderate too. Turn on your own two-factor sign-in first.")
            )
        return required

    def values(self) -> dict[str, object]:
        return {field: self.cleaned_data[field] for field in self.Meta.fields}


class SupporterForm(forms.Form):
    days = forms.TypedChoiceField(
        label=_("Period to add"),
        coerce=int,
        choices=[(31, _("One month")), (92, _("Three months")), (366, _("One year"))],
        initial=366,
    )


class ProviderForm(ProofForm):
    """A provider can sign in as any member who links it, so it asks for the owner's password."""

    name = forms.CharField(
        label=_("Name"), help_text=_("As members know it. It goes on the button."), max_length=40
    )
    issuer = fields.ServiceAddress(
        label=_("Issuer"), help_text=_("The provider's address, such as https://id.example.org.")
    )
    client_id = forms.CharField(label=_("Client ID"), max_length=191, widget=fields.as_typed())
    secret = forms.CharField(
        label=_("Client secret"),
        max_length=191,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    unlink = forms.BooleanField(
        label=_("If this is another provider, unlink all members from the earlier one"),
        required=False,
    )

    def __init__(self, *args: Any, key: str, saved: SocialApp | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if saved:
            issuer = saved.settings.get("server_url", "").removesuffix(providers.DISCOVERY)
            self.initial = {"name": saved.name, "issuer": issuer, "client_id": saved.client_id}
        if key != providers.OTHER:
            del self.fields["name"], self.fields["issuer"]
        if key != providers.OTHER or not providers.linked_to(key).exists():
            del self.fields["unlink"]

    def details(self) -> dict[str, Any]:
        return {field: value for field, value in self.cleaned_data.items() if field != "password"}
