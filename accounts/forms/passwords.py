"""Forms that set a password, or ask for it as proof."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import providers
from accounts.actions import confirm_email
from accounts.forms import fields
from accounts.models import Member
from accounts.permissions import MemberRequest
from accounts.queries import members_at
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.web.error_pages import refusal_as_invalid

# Limit: Passwords typed to confirm a change, a deletion or a backup | {PASSWORD_TRIES}
PASSWORD_TRIES = Rate(
    "password_tries",
    most=10,
    seconds=300,
    refusal=gettext_lazy("You can try %(most)s passwords in %(period)s. Wait a little."),
)
# More than a family has. Without a limit, one request could flood a stranger's mailbox.
MAX_RESET_MAILS = 10


class ProofForm(forms.Form):
    """For what a stranger at a member's open browser must not do.

    It asks for the password. A member who has none must have signed in a moment ago, and until
    then its page shows `accounts/confirm_first.html`.
    """

    def __init__(self, *args: Any, request: MemberRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user, self.must_confirm = request.user, False
        if providers.is_only_way_in(self.user):
            self.must_confirm = not providers.was_just_confirmed(request)
        else:
            self.fields["password"] = fields.current_password(_("Current password"))

    def clean_password(self) -> None:
        with refusal_as_invalid():
            PASSWORD_TRIES.spend(self.user.pk)
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("This is not your current password."))

    def clean(self) -> None:
        if self.must_confirm:
            raise forms.ValidationError(_("Confirm that it is you first."))


class AsksForNewPassword:
    """Asks for the new password only once. A member who mistypes it can reset it again."""

    fields: dict[str, Any]
    cleaned_data: dict[str, Any]
    user: Member

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"] = fields.new_password(_("New password"))
        self.fields.pop("password2", None)

    def clean_password1(self) -> str:
        return str(get_adapter().clean_password(self.cleaned_data["password1"], self.user))


class NewPasswordForm(AsksForNewPassword, allauth.ResetPasswordKeyForm):
    def save(self) -> None:
        """Only a mailed link ends here, and it stops working when the address changes."""
        super().save()
        confirm_email(self.user)


class ChangePasswordForm(AsksForNewPassword, allauth.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"] = fields.current_password(_("Current password"))


class FirstPasswordForm(AsksForNewPassword, ProofForm):
    pass


class AskForResetForm(allauth.ResetPasswordForm):
    email = fields.EmailAddress(label=gettext_lazy("Email"))
    users: list[Member]

    def clean_email(self) -> str:
        email: str = super().clean_email()
        members = {*self.users, *members_at(email)}
        self.users = sorted(members, key=lambda member: member.pk)[:MAX_RESET_MAILS]
        return email
