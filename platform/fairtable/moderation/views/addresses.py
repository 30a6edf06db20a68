"""The blacklist, the one page that a blacklisted address can reach, and the trusted venues."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.permissions import Audience, MemberRequest, member_of, open_to
from fairtable.foundation.web.client_address import client_address
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.navigation import page_of
from fairtable.moderation import addresses
from fairtable.moderation.actions import blacklisting, sanctioning
from fairtable.moderation.address_filter import address_filter
from fairtable.moderation.forms import AppealForm, BlacklistForm, VenueForm
from fairtable.moderation.models import Measure, Venue

MOST_NAMED = 50


@open_to(Audience.MODERATOR)
@require_http_methods(["GET", "HEAD", "POST"])
def blacklist(request: MemberRequest) -> HttpResponse:
    """Nothing is saved until the moderator has been shown whom that very range would hit."""
    form, preview, here = BlacklistForm(request.POST or None), None, client_address(request)
    if form.is_valid():
        with refusal_shown_on(form, "address"):
            typed = form.cleaned_data
            network = blacklisting.measure(typed["address"], typed["days"], here).network
            if request.POST.get("previewed") == network:
                blacklisting.blacklist(request.user, own_address=here, **typed)
                messages.success(request, _("%(address)s is blacklisted.") % {"address": network})
                return redirect("blacklist")
            hit = addresses.members_within(network).select_related("presence")
            preview = {"network": network, "count": hit.count(), "members": hit[:MOST_NAMED]}
    page = page_of(
        request, Measure.objects.blacklist().select_related("sanction__member__presence")
    )
    context = {"form": form, "preview": preview, "page": page, "here": here}
    return render(request, "moderation/blacklist.html", context)


@open_to(Audience.OWNER)
@require_http_methods(["GET", "HEAD", "POST"])
def venues(request: MemberRequest) -> HttpResponse:
    form = VenueForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            blacklisting.trust(request.user, **form.cleaned_data)
            return redirect("venues")
    context = {
        "form": form,
        "venues": Venue.objects.order_by("name"),
        "here": client_address(request),
    }
    return render(request, "moderation/venues.html", context)


@open_to(Audience.OWNER)
@require_POST
def distrust(request: MemberRequest, venue_id: int) -> HttpResponse:
    blacklisting.distrust(request.user, get_object_or_404(Venue, pk=venue_id))
    return redirect("venues")


@open_to(Audience.FRONT_DOOR)
@require_http_methods(["GET", "HEAD", "POST"])
def blocked(request: HttpRequest) -> HttpResponse:
    entry = _entry(request)
    if entry is None:
        return redirect("/")
    form = AppealForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            text, bystander = form.cleaned_data["text"], _bystander(request, entry)
            sanctioning.appeal(entry.sanction, text, bystander=bystander)
            return redirect("blocked")
    return _page(request, entry, form, HTTPStatus.OK)


def explanation(request: HttpRequest) -> HttpResponse | None:
    """None if the entry has ended since this process last read the blacklist."""
    entry = _entry(request)
    return _page(request, entry, AppealForm(), HTTPStatus.FORBIDDEN) if entry else None


def _entry(request: HttpRequest) -> Measure | None:
    """Of several that hold the address, the member's own comes first."""
    found = Measure.objects.blacklist().filter(
        pk__in=address_filter.blocks(client_address(request))
    )
    entries = list(found.select_related("sanction"))
    return min(entries, key=lambda entry: bool(_bystander(request, entry)), default=None)


def _bystander(request: HttpRequest, entry: Measure) -> str:
    member = member_of(request)
    is_theirs = member is not None and member.pk == entry.sanction.member_id
    return "" if is_theirs else sanctioning.bystander_at(client_address(request))


def _page(request: HttpRequest, entry: Measure, form: AppealForm, status: int) -> HttpResponse:
    bystander = _bystander(request, entry)
    context = {
        "entry": entry,
        "sanction": entry.sanction,
        "is_theirs": not bystander,
        "appeal": entry.sanction.appeals.filter(bystander=bystander).first(),
        "address": client_address(request),
        "form": form,
    }
    response = render(request, "moderation/blocked.html", context, status=status)
    add_never_cache_headers(response)
    return response
