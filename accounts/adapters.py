"""Where allauth calls on the site's own rules and actions."""

import secrets
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import actions, letters, names, providers, queries
from accounts.backends import candidates_for
from accounts.models import Member, digest_of
from accounts.permissions import member_of
from fairtable.foundation.email_addresses import spellings
from fairtable.foundation.translations import if_spoken
from fairtable.foundation.web.client_address import client_address, is_trusted
from fairtable.foundation.web.site_address import public_url

OFFER_EMAIL = "offer_email"  # in a member's first session, until they decline


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match."),
        "enter_current_password": _("This is not your current password."),
        "too_many_login_attempts": _("Too many wrong tries. Wait five minutes, then try again."),
    }

    def clean_password(self, password: str, user: Member | None = None) -> str:
        if len(password) > settings.MAX_PASSWORD_LENGTH:
            raise ValidationError(
                _("A password has %(most)d characters at most."),
                params={"most": settings.MAX_PASSWORD_LENGTH},
            )
        super().clean_password(password, user)
        return password

    def set_password(self, user: Member, password: str) -> None:
        actions.set_password(user, password)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Member | None:
        member: Member | None = super().authenticate(request, **credentials)
        login = credentials.get("username", "")
        if member and "@" in login and len(candidates_for(login)) > 1:
            # The password was wrong for the others. If that did not count, anyone could guess
            # without limit from an account of their own at a member's address.
            self.pre_authenticate(request, **credentials)
        return member

    def login(self, request: HttpRequest, user: Member) -> None:
        is_first_time = user.last_login is None
        super().login(request, user)
        if is_first_time and not user.email:
            request.session[OFFER_EMAIL] = True
        actions.note_browser_language(user)
        providers.forget_identity(request)
        providers.note_confirmed(request)

    def logout(self, request: HttpRequest) -> None:
        member = member_of(request)
        super().logout(request)
        if member:
            actions.change_access(member)

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # allauth parses it unguarded, and http://[ is no address at all
            return False

    def get_client_ip(self, request: HttpRequest) -> str:
        address = client_address(request)
        # A random value puts each request from a trusted venue outside the limits by address.
        return secrets.token_hex(8) if is_trusted(address) else address

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth's own key changes with the Host header and with how the name is spelled.
        name = credentials.get("username") or credentials.get("email", "")
        if "@" in name:
            return f"address:{digest_of(min(spellings(name.lower())))}"
        return f"name:{names.folded_skeleton(names.normalised(name))}"

    def get_reset_password_from_key_url(self, key: str) -> str:
        member_key, token = key.split("-", 1)
        return public_url(reverse("account_reset_password_from_key", args=[member_key, token]))

    def render_mail(
        self, template_prefix: str, email: str, context: dict[str, Any], headers: Any = None
    ) -> EmailMessage:
        mail = super().render_mail(template_prefix, email, context, headers)
        return letters.for_member(context["user"], mail)

    def send_password_reset_mail(self, user: Member, email: str, context: dict[str, Any]) -> None:
        context |= {
            "site_name": queries.site_settings().name,
            "hours": settings.PASSWORD_RESET_TIMEOUT // 3600,
        }
        with translation.override(if_spoken(user.language) or translation.get_language()):
            super().send_password_reset_mail(user, email, context)


class TwoFactorAdapter(DefaultMFAAdapter):
    def get_totp_label(self, user: Member) -> str:
        return user.name

    def get_totp_issuer(self) -> str:
        return queries.site_settings().name
