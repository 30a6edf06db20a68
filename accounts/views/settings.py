"""A member's own settings."""

from typing import Any

from allauth.decorators import rate_limit
from allauth.mfa.totp import views as totp
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import actions
from accounts.forms.passwords import FirstPasswordForm
from accounts.forms.settings import AvatarForm, EmailForm, PreferencesForm, TokenForm
from accounts.middleware import browsers_language, forget_language
from accounts.permissions import Audience, MemberRequest, open_to, require
from accounts.providers.queries import is_only_way_in
from accounts.views.confirming import mail_the_link
from fairtable.foundation.mail.queries import can_send_mail
from fairtable.foundation.sent_forms.stale_pages import require_still_shown
from fairtable.foundation.web.error_pages import refusal_shown_on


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
    form = EmailForm(request.POST or None, request=request)
    if form.is_valid():
        actions.set_email(request.user, form.cleaned_data["email"])
        messages.success(request, _("Your email setting is saved."))
        mail_the_link(request, request.user)
        return redirect("settings_email")
    context = {"form": form, "sends_mail": can_send_mail()}
    return render(request, "accounts/email.html", context)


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
