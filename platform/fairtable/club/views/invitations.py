"""The owner's ways to let people in, and the page on which an invited member joins."""

from contextlib import suppress
from typing import Any

from allauth.account.utils import perform_login
from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import joining, names, providers
from accounts import queries as accounts
from accounts.confirming import ask_to_confirm_email
from accounts.forms import fields
from accounts.forms.passwords import NewPasswordForm
from accounts.guests import guest_of
from accounts.models import Member, OneUseLink
from accounts.permissions import Audience, MemberRequest, member_of, open_to
from accounts.providers import Identity, identity_for
from accounts.views.entrance import dead_link, signed_in_as_another
from accounts.views.settings import RealNameForm
from fairtable.club import invitations, queries
from fairtable.foundation.mail.queries import has_mail_server
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.error_pages import refusal_as_invalid, refusal_shown_on
from fairtable.foundation.web.navigation import back, page_of
from fairtable.foundation.web.site_address import for_sharing
from fairtable.lobby.actions.guests import hand_games_to

A_PAGE = 20


class InviteeForm(RealNameForm):
    email = fields.EmailAddress(
        label=gettext_lazy("Email"),
        widget=forms.EmailInput({"autocomplete": "off"}),
        required=False,
    )


class WelcomeForm(NewPasswordForm):
    def __init__(
        self, data: Any, user: Member, identity: Identity | None, guest: Member | None
    ) -> None:
        super().__init__(data, user=user)
        self.identity = identity
        self.fields["name"] = forms.CharField(
            label=_("Name"),
            help_text=_("You sign in and play under this name. This is your chance to change it."),
            initial=user.name,
            max_length=names.MAX_LENGTH,
            widget=fields.name_input(),
        )
        if not user.email:
            advice = _("For alerts, and in case you forget your password.")
            self.fields["email"] = fields.EmailAddress(
                label=_("Email (optional)"), help_text=advice, required=False
            )
        self.order_fields(["name"])
        if guest:
            self.fields["keeps_games"] = fields.keep_games(guest)
        if identity:
            del self.fields["password1"]
            self.initial["email"] = identity.verified_email

    def clean_name(self) -> str:
        with refusal_as_invalid():
            return invitations.checked_name(self.user, self.cleaned_data["name"])


@open_to(Audience.OWNER)
@never_cache
def overview(request: MemberRequest) -> HttpResponse:
    """A POST makes a one-use link, which is shown in that answer only."""
    waiting = queries.not_joined()
    listed = waiting.select_related("club_invitation").order_by("folded_skeleton")
    context = {
        "page": page_of(request, listed, A_PAGE),
        "never_mailed": invitations.never_mailed().count(),
        "failed": invitations.failed().count(),
        "with_address": waiting.exclude(email="").count(),
        "without_address": waiting.filter(email="").count(),
        "has_mail_server": has_mail_server(),
        "why_not_by_mail": invitations.why_links_would_fail(),
        "expired_before": timezone.now() - joining.LINK_LIFE,
        **invitations.club_link_for(request),
        "link": request.method == "POST" and for_sharing(request, joining.invitation_link()),
        "link_days": joining.LINK_LIFE.days,
        "unused": accounts.usable_links(OneUseLink.Purpose.INVITATION).count(),
    }
    return render(request, "club/invitations.html", context)


@open_to(Audience.OWNER)
@require_POST
def mail(request: MemberRequest, member_id: int | None = None, again: bool = True) -> HttpResponse:
    whom = queries.not_joined() if again else invitations.never_mailed()
    if member_id is not None:
        whom = whom.filter(pk=member_id)
    elif "failed" in request.POST:
        whom = invitations.failed()
    if count := invitations.send_by_mail(whom):
        news = ngettext(
            "%(count)s invitation is on its way.", "%(count)s invitations are on their way.", count
        )
        messages.success(request, news % {"count": count})
    else:
        messages.info(request, _("There was nobody left to invite."))
    return back(request, "owner_invitations")


@open_to(Audience.OWNER)
@require_POST
@never_cache
def sheet(request: MemberRequest, member_id: int | None = None) -> HttpResponse:
    whom = queries.not_joined()
    if member_id is not None:
        whom = whom.filter(pk=member_id)
    elif "without_address" in request.POST:
        whom = whom.filter(email="")
    slips = [(member, for_sharing(request, url)) for member, url in invitations.sheet_for(whom)]
    context = {"slips": slips, "total": whom.count(), "link_days": joining.LINK_LIFE.days}
    return render(request, "club/invitation_sheet.html", context)


@open_to(Audience.OWNER)
def invitee(request: MemberRequest, member_id: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=member_id, deleted_at=None)
    if not queries.not_joined().filter(pk=member_id).exists():
        messages.info(request, _("%(name)s has joined.") % {"name": member.name})
        return redirect("owner_member", member_id)
    stored = {"real_name": member.real_name, "email": member.email}
    form = InviteeForm(request.POST or None, initial=stored)
    if form.is_valid():
        with refusal_shown_on(form):
            invitations.correct(member, **form.cleaned_data)
            messages.success(request, _("The changes are saved."))
            return redirect("owner_invitee", member_id)
    can_mail = has_mail_server() and not invitations.why_links_would_fail()
    context = {"member": member, "form": form, "can_mail": can_mail}
    return render(request, "club/invitee.html", context)


@open_to(Audience.OWNER)
@require_POST
def take_off(request: MemberRequest, member_id: int) -> HttpResponse:
    if member := Member.objects.filter(pk=member_id).first():
        invitations.take_off_the_list(member)
        messages.success(request, _("%(name)s is off the list.") % {"name": member.name})
    return redirect("owner_invitations")


@open_to(Audience.OWNER)
@require_POST
def make_club_link(request: MemberRequest) -> HttpResponse:
    joining.make_club_link()
    return redirect(f"{reverse('owner_invitations')}#club-link")


@open_to(Audience.OWNER)
@require_POST
def withdraw_club_link(request: MemberRequest) -> HttpResponse:
    joining.withdraw_club_link()
    messages.success(request, _("The club's link no longer works."))
    return redirect("owner_invitations")


@open_to(Audience.OWNER)
@require_POST
def withdraw_one_use_links(request: MemberRequest) -> HttpResponse:
    joining.withdraw_invitations()
    messages.success(request, _("The unused invitations no longer work."))
    return redirect("owner_invitations")


@open_to(Audience.SECRET_HOLDER)
@never_cache
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    link = accounts.usable_link(OneUseLink.Purpose.WELCOME, secret)
    if link is None or (member := link.member) is None:
        return dead_link(request)
    if member_of(request):
        return signed_in_as_another(request, meant_for=member)
    identity, guest = identity_for(request), guest_of(request)
    form = WelcomeForm(request.POST if request.method == "POST" else None, member, identity, guest)
    if form.is_valid():
        typed = form.cleaned_data
        with refusal_shown_on(form):
            name, email = typed["name"], typed.get("email", "")
            with transaction.atomic():
                password = typed.get("password1")
                if guest and typed["keeps_games"]:
                    hand_games_to(member, guest)
                invitations.join(link, member, name=name, password=password, email=email)
                if form.identity:
                    providers.link(member, form.identity)
            with suppress(Refused):  # too many such mails must not keep them out
                ask_to_confirm_email(member)
            signed_in: HttpResponse = perform_login(request, member)
            return signed_in
    return render(request, "club/welcome.html", {"form": form, "member": member})
