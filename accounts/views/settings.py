"""A member's own settings."""

from typing import Any

from allauth.decorators import rate_limit
from allauth.mfa.totp import views as totp
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import actions
from accounts.adapters import OFFER_EMAIL
from accounts.forms import fields
from accounts.forms.passwords import FirstPasswordForm, ProofForm
from accounts.middleware import browsers_language, forget_language
from accounts.models import Member, Token
from accounts.permissions import Audience, MemberRequest, open_to, require
from accounts.providers import is_only_way_in
from accounts.time_zones import zone_choices
from accounts.views.entrance import mail_the_link
from fairtable.foundation.mail.queries import can_send_mail
from fairtable.foundation.sent_forms.stale_pages import require_still_shown
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.navigation import back


class PreferencesForm(forms.Form):
    theme = forms.ChoiceField(
        label=gettext_lazy("Theme"),
        choices=Member.Theme.choices,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=lambda: [("", _("Same as my browser")), *settings.LANGUAGES],
        required=False,
    )
    time_zone = forms.ChoiceField(label=gettext_lazy("Time zone"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zones = zone_choices(self.initial.get("time_zone"), self.data.get("time_zone"))
        self.fields["time_zone"].choices = [("", _("Same as my device")), *zones]  # type: ignore[attr-defined]


class AvatarForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["picture"] = fields.picture(_("New picture"), required=True)


class EmailForm(ProofForm):
    """Asks for the password, since whoever sets the address can reset the password."""

    email = fields.EmailAddress(
        label=gettext_lazy("Email"),
        help_text=gettext_lazy("Leave it empty to have no address on record."),
        required=False,
    )


class RealNameForm(forms.Form):
    real_name = fields.Line(
        label=gettext_lazy("Real name"),
        help_text=gettext_lazy("Only members whom the club let in see it, on the profile."),
        max_length=Member.LONGEST_REAL_NAME,
        required=False,
    )


class TokenForm(forms.Form):
    label = forms.CharField(
        label=gettext_lazy("Label"),
        max_length=Token.MAX_LABEL_LENGTH,
        help_text=gettext_lazy("A reminder of which program uses it."),
    )


@open_to(Audience.SIGNED_IN)
def preferences(request: MemberRequest) -> HttpResponse:
    chosen = {field: getattr(request.user, field) for field in PreferencesForm.base_fields}
    form = PreferencesForm(request.POST or None, initial=chosen)
    if form.is_valid():
        actions.set_preferences(request.user, **form.cleaned_data)
        with translation.override(request.user.language or browsers_language(request)):
            messages.success(request, _("Your preferences are saved."))
        response = redirect("settings")
        if not request.user.language:
            forget_language(response)  # which the footer's switch may have set
        return response
    return render(request, "accounts/preferences.html", {"form": form})


@open_to(Audience.SIGNED_IN)
def real_name(request: MemberRequest) -> HttpResponse:
    form = RealNameForm(request.POST or None, initial={"real_name": request.user.real_name})
    if form.is_valid():
        with refusal_shown_on(form, "real_name"):
            actions.set_real_name(request.user, form.cleaned_data["real_name"])
            messages.success(request, _("The changes are saved."))
            return redirect("settings_real_name")
    return render(request, "accounts/real_name.html", {"form": form})


@open_to(Audience.MEMBER)
@rate_limit(action="upload_picture")
def avatar(request: MemberRequest) -> HttpResponse:
    form = AvatarForm(request.POST, request.FILES) if request.method == "POST" else AvatarForm()
    if form.is_valid():
        with refusal_shown_on(form, "picture"):
            actions.set_avatar(request.user, form.cleaned_data["picture"])
            messages.success(request, _("Your picture is saved."))
            return redirect("settings_avatar")
    return render(request, "accounts/avatar.html", {"form": form})


@open_to(Audience.MEMBER)
@require_POST
def clear_avatar(request: MemberRequest) -> HttpResponse:
    require_still_shown(request, request.user.avatar_url)
    actions.set_avatar(request.user, None)
    messages.success(request, _("Your picture is deleted."))
    return redirect("settings_avatar")


@open_to(Audience.SIGNED_IN)
@rate_limit(action="manage_email")
def email(request: MemberRequest) -> HttpResponse:
    form = EmailForm(request.POST or None, request=request, initial={"email": request.user.email})
    if form.is_valid():
        actions.set_email(request.user, form.cleaned_data["email"])
        messages.success(request, _("Your email setting is saved."))
        mail_the_link(request, request.user)
        return redirect("settings_email")
    context = {"form": form, "sends_mail": can_send_mail()}
    return render(request, "accounts/email.html", context)


@open_to(Audience.SIGNED_IN)
@require_POST
def ask_to_confirm_email(request: MemberRequest) -> HttpResponse:
    mail_the_link(request, request.user)
    return redirect("settings_email")


@open_to(Audience.SIGNED_IN)
@require_POST
def decline_email(request: MemberRequest) -> HttpResponse:
    request.session.pop(OFFER_EMAIL, None)
    return back(request, "home")


@open_to(Audience.SIGNED_IN)
@never_cache
def tokens(request: MemberRequest) -> HttpResponse:
    form, new_token = TokenForm(request.POST or None), None
    if form.is_valid():
        with refusal_shown_on(form, "label"):
            require(request.user, Audience.MEMBER)
            # Shown in this answer only: a redirect would have to store it on the way.
            new_token = actions.create_token(request.user, form.cleaned_data["label"])
            form = TokenForm()
    context = {"form": form, "new_token": new_token, "tokens": request.user.tokens.order_by("-pk")}
    return render(request, "accounts/tokens.html", context)


@open_to(Audience.SIGNED_IN)
@require_POST
def revoke_token(request: MemberRequest, token_id: int) -> HttpResponse:
    actions.revoke_token(request.user, token_id)
    messages.success(request, _("The token is revoked."))
    return redirect("settings_tokens")


@open_to(Audience.SIGNED_IN)
def set_first(request: MemberRequest) -> HttpResponse:
    if not is_only_way_in(request.user):
        has_one = request.user.has_usable_password()
        return redirect("account_change_password" if has_one else "account_reset_password")
    form = FirstPasswordForm(request.POST or None, request=request)
    if form.is_valid():
        actions.set_password(request.user, form.cleaned_data["password1"])
        update_session_auth_hash(request, request.user)
        messages.success(request, _("Your password is saved."))
        return redirect("account_change_password")
    return render(request, "accounts/first_password.html", {"form": form})


@open_to(Audience.SIGNED_IN)
def turn_on_two_factor(request: MemberRequest) -> Any:
    """allauth asks for the password first."""
    if is_only_way_in(request.user):
        messages.info(request, _("Two-factor sign-in needs a password. Set one first."))
        return redirect("account_set_password")
    return totp.activate_totp(request)
