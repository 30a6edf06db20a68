from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.forms import fields
from accounts.permissions import MemberRequest
from accounts.providers import queries as providers
from accounts.providers.session import was_just_confirmed
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.web.error_pages import refusal_as_invalid

# Limit: Passwords typed to confirm a change, a deletion or a backup | {PASSWORD_TRIES}
PASSWORD_TRIES = Rate(
    "password_tries",
    most=10,
    seconds=300,
    refusal=gettext_lazy("You can try %(most)s passwords in %(period)s. Wait a little."),
)


class ProofForm(forms.Form):
    """For what a stranger at a member's open browser must not do.

    It asks for the password. A member who has none must have signed in a moment ago, and until
    then its page shows `accounts/confirm_first.html`.
    """

    def __init__(self, *args: Any, request: MemberRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member, self.must_confirm = request.user, False
        if providers.is_only_way_in(self.member):
            self.must_confirm = not was_just_confirmed(request)
        else:
            self.fields["password"] = fields.current_password(_("Current password"))

    def clean_password(self) -> None:
        with refusal_as_invalid():
            PASSWORD_TRIES.spend(self.member.pk)
        if not self.member.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("This is not your current password."))

    def clean(self) -> None:
        if self.must_confirm:
            raise forms.ValidationError(_("Confirm that it is you first."))
