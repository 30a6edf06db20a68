from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import actions, names
from accounts.actions.members import check_name
from accounts.forms import fields
from accounts.models import Member, SignUpLink
from fairtable.core.refused import Refused


class SignInForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name")
        self.fields["login"].widget = fields.name_input()
        self.fields["password"] = fields.current_password(_("Password"))


class SignUpForm(allauth.SignupForm):
    def __init__(self, *args: Any, link: SignUpLink | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.link = link
        advice = _("What other players will call you: %(least)d to %(most)d characters, no spaces.")
        self.fields["username"] = forms.CharField(
            label=_("Name"),
            help_text=advice % {"least": names.MIN_LENGTH, "most": names.MAX_LENGTH},
            max_length=names.MAX_LENGTH,
            widget=fields.name_input(),
        )
        self.fields["password1"] = fields.new_password(_("Password"))
        self.fields["email"] = fields.email(
            _("Email (optional)"),
            help_text=_(
                "For alerts, and for resetting your password. Only the site's owner sees it."
            ),
        )
        self.order_fields(["username", "password1", "email"])

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        try:
            check_name(name, self.link)
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None
        return name

    def save(self, request: HttpRequest) -> Member:
        typed = self.cleaned_data
        return actions.sign_up(typed["username"], typed["password1"], typed["email"], self.link)
