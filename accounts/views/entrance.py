"""Coming in: signing up, the one-use links, a forgotten password, and confirming an address."""

from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import perform_login
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import actions, confirming, joining, queries
from accounts.forms.entrance import AccessForm, OwnerSignUpForm, SignUpForm
from accounts.forms.passwords import NewPasswordForm
from accounts.guests import guest_of
from accounts.models import Member, OneUseLink, SignUpLink
from accounts.permissions import Audience, member_of, open_to
from accounts.providers import identity_for
from fairtable.foundation.mail.queries import can_send_mail
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.error_pages import refusal_shown_on

sign_in = allauth.LoginView.as_view(extra_context={"has_owner": queries.has_owner})


class SignUpView(allauth.SignupView):
    form_class = SignUpForm
    link: SignUpLink | None = None

    def is_open(self) -> bool:
        return joining.is_open_to_sign_up(self.link)

    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", status=HTTPStatus.FORBIDDEN)

    def get_form_kwargs(self) -> dict[str, Any]:
        # The owner keeps a password, so that no provider can shut them out.
        identity = None if self.form_class is OwnerSignUpForm else identity_for(self.request)
        own = {"link": self.link, "identity": identity, "guest": guest_of(self.request)}
        return {**super().get_form_kwargs(), **own}

    def form_valid(self, form: SignUpForm) -> Any:
        with refusal_shown_on(form):
            response = super().form_valid(form)
            if member := member_of(self.request):
                mail_the_link(self.request, member)
            return response
        return self.form_invalid(form)


def _invited(request: HttpRequest, link: SignUpLink | None) -> HttpResponse:
    """Someone who came by open sign-up can use an invitation for the account that they have."""
    if link is None:
        return dead_link(request)
    member = member_of(request)
    if member is None:
        return sign_up(request, link=link)
    can_accept = not (member.was_let_in or member.is_suspended) and joining.is_open_to_sign_up(link)
    if can_accept and "accept" in request.POST:
        joining.accept_invitation(member, link)
        messages.success(request, _("You have accepted the invitation."))
        return redirect("home")
    return signed_in_as_another(request, can_accept=can_accept)


@open_to(Audience.FRONT_DOOR)
def sign_up(request: HttpRequest, **options: Any) -> HttpResponse:
    response: HttpResponse = SignUpView.as_view(**options)(request)
    return response


@open_to(Audience.SECRET_HOLDER)
@never_cache
def invitation_link(request: HttpRequest, secret: str) -> HttpResponse:
    return _invited(request, queries.usable_link(OneUseLink.Purpose.INVITATION, secret))


@open_to(Audience.SECRET_HOLDER)
@never_cache
def club_link(request: HttpRequest, secret: str) -> HttpResponse:
    return _invited(request, queries.club_link_with(secret))


@open_to(Audience.SECRET_HOLDER)
@never_cache
def owner_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = queries.usable_link(OneUseLink.Purpose.OWNER, secret)
    if link is None or queries.has_owner():
        return dead_link(request)
    member = member_of(request)
    if member is None:
        template = "accounts/owner_sign_up.html"
        return sign_up(request, link=link, form_class=OwnerSignUpForm, template_name=template)
    form = AccessForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/become_owner.html", {"form": form})
    joining.become_owner(member, link)
    form.set_up_the_site()
    messages.success(request, _("You are now the owner of this site."))
    return redirect("home")


@open_to(Audience.SECRET_HOLDER)
@never_cache
def password_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = queries.usable_link(OneUseLink.Purpose.PASSWORD, secret)
    if link is None or link.member is None:
        return dead_link(request)
    if member_of(request) not in (None, link.member):
        return signed_in_as_another(request, meant_for=link.member)
    form = NewPasswordForm(request.POST if request.method == "POST" else None, user=link.member)
    if form.is_valid():
        actions.set_password(link.member, form.cleaned_data["password1"], link)
        # Through allauth, which still asks for the second factor.
        signed_in: HttpResponse = perform_login(request, link.member)
        return signed_in
    return render(request, "accounts/password_link.html", {"form": form, "member": link.member})


@open_to(Audience.FRONT_DOOR)
def forgot_password(request: HttpRequest) -> HttpResponse:
    if not can_send_mail():
        return render(request, "accounts/ask_the_owner.html")
    response: HttpResponse = allauth.password_reset(request)
    return response


@open_to(Audience.SECRET_HOLDER)
@never_cache
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a press of a button, since mail scanners open every link."""
    member = confirming.member_to_confirm(token)
    if member and request.method == "POST":
        actions.confirm_email(member)
    status = HTTPStatus.OK if member else HTTPStatus.NOT_FOUND
    return render(request, "accounts/confirm_email.html", {"member": member}, status=status)


def mail_the_link(request: HttpRequest, member: Member) -> None:
    """Tells the member what became of it. A refusal must not undo the saving of the address."""
    try:
        if confirming.ask_to_confirm_email(member):
            sent = _("A link is on its way to %(address)s. Open it to confirm the address.")
            messages.info(request, sent % {"address": member.email})
    except Refused as refusal:
        messages.warning(request, refusal.message)


def signed_in_as_another(
    request: HttpRequest, *, meant_for: Member | None = None, can_accept: bool = False
) -> HttpResponse:
    context = {"meant_for": meant_for, "can_accept": can_accept}
    return render(request, "accounts/signed_in_as_another.html", context)


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=HTTPStatus.NOT_FOUND)
