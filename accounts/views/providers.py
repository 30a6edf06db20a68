"""To a provider and back, and a member's page of linked accounts."""

import logging
from enum import StrEnum
from typing import Any
from urllib.parse import urlsplit

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.decorators import rate_limit
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.contrib import messages
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from requests import RequestException

from accounts import providers
from accounts.forms.fields import MAX_EMAIL_LENGTH
from accounts.forms.passwords import ProofForm
from accounts.joining import is_open_to_sign_up
from accounts.permissions import Audience, MemberRequest, member_of, open_to, require
from accounts.providers import Identity
from fairtable.foundation import texts
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.error_pages import refusal_shown_on

# What allauth lets through when a provider is away, or answers nonsense.
PROVIDERS_FAULTS = (RequestException, KeyError, ValueError, ImproperlyConfigured)
log = logging.getLogger(__name__)


class Purpose(StrEnum):
    ENTER = "enter"  # sign in, or else join
    LINK = "link"
    CONFIRM = "confirm"  # in the place of typing a password again


@open_to(Audience.FRONT_DOOR)
@require_POST
@rate_limit(action="login")
def enter(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _leave_for(request, provider_id, Purpose.ENTER, _page_of_the_button(request))


@open_to(Audience.SIGNED_IN)
@require_POST
@rate_limit(action="reauthenticate")
def confirm(request: MemberRequest, provider_id: str) -> HttpResponse:
    return _leave_for(request, provider_id, Purpose.CONFIRM, _page_of_the_button(request))


@open_to(Audience.FRONT_DOOR)
@require_POST
def use_a_password(request: HttpRequest) -> HttpResponse:
    providers.forget_identity(request)
    return redirect(_page_of_the_button(request))


@open_to(Audience.FRONT_DOOR)
@never_cache
@require_GET
def come_back(request: HttpRequest, provider_id: str) -> HttpResponse:
    app = providers.offered(provider_id)
    view = OAuth2CallbackView.adapter_view(app.get_provider(request).get_oauth2_adapter(request))
    try:
        response: HttpResponse = view(request)
    except PROVIDERS_FAULTS as error:
        _tell_of_failure(request, app.name, error)
        return redirect("account_login")
    return response


@open_to(Audience.MEMBER)
@never_cache
def linked(request: MemberRequest) -> HttpResponse:
    """A link outlasts the session, so making one asks for the password."""
    form = ProofForm(request.POST or None, request=request)
    if form.is_valid():
        with refusal_shown_on(form):
            key = request.POST.get("link", "")
            return _leave_for(request, key, Purpose.LINK, reverse("settings_linked"))
    links = {link.provider: link for link in providers.links_of(request.user)}
    apps = providers.all_saved()
    context = {
        "form": form,
        "links": [(app, links[app.provider_id]) for app in apps if app.provider_id in links],
        "unlinked": [app for app in apps if app.secret and app.provider_id not in links],
    }
    return render(request, "accounts/providers/linked.html", context)


@open_to(Audience.MEMBER)
@require_POST
def unlink(request: MemberRequest, provider_id: str) -> HttpResponse:
    providers.unlink(request.user, provider_id)
    messages.success(request, _("The account is unlinked."))
    return redirect("settings_linked")


class ProviderAdapter(DefaultSocialAccountAdapter):
    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        """Of all that a provider tells, the site keeps the id and one label."""
        name, email = _plain(data.get("username")), _plain(data.get("email"))
        verified = [_plain(each.email) for each in sociallogin.email_addresses if each.verified]
        sociallogin.account.extra_data = {"label": email or name or _plain(data.get("name"))}
        sociallogin.identity = Identity(
            key=sociallogin.account.provider,
            provider_name=sociallogin.provider.app.name,
            uid=sociallogin.account.uid,
            label=sociallogin.account.extra_data["label"],
            name=name.partition("@")[0],
            verified_email=next(iter(verified), "").lower(),
        )
        return sociallogin.user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """It returns only for a linked member who signs in. allauth asks for any second factor."""
        back, purpose = sociallogin.state["next"], sociallogin.state["data"]
        try:
            if purpose == Purpose.LINK:
                _link(request, sociallogin)
            elif purpose == Purpose.CONFIRM:
                _confirm(request, sociallogin)
            elif sociallogin.is_existing:
                return
            else:
                back = _form_to_join_on(back, sociallogin.identity)
                providers.keep_identity(request, sociallogin.identity, for_path=urlsplit(back).path)
        except Refused as refusal:
            messages.error(request, refusal.message)
        raise ImmediateHttpResponse(redirect(back))

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> None:
        state = (extra_context or {}).get("state") or {}
        if error != AuthError.CANCELLED:
            _tell_of_failure(request, provider.app.name, exception)
        raise ImmediateHttpResponse(redirect(state.get("next") or "account_login"))


def _leave_for(request: HttpRequest, key: str, purpose: Purpose, back: str) -> HttpResponse:
    """By a page that goes on at once, and not by a redirect.

    A browser holds every redirect after a form to the policy's `form-action`, and nobody can list
    the hosts that a provider will redirect through.
    """
    app = providers.offered(key)
    try:
        away = app.get_provider(request).redirect(request, AuthProcess.LOGIN, back, purpose)
    except PROVIDERS_FAULTS as error:
        _tell_of_failure(request, app.name, error)
        return redirect(back)
    return render(request, "accounts/providers/leaving.html", {"app": app, "address": away.url})


def _page_of_the_button(request: HttpRequest) -> str:
    page = request.POST.get("back", "")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, None)
    return page if is_ours and page.isprintable() else reverse("account_login")


def _tell_of_failure(request: HttpRequest, provider_name: str, error: Exception | None) -> None:
    if error:
        log.warning("Signing in with %s failed: %.300r", provider_name, error)
    message = _("Signing in with %(provider)s did not work. Try again, or tell the site's owner.")
    messages.error(request, message % {"provider": provider_name})


def _link(request: HttpRequest, login: SocialLogin) -> None:
    require(member := member_of(request), Audience.MEMBER)
    assert member
    providers.link(member, login.identity)
    news = _("You can now sign in with %(provider)s.")
    messages.success(request, news % {"provider": login.identity.provider_name})


def _confirm(request: HttpRequest, login: SocialLogin) -> None:
    if not login.is_existing or login.user != member_of(request):
        message = _("That is not the account at %(provider)s that you have linked.")
        raise Refused("another_account", message % {"provider": login.identity.provider_name})
    providers.note_confirmed(request)


def _form_to_join_on(back: str, identity: Identity) -> str:
    """The page that they came from, unless that was the one for signing in."""
    page = urlsplit(back)
    if page.path != reverse("account_login"):
        return back
    if not is_open_to_sign_up(None):
        message = _(
            "No member has linked that account at %(provider)s. If you are a member, sign in with "
            "your password and link it in your settings. If you were invited, open your invitation."
        )
        raise Refused("not_linked", message % {"provider": identity.provider_name})
    return page._replace(path=reverse("account_signup")).geturl()


def _plain(claim: object) -> str:
    is_usable = isinstance(claim, str) and texts.is_writable(claim)
    return str(claim)[:MAX_EMAIL_LENGTH] if is_usable else ""
