from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import actions, joining, names, queries
from accounts.forms import fields
from accounts.models import Member, SignUpLink, Site
from accounts.providers import Identity
from fairtable.foundation.web.error_pages import refusal_as_invalid


class SignInForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=_("Name or email"), max_length=fields.MAX_EMAIL_LENGTH, widget=fields.name_input()
        )
        self.fields["password"] = fields.current_password(_("Password"))


class SignUpForm(allauth.SignupForm):
    def __init__(
        self,
        *args: Any,
        link: SignUpLink | None = None,
        identity: Identity | None = None,
        guest: Member | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.link, self.identity, self.guest = link, identity, guest
        advice = _("What other players will call you: %(least)d to %(most)d characters, no spaces.")
        self.fields["username"] = forms.CharField(
            label=_("Name"),
            help_text=advice % {"least": names.MIN_LENGTH, "most": names.MAX_LENGTH},
            max_length=names.MAX_LENGTH,
            widget=fields.name_input(),
        )
        self.fields["password1"] = fields.new_password(_("Password"))
        advice = _("For alerts, and for resetting your password. Only the site's owner sees it.")
        self.fields["email"] = fields.EmailAddress(
            label=_("Email (optional)"), help_text=advice, required=False
        )
        self.order_fields(["username", "password1", "email"])
        if guest:
            self.fields["keeps_games"] = fields.keep_games(guest)
        if identity:
            del self.fields["password1"]
            self.initial |= {"username": identity.name, "email": identity.verified_email}

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        with refusal_as_invalid():
            joining.check_name(name, self.link)
        return name

    def save(self, request: HttpRequest) -> Member:
        typed = self.cleaned_data
        name, password, email = typed["username"], typed.get("password1"), typed["email"]
        guest = self.guest if typed.get("keeps_games") else None
        return joining.sign_up(name, password, email, self.link, guest, self.identity)


class AccessForm(forms.Form):
    """The question to a new owner. It is left out if `setaccess` has given another answer."""

    ANSWERS = {"members": (True, Site.SignUp.INVITATION), "public": (False, Site.SignUp.OPEN)}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        site = queries.site_settings()
        answers = {settings: answer for answer, settings in self.ANSWERS.items()}
        if now := answers.get((site.members_only, Site.SignUp(site.sign_up))):
            self.fields["access"] = forms.ChoiceField(
                label=_("Who is the site for?"),
                help_text=_("You can change this later."),
                choices=[
                    ("members", _("Members only, by invitation")),
                    ("public", _("Anyone can look around and sign up")),
                ],
                initial=now,
                required=False,
                widget=forms.RadioSelect,
            )

    @transaction.atomic
    def set_up_the_site(self) -> None:
        if answer := self.cleaned_data.get("access"):
            members_only, sign_up = self.ANSWERS[answer]
            actions.set_access(members_only=members_only, sign_up=sign_up)
        joining.make_club_link()


class OwnerSignUpForm(AccessForm, SignUpForm):
    def save(self, request: HttpRequest) -> Member:
        owner = super().save(request)
        self.set_up_the_site()
        return owner
