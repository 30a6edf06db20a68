"""The owner's pages: the site's settings, its members, and the providers that sign them in."""

from datetime import timedelta
from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import actions, joining, pictures, providers, queries
from accounts.forms.owner import ProviderForm, SiteForm, SupporterForm
from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.refused import Refused
from fairtable.foundation.sent_forms.stale_pages import require_still_shown
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.navigation import page_of
from fairtable.foundation.web.site_address import for_sharing

MEMBERS_A_PAGE = 25


@open_to(Audience.OWNER)
def site(request: MemberRequest) -> HttpResponse:
    form = SiteForm(request.POST or None, request.FILES or None, owner=request.user)
    if form.is_valid():
        with refusal_shown_on(form):
            require_still_shown(request, form.initial)
    stored = _store_pictures(form) if form.is_valid() else {}
    if form.is_valid():
        actions.change_site(**form.values(), **stored)
        messages.success(request, _("The site's settings are saved."))
        return redirect("owner_site")
    for name in stored.values():
        pictures.discard(name)
    if request.FILES:
        form.add_error(None, _("Nothing was saved. Choose your pictures again."))
    return render(request, "accounts/owner_site.html", {"form": form})


def _store_pictures(form: SiteForm) -> dict[str, str]:
    """The files' names, by the site's field. A picture that is refused is an error on the form."""
    stored = {}
    for part, store in (("logo", pictures.store_logo), ("icon", pictures.store_icon)):
        if upload := form.cleaned_data[f"new_{part}"]:
            with refusal_shown_on(form, f"new_{part}"):
                stored[part] = store(upload)
        elif form.cleaned_data.get(f"remove_{part}"):
            stored[part] = ""
    return stored


@open_to(Audience.OWNER)
def members(request: MemberRequest) -> HttpResponse:
    search, only_moderators = request.GET.get("q", ""), "moderators" in request.GET
    found = queries.members_matching(search, request.user)
    if only_moderators:
        found &= queries.moderators()
    page = page_of(request, found.select_related("presence"), MEMBERS_A_PAGE)
    context = {"page": page, "search": search, "only_moderators": only_moderators}
    return render(request, "accounts/owner_members.html", context)


@open_to(Audience.OWNER)
@never_cache
def member(request: MemberRequest, member_id: int) -> HttpResponse:
    """A POST makes a reset link, which is shown in that answer only."""
    member = _member(member_id)
    context = {
        "member": member,
        "link": request.method == "POST" and for_sharing(request, joining.password_link(member)),
        "link_days": joining.LINK_LIFE.days,
        "has_two_factor": queries.has_two_factor(member),
        "supporter_form": SupporterForm(),
    }
    return render(request, "accounts/owner_member.html", context)


@open_to(Audience.OWNER)
@require_POST
def set_let_in(request: MemberRequest, member_id: int, was_let_in: bool) -> HttpResponse:
    member = _member(member_id)
    actions.set_let_in(member, was_let_in)
    news = _("%(name)s sees real names.") if was_let_in else _("%(name)s does not see real names.")
    messages.success(request, news % {"name": member.name})
    return redirect("owner_member", member.pk)


@open_to(Audience.OWNER)
@require_POST
def set_moderator(request: MemberRequest, member_id: int, appointed: bool) -> HttpResponse:
    member = _member(member_id)
    actions.set_moderator(member, appointed)
    news = _("%(name)s is now a moderator.") if appointed else _("%(name)s no longer moderates.")
    messages.success(request, news % {"name": member.name})
    return redirect("owner_member", member.pk)


@open_to(Audience.OWNER)
@require_POST
def make_supporter(request: MemberRequest, member_id: int) -> HttpResponse:
    member, form = _member(member_id), SupporterForm(request.POST)
    if not form.is_valid():
        raise Refused("bad_period", _("Choose one of the periods offered."), HTTPStatus.BAD_REQUEST)
    require_still_shown(request, member.supporter_until)
    actions.make_supporter(member, timedelta(days=form.cleaned_data["days"]))
    messages.success(request, _("%(name)s is a supporter.") % {"name": member.name})
    return redirect("owner_member", member.pk)


@open_to(Audience.OWNER)
@require_POST
def end_support(request: MemberRequest, member_id: int) -> HttpResponse:
    member = _member(member_id)
    require_still_shown(request, member.supporter_until)
    actions.end_support(member)
    messages.success(request, _("%(name)s is no longer a supporter.") % {"name": member.name})
    return redirect("owner_member", member.pk)


def _member(member_id: int) -> Member:
    return get_object_or_404(Member, pk=member_id, deleted_at=None)


@open_to(Audience.OWNER)
@require_safe
def providers_overview(request: MemberRequest) -> HttpResponse:
    context = {"providers": [_described(key) for key in providers.KEYS]}
    return render(request, "accounts/providers/owner_overview.html", context)


@open_to(Audience.OWNER)
@never_cache
def set_up_provider(request: MemberRequest, provider_id: str) -> HttpResponse:
    if provider_id not in providers.KEYS:
        raise Http404
    saved = providers.saved(provider_id)
    form = ProviderForm(request.POST or None, request=request, key=provider_id, saved=saved)
    if form.is_valid():
        with refusal_shown_on(form):
            providers.turn_on(provider_id, **form.details())
            messages.success(request, _("It is on. To try it, link your own account."))
            return redirect("owner_providers")
    way_back = request.build_absolute_uri(reverse("openid_connect_callback", args=[provider_id]))
    context = {"form": form, "provider": _described(provider_id), "way_back": way_back}
    return render(request, "accounts/providers/owner_set_up.html", context)


@open_to(Audience.OWNER)
@require_POST
def turn_off(request: MemberRequest, provider_id: str) -> HttpResponse:
    providers.turn_off(provider_id)
    return redirect("owner_providers")


def _described(key: str) -> dict[str, object]:
    app, members = providers.saved(key), providers.linked_to(key)
    return {
        "key": key,
        "name": app.name if app else providers.NAMES.get(key, _("Another OpenID Connect provider")),
        "is_on": bool(app and app.secret),
        "linked": members.count(),
        "without_password": members.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX).count(),
    }
